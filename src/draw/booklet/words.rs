//! The faces of a book's words, and how they are broken into lines.
//!
//! The widths are estimates that neither the PDF's font nor a browser's exceeds by much, so both get the same lines.

/// A size in points, and a weight.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Face {
    pub size: f32,
    pub is_bold: bool,
}

pub(super) const TITLE: Face = Face { size: 26.0, is_bold: true };
pub(super) const HEADING: Face = Face { size: 15.0, is_bold: true };
/// Only the numbers of boards are set in this.
pub(super) const NUMBER: Face = Face { size: 10.2, is_bold: true };
pub(super) const LEAD_IN: Face = Face { size: 9.0, is_bold: true };
pub(super) const LIST: Face = Face { size: 10.5, is_bold: false };
pub(super) const BODY: Face = Face { size: 9.0, is_bold: false };
pub(super) const NOTE: Face = Face { size: 7.5, is_bold: false };

impl Face {
    /// From one line to the next.
    pub fn leading(self) -> f32 {
        self.size * 1.3
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(ems).sum::<f32>() * self.size * if self.is_bold { 1.13 } else { 1.0 }
    }
}

fn ems(letter: char) -> f32 {
    match letter {
        ' ' | '.' | ',' | ':' | ';' | '\'' | 'i' | 'j' | 'l' | 'I' => 0.29,
        'f' | 'r' | 't' | '-' | '(' | ')' | '!' => 0.37,
        'c' | 's' | 'z' => 0.5,
        'm' | 'M' | 'W' | '@' | '%' => 0.9,
        'w' => 0.74,
        _ if letter.is_ascii_lowercase() || letter.is_ascii_digit() => 0.575,
        _ if letter.is_ascii() || letter.is_lowercase() || letter == '·' || letter == '–' => 0.72,
        _ => 1.0,
    }
}

/// The text on one line, with nothing in it but what can be seen.
pub(super) fn tidy(text: &str) -> String {
    let words = text.split(|letter: char| letter.is_whitespace() || letter.is_control());
    itertools::join(words.filter(|word| !word.is_empty()), " ")
}

/// How many bytes of the text fit into that width.
fn fitting(text: &str, face: Face, width: f32) -> usize {
    let mut used = 0.0;
    let is_beyond = |letter: char| {
        used += face.width(letter.encode_utf8(&mut [0; 4]));
        used > width
    };
    text.find(is_beyond).unwrap_or(text.len())
}

/// The text, or as much as fits with an ellipsis.
pub(super) fn shortened(text: &str, face: Face, width: f32) -> String {
    if fitting(text, face, width) == text.len() {
        return text.to_owned();
    }
    match text[..fitting(text, face, width - face.width("…"))].trim_end() {
        "" => String::new(),
        start => format!("{start}…"),
    }
}

/// The lines of a tidy text. A line ends with a sentence, or else before a word in lower case, if it can: so whoever
/// reads the page back can tell which lines go on.
pub(super) fn wrapped(text: &str, face: Face, width: f32) -> Vec<&str> {
    let (mut lines, mut rest) = (Vec::new(), text);
    while !rest.is_empty() {
        let room = fitting(rest, face, width).max(rest.ceil_char_boundary(1));
        let spaces = || rest[..rest.ceil_char_boundary(room + 1)].rmatch_indices(' ').map(|(at, _)| at);
        let ends_sentence = |&at: &usize| rest[..at].ends_with('.');
        let goes_on = |&at: &usize| {
            let is_open = rest[..at].ends_with(|last: char| last.is_alphabetic() || last == ',');
            at > room / 2 && is_open && rest[at + 1..].starts_with(char::is_lowercase)
        };
        let best = || spaces().find(ends_sentence).or_else(|| spaces().find(goes_on)).or_else(|| spaces().next());
        let end = if room == rest.len() { room } else { best().unwrap_or(room) };
        lines.push(&rest[..end]);
        rest = rest[end..].trim_start();
    }
    lines
}
