//! `tiaoma run`.

use clap::Args;

use super::arguments::{InputArguments, LimitArguments, ProgramArguments};
use super::host::{ConsoleHost, report_outcome};
use super::{Console, Stop};
use crate::interp::{self, Ending, FileUse, RunOptions};
use crate::trace;

const EXAMPLES: &str = "\
tiaoma run horse.pas # 运行，从键盘输入 | Run it, with input from the keyboard
tiaoma run slide.txt --input \"9 5\" # 直接运行从幻灯片上复制的片段 | Run a fragment just as it was copied from a slide
tiaoma run horse.pas --stdio --strict # 不用文件，溢出就报错 | Use no files, and stop at an overflow";

/// 运行程序 | Run a program
///
/// 标准输出里只有程序自己的输出。程序只能读写当前文件夹之内的文件。
/// | Standard output is the program's alone. It can use files in or below the current folder only.
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    #[command(flatten)]
    input: InputArguments,
    /// 不碰文件：读写文件都改用标准输入输出 | Leave files alone: standard input and output stand in for them
    #[arg(long)]
    stdio: bool,
    #[command(flatten)]
    program: ProgramArguments,
    #[command(flatten)]
    limits: LimitArguments,
}

impl Arguments {
    pub fn execute(self, console: &Console) -> Result<(), Stop> {
        let given = self.input.given(console)?;
        let (program, sources) = self.program.load(console)?;
        console.report(&trace::static_warnings(&program, &sources), &sources);

        let files = if self.stdio { FileUse::Standard } else { FileUse::HostOrStandard };
        let options = self.limits.over(RunOptions { files, ..RunOptions::default() });
        let mut host = ConsoleHost::new(given, console)?.with_fresh_seeds();
        let outcome = interp::run(&program, &sources, options, &mut host);
        host.finish()?;
        // The process is about to end, and freeing a large tree node by node takes a while.
        std::mem::forget(program);
        report_outcome(&outcome, &sources, console)?;
        match outcome.ending {
            // As in Free Pascal, a code that an exit status cannot hold must not pass for success.
            Ending::Halted(code) => Err(Stop::Exit(u8::try_from(code).unwrap_or(u8::MAX))),
            _ => Ok(()),
        }
    }
}
