//! A file for each method of the protocol.
//!
//! Handlers share one task and finish out of order once they await. So a notification is applied without awaiting,
//! slow work goes to another thread, and requests to the client are spawned.

pub mod code_action;
pub mod code_action_resolve;
pub mod did_change;
pub mod did_change_configuration;
pub mod did_change_watched_files;
pub mod did_change_workspace_folders;
pub mod did_close;
pub mod did_open;
pub mod did_save;
pub mod execute_command;
pub mod hover;
pub mod initialize;
pub mod initialized;
pub mod status;
pub mod word_lists;
