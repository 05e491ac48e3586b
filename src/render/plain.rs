//! Text and numbers made fit to show.

/// The text with every control character replaced by a visible sign, so that it cannot steer a terminal.
pub(crate) fn visible(text: &str) -> String {
    text.chars().map(visible_char).collect()
}

pub(super) fn visible_char(character: char) -> char {
    const CONTROL_PICTURES: u32 = 0x2400;
    match character {
        '\t' => ' ',
        '\0'..='\x1f' => char::from_u32(CONTROL_PICTURES + character as u32).unwrap_or(char::REPLACEMENT_CHARACTER),
        '\x7f' => '␡',
        // The second set of controls, line separators, and the marks that reverse the writing direction.
        '\u{80}'..='\u{9f}' | '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => char::REPLACEMENT_CHARACTER,
        _ => character,
    }
}

/// A number with its thousands marked, as in `410,528`.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn controls_become_signs() {
        assert_eq!(visible("马\x1b[2J\r\n\u{9b}\u{202e}"), "马␛[2J␍␊��");
    }

    #[test]
    fn thousands_are_marked() {
        assert_eq!([0, 999, 1000, 20_000_007].map(grouped), ["0", "999", "1,000", "20,000,007"]);
    }
}
