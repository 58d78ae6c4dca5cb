//! The wire: messages in and out, positions, URIs and capabilities. It knows nothing of spelling.

pub mod capabilities;
pub mod input;
pub mod log;
pub mod names;
pub mod output;
pub mod position;
pub mod uri;
