//! Text files as people really save them.

/// UTF-8, UTF-16 as Windows writes it, or a legacy code page, whose own letters can only be in comments and names.
/// Every line ends in `\n`, and what word processors and web pages do to quotes, spaces and dashes is undone.
pub fn decode(file: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&file.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match file {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => String::from_utf8_lossy(file).into_owned(),
    };
    let plain = |c| match c {
        '\u{feff}' | '\u{200b}' => None,
        '\r' => Some('\n'),
        '\u{a0}' | '\u{202f}' => Some(' '),
        '“' | '”' | '„' => Some('"'),
        '−' | '–' => Some('-'),
        c => Some(c),
    };
    text.replace("\r\n", "\n").trim_end_matches(['\0', '\u{1a}']).chars().filter_map(plain).collect()
}
