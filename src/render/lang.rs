//! The two languages, and the macro that keeps both wordings side by side.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Lang {
    Zh,
    En,
}

impl Lang {
    pub fn pick<T>(self, chinese: T, english: T) -> T {
        match self {
            Self::Zh => chinese,
            Self::En => english,
        }
    }
}

/// Formats the Chinese or the English text: `say!(lang, "第 {line} 行", "line {line}")`.
macro_rules! say {
    ($lang:expr, $chinese:literal, $english:literal $(,)?) => {
        match $lang {
            $crate::render::Lang::Zh => format!($chinese),
            $crate::render::Lang::En => format!($english),
        }
    };
}
pub(crate) use say;
