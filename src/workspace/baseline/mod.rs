//! The findings that a workspace has accepted for now, so that only new ones are reported.
