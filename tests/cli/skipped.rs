//! skipped
