//! Text files as people really save them.

/// UTF-8, or UTF-16 as Windows writes it. A byte of a legacy code page is read as Latin-1, which keeps different names
/// different. Every line ends in `\n`.
pub fn decode(file: &[u8]) -> String {
    let utf16 = |unit: fn([u8; 2]) -> u16| {
        String::from_utf16_lossy(&file.as_chunks().0.iter().copied().map(unit).collect::<Vec<_>>())
    };
    let text = match file {
        [0xff, 0xfe, ..] | [1..=255, 0, ..] => utf16(u16::from_le_bytes),
        [0xfe, 0xff, ..] | [0, 1..=255, ..] => utf16(u16::from_be_bytes),
        _ => file.utf8_chunks().fold(String::with_capacity(file.len()), |mut text, chunk| {
            text.push_str(chunk.valid());
            text.extend(chunk.invalid().iter().copied().map(char::from));
            text
        }),
    };
    text.trim_start_matches('\u{feff}').trim_end_matches(['\0', '\u{1a}']).replace("\r\n", "\n").replace('\r', "\n")
}

/// Undoes what word processors and web pages do to quotes, spaces and dashes. That breaks a string which holds curly
/// quotes of its own, so a format with free text should be tried as it is first.
pub fn straighten(text: &str) -> String {
    let plain = |c| match c {
        '\u{feff}' | '\u{200b}' => None,
        '\u{a0}' | '\u{202f}' => Some(' '),
        '“' | '”' | '„' => Some('"'),
        '−' | '–' => Some('-'),
        c => Some(c),
    };
    text.chars().filter_map(plain).collect()
}
