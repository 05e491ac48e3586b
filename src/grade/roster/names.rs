//! What a file's name says about it.

/// Best first: the order decides between files that differ only in their extension.
const SOURCE_EXTENSIONS: &[&str] = &["pas", "pp", "dpr", "lpr", "txt"];
/// Work that was handed in but cannot be graded. Its author still gets a row.
const OTHER_WORK: &[&str] = &["cpp", "cc", "c", "py", "java", "doc", "docx", "wps", "rar", "7z", "zip"];
/// As often the teacher's as a student's, so a loose one gets a note rather than a row.
const MAYBE_WORK: &[&str] = &["jpg", "jpeg", "png", "bmp", "gif", "heic", "webp", "pdf", "rtf", "md", "exe", ""];
const SKIPPED_FOLDERS: &[&str] = &["__macosx", "__history", "backup", "备份", "$recycle.bin"];
/// Text files that are notes or test data.
const NOT_PROGRAMS: &[&str] = &["readme", "说明", "名单", "题目", "in", "out", "input", "output", "ans", "answer"];
/// Words in the names of the teacher's own documents.
const NOTICES: &[&str] = &["要求", "说明", "名单"];
/// Folders that judging tools put between a class and its students.
const WRAPPERS: &[&str] = &["source", "sources", "src", "players", "submissions", "answers"];
const COPY_SUFFIXES: &[&str] = &[" - 副本", "-副本", " 副本", "的副本", " - copy", " copy"];

/// The name without its extension, and the extension in lower case.
pub(super) fn split_extension(name: &str) -> (&str, String) {
    match name.rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() => (stem, extension.to_lowercase()),
        _ => (name, String::new()),
    }
}

/// The name without the extensions of sources and other work: `horse.pas.txt` is what Notepad makes of `horse.pas`.
pub(super) fn stem(name: &str) -> &str {
    let (rest, extension) = split_extension(name);
    let known = SOURCE_EXTENSIONS.contains(&&*extension) || OTHER_WORK.contains(&&*extension);
    if known { stem(rest) } else { name }
}

/// What names are compared by.
pub(super) fn key(name: &str) -> String {
    stem(name).trim().to_lowercase()
}

/// `None` for a file that is no source, and otherwise the lower the likelier.
pub(super) fn source_rank(name: &str) -> Option<usize> {
    let extension = split_extension(name).1;
    if is_text(name) && (NOT_PROGRAMS.contains(&&*key(name)) || is_notice(name)) {
        return None;
    }
    SOURCE_EXTENSIONS.iter().position(|known| *known == extension)
}

pub(super) fn is_text(name: &str) -> bool {
    split_extension(name).1 == "txt"
}

pub(crate) fn is_zip(name: &str) -> bool {
    split_extension(name).1 == "zip"
}

pub(super) fn is_work(name: &str) -> bool {
    source_rank(name).is_some() || OTHER_WORK.contains(&&*split_extension(name).1) && !is_notice(name)
}

pub(super) fn may_be_work(name: &str) -> bool {
    let (stem, extension) = split_extension(name);
    MAYBE_WORK.contains(&&*extension) && !is_notice(name) && !NOT_PROGRAMS.contains(&&*key(stem))
}

fn is_notice(name: &str) -> bool {
    NOTICES.iter().any(|word| name.contains(word))
}

/// Hidden files, editors' leftovers and backups.
pub(crate) fn is_litter(name: &str) -> bool {
    let lower = name.to_lowercase();
    let is_backup = lower.ends_with('~') || lower.contains(".bak");
    lower.starts_with(['.', '~']) || is_backup || SKIPPED_FOLDERS.contains(&&*lower)
}

pub(super) fn is_wrapper(folder: &str) -> bool {
    WRAPPERS.contains(&&*folder.to_lowercase())
}

/// The key of the file that this one is a copy of, going by its name.
pub(super) fn original_of(name: &str) -> Option<String> {
    let key = key(name);
    COPY_SUFFIXES.iter().find_map(|suffix| key.strip_suffix(suffix)).map(str::to_owned)
}

/// Sorts `2` before `10`.
pub(crate) fn natural_order(name: &str) -> Vec<(usize, String)> {
    let letters: Vec<char> = name.to_lowercase().chars().collect();
    let runs = letters.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit());
    let part = |run: &[char]| match String::from_iter(run) {
        digits if run[0].is_ascii_digit() => {
            (digits.trim_start_matches('0').len(), digits.trim_start_matches('0').to_owned())
        }
        words => (usize::MAX, words),
    };
    runs.map(part).collect()
}
