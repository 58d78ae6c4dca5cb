//! Text in other languages: passed over with no settings, and checked with dictionaries.

mod detection;
mod dictionaries;
