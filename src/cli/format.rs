//! `tiaoma fmt`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::ProgramArguments;
use super::{Console, Output, Stop};
use crate::load;

const EXAMPLES: &str = "\
tiaoma fmt slide.txt # 把复制来的代码整理干净 | Tidy up code that was pasted
tiaoma fmt slide.txt --complete -o horse.pas # 把片段补成完整的程序 | Make a whole program of a fragment";

/// 输出整理好、缩进好的代码 | Print the code clean and indented
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// 连同上下文，输出 Free Pascal 也能编译的完整程序 | Add the context, giving a whole program that Free Pascal builds
    #[arg(long)]
    complete: bool,
    /// 写到这个文件 | Write to this file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArguments,
}

impl Arguments {
    pub fn execute(self, console: &Console) -> Result<(), Stop> {
        let (document, options) = self.program.read(console)?;
        let printed = load::format(&document, &options, self.complete);
        console.report(&printed.diagnostics, &printed.sources);
        Output::put(self.output.as_deref(), printed.text.ok_or(Stop::Faulty)?, console)
    }
}
