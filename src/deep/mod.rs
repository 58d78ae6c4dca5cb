//! Deep checking.
