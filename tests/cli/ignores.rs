//! ignores
