//! `tiaoma examples`.

use std::path::PathBuf;

use clap::Args;

use super::{Console, Output, Stop, files};
use crate::render::Misuse;
use crate::render::examples::{self, Example};

const EXAMPLES: &str = "\
tiaoma examples # 列出全部示例 | List them
tiaoma examples queens -o queens.pas # 把一个存成文件 | Save one as a file";

/// 列出自带的示例程序，或者取出一个 | List the shipped programs, or print one
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Arguments {
    /// 示例的名字 | The example's name
    name: Option<String>,
    /// 存成这个新文件 | Save it as this new file
    #[arg(short, long, value_name = "FILE", requires = "name")]
    output: Option<PathBuf>,
}

impl Arguments {
    pub fn execute(self, console: &Console) -> Result<(), Stop> {
        let Some(name) = self.name else { return Output::put(None, examples::list(console.lang), console) };
        let example = Example::named(&name).ok_or_else(|| {
            let similar = files::closest(&name, examples::EXAMPLES.iter().map(|example| example.name));
            Misuse::unknown_example(&name, similar, console.lang)
        })?;
        Output::put_new(self.output.as_deref(), example.text, console)
    }
}
