//! Bytes to text: encodings, files, positions, and the map from repaired text back to the original.

mod files;

pub(crate) use files::{Position, SourceFile, Sources};

mod input;
pub(crate) use input::{InputDecoder, decode_input, decode_piece};
