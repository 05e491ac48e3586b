//! Runs, traces and grades the Pascal backtracking programs of an informatics course.
//!
//! The `tiaoma` command does far more than this library, which is kept small on purpose:
//! [`load`] a program, [`Program::run`] or [`Program::trace`] it, [`solve`] the course's problem, and [`grade`] an answer.
//!
//! ```
//! let program = tiaoma::load("square.pas", "var n: longint; begin read(n); writeln(n * n) end.")?;
//! assert_eq!(program.run("12")?, "144\n");
//! # Ok::<(), tiaoma::Error>(())
//! ```

mod api;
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

pub use api::{Error, Grade, Program, Solutions, Step, grade, load, solve};
