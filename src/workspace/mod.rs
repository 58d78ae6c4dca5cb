//! Roots, the file walk, settings, word lists and counts, shared by both front ends.
