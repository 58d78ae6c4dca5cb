//! The weights of spelt's sentence scorer. They have a crate of their own, since one crate may hold only 10 MiB.

#![no_std]

/// In the format of spelt's model files.
pub static MODEL: &[u8] = include_bytes!("sentences.model");
