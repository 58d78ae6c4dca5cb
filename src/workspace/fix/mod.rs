//! Fixes that need the whole workspace: whether anything depends on a spelling, and renames.
