//! Sentences that say whether there is a solution.

use super::Line;
use super::tokens::Token;

const DENIALS: &[&str] = &[
    "impossible",
    "unreachable",
    "unsolvable",
    "cannot",
    "can't",
    "couldn't",
    "unable",
    "none",
    "false",
    "fail",
    "failed",
    "wujie",
    "noway",
    "noanswer",
    "nosolution",
    "无解",
    "没有解",
    "没解",
    "无路",
    "没有路",
    "没路",
    "无法",
    "无方案",
    "没有方案",
    "无答案",
    "没有答案",
    "无可行",
    "没有可行",
    "没有通路",
    "不能到",
    "不能走",
    "不能跳",
    "不能遍历",
    "不可达",
    "不可到",
    "不可能",
    "不存在",
    "找不到",
    "没找到",
    "没有找到",
    "未找到",
    "到不了",
    "走不到",
    "跳不到",
    "走不通",
    "失败",
];
const DENIED_THINGS: &[&str] = &[
    "path",
    "paths",
    "way",
    "ways",
    "route",
    "routes",
    "road",
    "solution",
    "solutions",
    "answer",
    "result",
    "tour",
    "tours",
    "found",
    "find",
    "exist",
    "reach",
    "reachable",
    "possible",
];

impl Line<'_> {
    /// Whether it says that there is no solution. `No.1` and `no more paths` do not.
    pub fn denies(&self) -> bool {
        let bare = matches!(self.tokens[..], [Token::Number("-1")]);
        bare || self.mentions(DENIALS) || (0..self.tokens.len()).any(|at| is_negation(&self.tokens[at..]))
    }

    /// Whether it denies a solution and says nothing else, as a count of failed tries would.
    pub fn only_denies(&self, input: &[i64]) -> bool {
        self.denies() && (self.numbers().all(|number| number <= 0) || self.echoes(input))
    }

    /// As `37 NO` does, where a count was printed without its line end.
    pub fn ends_in_no(&self) -> bool {
        matches!(self.tokens[..], [.., Token::Number(_), Token::Word("no")])
    }

    /// Whether all it says is that there is a solution.
    pub fn affirms(&self) -> bool {
        let affirmative = |word| matches!(word, "yes" | "true" | "有解" | "可以到达" | "能到达");
        self.words().next().is_some() && self.words().all(affirmative) && !self.text.contains('?')
    }
}

fn is_negation(tokens: &[Token]) -> bool {
    match tokens {
        [Token::Word("no"), rest @ ..] if rest.iter().all(|token| matches!(token, Token::Mark(_))) => true,
        [Token::Word("no" | "not" | "doesn't" | "isn't"), rest @ ..] => {
            let following = rest.iter().take(3).map_while(Token::word);
            following
                .take_while(|word| !matches!(*word, "more" | "other" | "of"))
                .any(|word| DENIED_THINGS.contains(&word))
        }
        _ => false,
    }
}
