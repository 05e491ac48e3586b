//! Tests that drive the binary or the public API. They are one crate, so that they link once.

mod support;

mod usage;
