//! Sorts a class by what went wrong, so that a teacher sees what to explain again.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::{reasons, search};
use crate::diagnostic::RuntimeProblem;
use crate::grade::{Fault, Flaw, Graded, Mistake, Verdict};
use crate::render::{Lang, say};

/// Each cause with the indices of its students: the commonest first, then the ungraded and the accepted.
pub(super) fn groups(class: &[Graded], lang: Lang) -> Vec<(String, Vec<usize>)> {
    let mut groups: BTreeMap<String, Vec<usize>> = BTreeMap::new();
    for (index, graded) in class.iter().enumerate() {
        groups.entry(cause(graded, lang)).or_default().push(index);
    }
    let mut groups: Vec<_> = groups.into_iter().collect();
    groups.sort_by_key(|(_, members)| {
        let verdict = class[members[0]].verdict;
        (verdict == Verdict::Accepted, verdict == Verdict::Ungraded, Reverse(members.len()), members[0])
    });
    groups
}

/// A few words that students with the same mistake share.
pub(super) fn cause(graded: &Graded, lang: Lang) -> String {
    if let Some(fault) = graded.course_fault {
        let fault = search::course_fault(fault, lang);
        return say!(lang, "课件原有错误：{fault}", "the course's own fault: {fault}");
    }
    let Some(failure) = &graded.failure else { return reasons::verdict(graded.verdict, lang).to_owned() };
    let warned = graded.search_warnings().find_map(|warning| of_warning(warning.code(), lang));
    warned.unwrap_or_else(|| of_fault(&failure.fault, lang)).to_owned()
}

fn of_warning(code: &str, lang: Lang) -> Option<&'static str> {
    Some(match code {
        "missing-undo" => lang.pick("回溯时没有恢复现场", "a move is not undone"),
        "shared-loop-variable" => lang.pick("各层递归共用一个循环变量", "the levels of the recursion share a counter"),
        "choice-not-reset" => lang.pick("入栈后没有把方向清零", "a new level does not start from its first choice"),
        "bound-mismatch" => lang.pick("边界用错了变量", "a coordinate has the wrong bound"),
        "direction-table" => lang.pick("方向表有误", "the direction table is wrong"),
        "index-before-guard" => lang.pick("先读棋盘，后判断边界", "the board is read before the bounds are tested"),
        "endless-revisit" => lang.pick("搜索在原地打转", "the search goes round in circles"),
        "read-before-set" => lang.pick("变量没赋值就用", "a variable is read before it is set"),
        _ => return None,
    })
}

fn of_fault(fault: &Fault, lang: Lang) -> &'static str {
    match (fault, fault.problem()) {
        (Fault::Wrong { mistake, .. }, _) => of_mistake(mistake, lang),
        (_, Some(RuntimeProblem::IndexOutOfRange { .. })) => lang.pick("数组下标越界", "an index is out of range"),
        (_, Some(RuntimeProblem::DepthLimit { .. } | RuntimeProblem::StackLimit { .. })) => {
            lang.pick("递归太深", "the recursion is too deep")
        }
        (Fault::NoOutputFile(_), _) | (_, Some(RuntimeProblem::FileNotFound { .. })) => {
            lang.pick("文件名不对", "the wrong file is used")
        }
        (Fault::RecursionRequired | Fault::RecursionForbidden(_), _) => {
            lang.pick("不符合对递归的要求", "the rule about recursion is broken")
        }
        _ => reasons::verdict(fault.verdict(), lang),
    }
}

fn of_mistake(mistake: &Mistake, lang: Lang) -> &'static str {
    match mistake {
        Mistake::NoSolution { .. } => lang.pick("有解却没有找到", "a solution is not found"),
        Mistake::BadChain { flaw: Flaw::OffBoard { .. }, .. } => lang.pick("跳出了棋盘", "the route leaves the board"),
        Mistake::BadChain { .. } | Mistake::MissingStep(_) | Mistake::FalseClaim => {
            lang.pick("输出的路线不合法", "the printed route is not legal")
        }
        Mistake::Several { .. } | Mistake::Contradiction => {
            lang.pick("找到解以后没有停下", "the program goes on after its solution")
        }
        Mistake::RepeatedPath { .. } | Mistake::MissingPath { .. } => {
            lang.pick("路径有遗漏或重复", "paths are missing or repeated")
        }
        Mistake::OtherOrder => lang.pick("方向的次序不对", "the directions are in another order"),
        Mistake::WrongTotal { .. } | Mistake::WrongCount { .. } | Mistake::NoCount | Mistake::SeveralCounts => {
            lang.pick("条数不对", "the count is wrong")
        }
        Mistake::Line { .. } | Mistake::Refused(_) | Mistake::Malformed => reasons::verdict(Verdict::WrongAnswer, lang),
    }
}
