//! Finds the encoding of a file, and tells text from other data.

use encoding_rs::{Encoding, GB18030, UTF_8, UTF_16BE, UTF_16LE};

use crate::diagnostic::BinaryFormat;

/// A byte-order mark decides, then the chosen encoding, then UTF-16's zero bytes, then UTF-8, then GB18030.
pub(crate) fn decode(bytes: &[u8], chosen: Option<&'static Encoding>) -> String {
    let encoding = chosen.or_else(|| unmarked_utf16(bytes)).unwrap_or(if is_utf8(bytes) { UTF_8 } else { GB18030 });
    encoding.decode(bytes).0.into_owned()
}

/// Strict, but for a last character that an editor cut short.
fn is_utf8(bytes: &[u8]) -> bool {
    match std::str::from_utf8(bytes) {
        Ok(_) => true,
        Err(error) => error.error_len().is_none() && !bytes[..error.valid_up_to()].is_ascii(),
    }
}

/// ASCII in UTF-16 has a zero in every other byte.
fn unmarked_utf16(bytes: &[u8]) -> Option<&'static Encoding> {
    let sample = &bytes[..bytes.len().min(1024)];
    let zeros = |parity| sample.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let outweighs = |many: usize, few: usize| many * 6 > sample.len() && few * 8 < many;
    match (zeros(0), zeros(1)) {
        (even, odd) if outweighs(odd, even) => Some(UTF_16LE),
        (even, odd) if outweighs(even, odd) => Some(UTF_16BE),
        _ => None,
    }
}

/// What a file is, if it is not plain text. `text` is what its bytes decode to.
pub(crate) fn binary_format(bytes: &[u8], text: &str) -> Option<BinaryFormat> {
    const SIGNATURES: [(&[u8], BinaryFormat); 10] = [
        (b"\xD0\xCF\x11\xE0", BinaryFormat::Document),
        (b"%PDF-", BinaryFormat::Document),
        (b"{\\rtf", BinaryFormat::Document),
        (b"PK\x03\x04", BinaryFormat::Archive),
        (b"Rar!\x1A", BinaryFormat::Archive),
        (b"7z\xBC\xAF", BinaryFormat::Archive),
        (b"MZ\x90\0", BinaryFormat::Executable),
        (b"\x7FELF", BinaryFormat::Executable),
        (b"\x89PNG", BinaryFormat::Picture),
        (b"\xFF\xD8\xFF", BinaryFormat::Picture),
    ];
    if let Some(&(_, format)) = SIGNATURES.iter().find(|(signature, _)| bytes.starts_with(signature)) {
        return Some(format);
    }
    // DOS editors pad a file with zeros or Ctrl-Z.
    let content = text.trim_end_matches(['\0', '\x1A']);
    let controls = content.bytes().filter(|byte| matches!(byte, 0..=8 | 14..=25 | 28..=31)).count();
    (controls > 2 && controls * 50 > content.len()).then_some(BinaryFormat::Unknown)
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "writeln('跳马');";

    #[test]
    fn each_encoding_gives_the_same_text() {
        let little: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = TEXT.encode_utf16().flat_map(u16::to_be_bytes).collect();
        let marked = [b"\xFF\xFE", &little[..]].concat();
        let utf8_marked = format!("\u{FEFF}{TEXT}").into_bytes();
        for bytes in [TEXT.into(), GB18030.encode(TEXT).0.into_owned(), little, big, marked, utf8_marked] {
            assert_eq!(decode(&bytes, None), TEXT);
        }
    }

    #[test]
    fn a_chosen_encoding_wins_over_the_guess() {
        let big5 = encoding_rs::BIG5.encode("跳馬").0;
        assert_eq!(decode(&big5, Some(encoding_rs::BIG5)), "跳馬");
    }

    #[test]
    fn padding_does_not_make_a_file_binary() {
        assert_eq!(binary_format(b"", "begin end.\0\0\0\0\0\0"), None);
        assert_eq!(binary_format(b"", "\0\x01\x02\x03 begin"), Some(BinaryFormat::Unknown));
    }
}
