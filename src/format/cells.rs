//! Cutting text into cells. A cell is a slice of the input, so that an error can point at it.

use crate::puzzle::{MAX_SIZE, MIN_SIZE};

/// What a cell says, before it is known which symbols the file uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A sign that never stands for a value.
    Blank,
    /// `+5` or `u5`: a digit that a player placed.
    Placed,
    /// 0 is a blank or a value.
    Number(u8),
    /// A is 0. X is a blank unless the alphabet reaches it.
    Letter(u8),
    Other,
}

pub(super) const X: u8 = b'x' - b'a';

pub(super) fn symbol(cell: &str) -> Symbol {
    match *cell.as_bytes() {
        [digit @ b'0'..=b'9'] | [digit @ b'0'..=b'9', b'.', b'0'] => Symbol::Number(digit - b'0'),
        [] | [b'.' | b'_' | b'-' | b'*' | b'?'] => Symbol::Blank,
        [letter] if letter.is_ascii_alphabetic() => Symbol::Letter(letter.to_ascii_lowercase() - b'a'),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] | [tens @ b'1'..=b'9', ones @ b'0'..=b'9', b'.', b'0'] => {
            Symbol::Number((tens - b'0') * 10 + ones - b'0')
        }
        [b'+' | b'u', b'1'..=b'9'] => Symbol::Placed,
        _ => match cell {
            "-1" | "-1.0" | ".." | "__" | "--" | "**" | "??" | "xx" | "XX" => Symbol::Blank,
            "null" | "None" | "nil" | "NaN" | "nan" | "NA" | "·" | "•" | "□" | "–" | "—" => Symbol::Blank,
            _ => in_exponent_form(cell).map_or(Symbol::Other, Symbol::Number),
        },
    }
}

/// A digit as NumPy saves it by default: `5.000000000000000000e+00`.
fn in_exponent_form(cell: &str) -> Option<u8> {
    let [.., b'e' | b'E', b'+', b'0', b'0' | b'1'] = cell.as_bytes() else { return None };
    cell.parse::<f64>()
        .ok()
        .filter(|value| value.fract() == 0.0 && (0.0..100.0).contains(value))
        .map(|value| value as u8)
}

/// Whether the cell is empty on the usual reading.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(symbol(cell), Symbol::Blank | Symbol::Placed | Symbol::Number(0) | Symbol::Letter(X))
}

/// Whether the cell can stand in a grid of that size under some usual alphabet.
pub(super) fn suits(cell: &str, size: usize) -> bool {
    match symbol(cell) {
        Symbol::Blank | Symbol::Placed | Symbol::Letter(X) => true,
        Symbol::Number(number) => usize::from(number) <= size,
        Symbol::Letter(letter) => size > 9 && usize::from(letter) < size,
        Symbol::Other => false,
    }
}

/// Whether the cell can stand in a grid of that size whose symbols are A, B, C and so on.
pub(super) fn is_lettered(cell: &str, size: usize) -> bool {
    is_blank(cell) || matches!(symbol(cell), Symbol::Letter(letter) if usize::from(letter) < size)
}

/// The size of the grid that has so many cells.
pub(super) fn size_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|size| size * size == count && (MIN_SIZE..=MAX_SIZE).contains(size))
}

/// A digit, or a sign for a blank that is no letter.
pub(super) fn is_numeral(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '-' | '*' | '?' | '·' | '•' | '□')
}

/// Whether the word is a piece of a puzzle's line, and too odd to be a date, a range or a long id.
pub(super) fn is_fragment(word: &str) -> bool {
    let count = |sign: u8| word.bytes().filter(|&byte| byte == sign).count();
    let is_dotted = || (3..word.len()).contains(&count(b'.')) && word.contains("..");
    let zero_runs = || word.as_bytes().windows(2).filter(|pair| pair[0] == b'0' && pair[1] != b'0').count();
    word.len() >= 6
        && word.bytes().all(|byte| byte == b'.' || byte.is_ascii_digit())
        && (is_dotted() || word.len() > 20 && count(b'0') * 3 > word.len() && zero_runs() >= 3)
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// A stroke of a drawn border.
pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '‖' | '\u{2500}'..='\u{257f}')
}

fn is_wrapping(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub(super) fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (matches!(c, ',' | ';' | ':' | '/' | '\\' | '&' | '=') || is_space(c) || is_bar(c) || is_wrapping(c))
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    // A puzzle that has been commented out is one character longer than one whose first cell is the mark.
    let is_board = || {
        let word = words(line).next().unwrap_or_default();
        word.len() == 81
            && word.contains(|c: char| c.is_ascii_digit())
            && word[1..].chars().all(|c| is_numeral(c) || c == '#')
    };
    let is_sheet_error =
        || ["#N/A", "#REF!", "#NUM!", "#VALUE!", "#NAME?", "#DIV/0!"].iter().any(|error| line.starts_with(error));
    line.starts_with(['#', '%']) && !is_board() && !is_sheet_error()
        || ["//", "/*", "```", "~~~", "; ", ";; "].iter().any(|mark| {
            // A row with semicolons between its cells may start with an empty one.
            line.strip_prefix(mark).is_some_and(|rest| !mark.starts_with(';') || !rest.contains(';') && rest.len() > 2)
        })
}

/// The line before and after the mark of a closing comment.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let opens = |at: usize| {
        let (before, rest) = line.split_at(at);
        // A lone # between cells is a bad cell, not the start of a comment.
        let marked = rest.starts_with(['#', '%']) && before.ends_with(is_separator) || rest.starts_with("//");
        marked && !before.ends_with(':') || rest.starts_with('#') && at == 81
    };
    match memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()).find(|&at| opens(at)) {
        Some(at) => (&line[..at], line[at..].trim_start_matches(['#', '%', '/']).trim()),
        None => (line, ""),
    }
}

/// What stands between spaces, punctuation and borders.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    text.split(is_separator).filter(|word| !word.is_empty() && *word != "+")
}

/// One cell a character, except that `+5` is one cell.
pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    let mut rest = word;
    std::iter::from_fn(move || {
        let length = match rest.as_bytes() {
            [b'+', b'1'..=b'9', ..] => 2,
            _ => rest.chars().next()?.len_utf8(),
        };
        let cell;
        (cell, rest) = rest.split_at(length);
        Some(cell)
    })
}

/// The fields between the text's delimiters, empty ones included; none if it has no delimiter.
pub(super) fn fields(text: &str) -> Vec<&str> {
    let trim = |field| str::trim_matches(field, |c| is_space(c) || is_wrapping(c) || is_bar(c));
    if let Some(delimiter) = [',', ';', '\t', '&'].into_iter().find(|&delimiter| text.contains(delimiter)) {
        return text.trim_end_matches([' ', '\\']).split(delimiter).map(trim).collect();
    }
    if !text.contains(is_bar) {
        let boxed = text.split_inclusive(']').filter_map(|field| field.split_once('['));
        return boxed.map(|(_, field)| trim(field)).collect();
    }
    let mut fields: Vec<&str> = text.trim_matches(is_space).split(is_bar).collect();
    if text.trim_matches(is_space).starts_with(is_bar) {
        fields.remove(0);
        fields.pop_if(|last| last.is_empty());
    }
    // Where a blank is a space, two bars in a row are one thick border.
    let padded = fields.iter().any(|field| field.contains(' '));
    fields.into_iter().filter(|field| !(padded && field.is_empty())).map(trim).collect()
}

/// Where `part`, a slice of `text`, starts in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    part.as_ptr() as usize - text.as_ptr() as usize
}

/// The slice of `text` from the start of `first` to the end of `last`.
pub(super) fn stretch<'a>(text: &'a str, first: &str, last: &str) -> &'a str {
    &text[offset_in(text, first)..offset_in(text, last) + last.len()]
}

/// Whether the word is a long number as a spreadsheet rounds it, such as `4.3E+80`.
pub(super) fn is_rounded(word: &str) -> bool {
    word.len() >= 5
        && word.split_once(['e', 'E']).is_some_and(|(mantissa, exponent)| {
            let digits = mantissa.strip_prefix(|c: char| c.is_ascii_digit());
            let is_mantissa = match digits.and_then(|rest| rest.strip_prefix(['.', ','])) {
                Some(fraction) => fraction.bytes().all(|byte| byte.is_ascii_digit()),
                None => digits == Some("") && exponent.starts_with('+'),
            };
            is_mantissa && exponent.parse::<u16>().is_ok_and(|exponent| exponent >= 12)
        })
}
