//! `tiaoma completions`.

use clap::{Args, CommandFactory};
use clap_complete::Shell;

use super::{Call, Console, Output, Stop};
use crate::render::usage;

const EXAMPLES: &str = "\
tiaoma completions powershell >> $PROFILE # 在 PowerShell 里启用 | Turn it on in PowerShell
tiaoma completions bash >> ~/.bashrc # 在 bash 里启用 | Turn it on in bash";

/// 输出用 Tab 键补全命令的脚本 | Print a script that lets Tab complete commands
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// 哪一种 shell | The shell
    shell: Shell,
}

impl Arguments {
    pub fn execute(self, console: &Console) -> Result<(), Stop> {
        let mut command = usage::for_completion(Call::command(), console.lang);
        let mut script = Vec::new();
        clap_complete::generate(self.shell, &mut command, "tiaoma", &mut script);
        Output::put(None, script, console)
    }
}
