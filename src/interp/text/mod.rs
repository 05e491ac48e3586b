//! Text files, `read` and `write`, and numbers as text.

mod files;
mod number;
mod read;
mod real_format;
mod write;

pub(super) use files::Files;
pub(super) use number::{parse_integer, parse_real};
pub(super) use real_format::{format_general, format_real};
