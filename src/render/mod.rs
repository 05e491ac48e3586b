//! All wording, in Chinese and English, and every output format.

mod lang;
pub(crate) use lang::{Lang, say};

pub(crate) mod messages;
