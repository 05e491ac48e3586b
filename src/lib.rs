//! Runs, traces and grades the Pascal backtracking programs of an informatics course.
#![allow(dead_code, unused_imports)]

mod check;

#[doc(hidden)]
pub mod cli;

mod diagnostic;

mod grade;

mod interp;

mod load;

#[path = "../programs/reference/mod.rs"]
mod reference;

mod render;

mod serve;

mod source;

mod syntax;

mod trace;
