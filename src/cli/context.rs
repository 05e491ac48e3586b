//! `tiaoma context`.

use std::path::PathBuf;

use clap::Args;

use super::arguments::ProgramArguments;
use super::{Console, Output, Stop};
use crate::load;

const EXAMPLES: &str = "\
tiaoma context queens.txt -o context.pas # 生成草稿，再动手补全 | Write a draft, then finish it by hand
tiaoma run queens.txt --context context.pas # 用它运行片段 | Run the fragment with it";

/// 为片段生成一份上下文的草稿 | Print a context to edit, with a fragment's free names declared
///
/// 上下文是留了一个空位的 Pascal 程序，用来补上幻灯片省略的声明、输入、输出和第一次调用。
/// | A context is a Pascal program with a hole. It supplies the declarations, input, output and first call that a slide leaves out.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// 存成这个新文件 | Save it as this new file
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArguments,
}

impl Arguments {
    pub fn execute(self, console: &Console) -> Result<(), Stop> {
        let (document, options) = self.program.read(console)?;
        let printed = load::starter_context(&document, &options);
        console.report(&printed.diagnostics, &printed.sources);
        Output::put_new(self.output.as_deref(), &printed.text.ok_or(Stop::Faulty)?, console)
    }
}
