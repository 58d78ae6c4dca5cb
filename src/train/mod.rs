//! Builds a model from text, word lists, n-grams and error pairs.
