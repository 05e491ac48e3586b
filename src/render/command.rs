//! Wording: what the commands say while they work.

use super::messages::Message;
use super::{Lang, grouped, say, visible};
use crate::interp::Progress;

/// `wanted` names the variables being read.
pub(crate) fn prompt(wanted: &str, lang: Lang) -> String {
    match visible(wanted).as_str() {
        "" => say!(lang, "[等待输入] ", "[waiting for input] "),
        wanted => say!(lang, "[请输入 {wanted}] ", "[enter {wanted}] "),
    }
}

pub(crate) fn paste_the_program(lang: Lang) -> Message {
    let end = if cfg!(windows) { "Ctrl-Z, Enter" } else { "Ctrl-D" };
    Message::new(say!(lang, "请粘贴程序，然后另起一行按 {end}", "paste the program, then press {end} on a new line"))
}

pub(crate) fn still_running(progress: Progress, lang: Lang) -> String {
    let (steps, depth) = (grouped(progress.steps), progress.depth);
    say!(
        lang,
        "正在运行：{steps} 步，调用深度 {depth}（Ctrl-C 停止）",
        "running: {steps} steps, call depth {depth} (Ctrl-C stops it)"
    )
}
