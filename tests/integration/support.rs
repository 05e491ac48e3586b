//! Calls the binary and takes its answer apart.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use assert_cmd::Command;
use serde_json::Value;

/// How a call ended.
#[derive(Debug)]
pub struct Finished {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

/// Calls `tiaoma` in English, in the repository's root, with nothing on standard input.
pub fn tiaoma(arguments: &[&str]) -> Finished {
    finish(&mut command(arguments))
}

/// Calls `tiaoma` with bytes on standard input, such as the program of `run -`.
pub fn tiaoma_with(arguments: &[&str], stdin: impl AsRef<[u8]>) -> Finished {
    finish(command(arguments).write_stdin(stdin.as_ref()))
}

/// A call to adjust before `finish` makes it.
pub fn command(arguments: &[impl AsRef<OsStr>]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tiaoma"));
    command.args(arguments).current_dir(repository("")).env("TIAOMA_LANG", "en").env_remove("CLICOLOR_FORCE");
    command.timeout(std::time::Duration::from_secs(120));
    command
}

pub fn finish(command: &mut Command) -> Finished {
    let output = command.output().expect("tiaoma starts");
    Finished {
        status: output.status.code().expect("tiaoma ends by itself"),
        stdout: String::from_utf8_lossy(&output.stdout).into_owned(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
    }
}

/// A path in the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

/// One JSON value a line.
pub fn json_lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap_or_else(|error| panic!("{error}: {line}"))).collect()
}

impl Finished {
    /// The standard output of a call that must have succeeded.
    #[track_caller]
    pub fn success(self) -> String {
        assert_eq!(self.status, 0, "{}", self.stderr);
        self.stdout
    }

    /// The diagnostics of a call made with `--message-format json`.
    pub fn diagnostics(&self) -> Vec<Value> {
        json_lines(&self.stderr)
    }

    /// Their codes, in order.
    pub fn codes(&self) -> Vec<String> {
        self.diagnostics().iter().filter_map(|diagnostic| diagnostic["code"].as_str().map(String::from)).collect()
    }
}
