//! Cutting text into cells. A cell is a slice of the input, so that an error can point at it.

use crate::puzzle::{MAX_SIZE, MIN_SIZE};

/// What a cell says, before it is known which symbols the file uses.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Symbol {
    /// A sign that never stands for a value.
    Blank,
    /// `+` or `#`: a blank in a grid that has no other.
    Spare,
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
        [digit @ b'0'..=b'9'] => Symbol::Number(digit - b'0'),
        // The full-width digits of Chinese and Japanese keyboards, in UTF-8.
        [0xef, 0xbc, digit @ 0x90..=0x99] => Symbol::Number(digit - 0x90),
        [] | [b'.' | b'_' | b'-' | b'*' | b'?'] => Symbol::Blank,
        [b'+' | b'#'] => Symbol::Spare,
        [letter] if letter.is_ascii_alphabetic() => Symbol::Letter(letter.to_ascii_lowercase() - b'a'),
        [tens @ b'0'..=b'9', ones @ b'0'..=b'9'] => Symbol::Number((tens - b'0') * 10 + ones - b'0'),
        [b'+' | b'u', b'1'..=b'9'] => Symbol::Placed,
        _ => match cell {
            "-1" | "-1.0" | ".." | "__" | "--" | "**" | "??" | "xx" | "XX" => Symbol::Blank,
            "null" | "None" | "nil" | "NaN" | "nan" | "NA" => Symbol::Blank,
            "·" | "•" | "□" | "–" | "—" | "…" | "．" | "・" | "＿" => Symbol::Blank,
            _ => with_fraction(cell).map_or(Symbol::Other, Symbol::Number),
        },
    }
}

/// A digit that was kept as a float or a decimal: `5.0`, or NumPy's `5.000000000000000000e+00`.
pub(super) fn with_fraction(cell: &str) -> Option<u8> {
    let ([b'0'..=b'9', b'.', b'0'..=b'9', ..] | [b'1'..=b'9', _, b'.', b'0', ..] | [_, b'e', b'+', _, _]) =
        cell.as_bytes()
    else {
        return None;
    };
    let is_short = cell.len() <= 5 || cell.contains(['e', 'E']);
    let value = cell.parse::<f64>().ok().filter(|value| is_short && value.fract() == 0.0 && *value < 100.0)?;
    Some(value as u8)
}

/// Whether the cell is empty on the usual reading.
pub(super) fn is_blank(cell: &str) -> bool {
    matches!(symbol(cell), Symbol::Blank | Symbol::Spare | Symbol::Placed | Symbol::Number(0) | Symbol::Letter(X))
}

/// Whether the cell can stand in a grid of that size under some usual alphabet.
pub(super) fn suits(cell: &str, size: usize) -> bool {
    match symbol(cell) {
        Symbol::Blank | Symbol::Spare | Symbol::Placed | Symbol::Letter(X) => true,
        Symbol::Number(number) => usize::from(number) <= size,
        Symbol::Letter(letter) => size > 9 && usize::from(letter) < size,
        Symbol::Other => false,
    }
}

pub(super) fn is_cell(word: &str) -> bool {
    symbol(word) != Symbol::Other
}

/// The size of the grid that has so many cells.
pub(super) fn size_of(count: usize) -> Option<usize> {
    Some(count.isqrt()).filter(|size| size * size == count && (MIN_SIZE..=MAX_SIZE).contains(size))
}

/// A digit of any script, or a sign for a blank that is no letter.
pub(super) fn is_numeral(c: char) -> bool {
    matches!(c, '0'..='9' | '.' | '_' | '-' | '*' | '?')
        || !c.is_ascii() && (c.is_numeric() || "·•□…．・＿〇一二三四五六七八九".contains(c))
}

/// Whether the word is a piece of a puzzle's line, and too odd to be a date, a range or a long id.
pub(super) fn is_fragment(word: &str) -> bool {
    let count = |sign: u8| word.bytes().filter(|&byte| byte == sign).count();
    let is_of = |sign: u8| word.bytes().all(|byte| byte == sign || byte.is_ascii_digit());
    let has_run = |sign: u8| word.as_bytes().windows(2).any(|pair| pair == [sign, sign]);
    // Stars and underscores also adorn a title's number.
    let is_signed = |&(sign, digits): &(u8, usize)| {
        is_of(sign) && count(sign) >= 3 && count(sign) + digits <= word.len() && has_run(sign)
    };
    let zero_runs = || word.as_bytes().windows(2).filter(|pair| pair[0] == b'0' && pair[1] != b'0').count();
    let is_zeroed = || word.len() > 20 && is_of(b'.') && count(b'0') * 3 > word.len() && zero_runs() >= 3;
    word.len() >= 6 && ([(b'.', 1), (b'*', 5), (b'_', 5)].iter().any(is_signed) || is_zeroed())
}

/// Whether the text holds a 4x4 puzzle but for one slip, perhaps run into other words.
pub(super) fn has_small_board(text: &str) -> bool {
    const SHORTEST: usize = MIN_SIZE * MIN_SIZE - 1;
    let is_board = |run: &[u8]| {
        let count = |among: &[u8]| run.iter().filter(|byte| among.contains(byte)).count();
        let is_ruled = || run.chunk_by(|a, b| a == b).any(|same| same.len() >= 2 * MIN_SIZE);
        count(b"1234") >= MIN_SIZE && count(b"01234._-*?") + 1 >= SHORTEST && !is_ruled()
    };
    let has_date = || words(text).any(|word| [8, 10].iter().filter_map(|&length| word.get(..length)).any(is_date));
    text.as_bytes().windows(SHORTEST).any(is_board) && !has_date()
}

pub(super) fn is_date(text: &str) -> bool {
    let parts = text.trim_matches(is_separator).split(['-', '.', '/', ':', ' ']).map(|part| part.parse::<u32>().ok());
    match parts.collect::<Option<Vec<u32>>>().as_deref() {
        Some(&[day]) => (19_000_101..21_000_000).contains(&day),
        Some(&[1900..2100, 1..=12, 1..=31, ..] | &[1..=31, 1..=31, 1900..2100, ..]) => true,
        _ => false,
    }
}

pub(super) fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}' | '\0')
}

/// A stroke of a drawn border.
pub(super) fn is_bar(c: char) -> bool {
    matches!(c, '|' | '!' | '¦' | '‖' | '\u{2500}'..='\u{257f}')
}

pub(super) fn is_wrapping(c: char) -> bool {
    matches!(c, '[' | ']' | '(' | ')' | '{' | '}' | '"' | '\'' | '`' | '“' | '”' | '‘' | '’')
}

pub(super) fn is_separator(c: char) -> bool {
    !c.is_ascii_alphanumeric()
        && (matches!(c, ',' | ';' | ':' | '/' | '\\' | '&' | '=') || is_space(c) || is_bar(c) || is_wrapping(c))
}

/// Whether the text is digits with `#` for a blank, and nothing else.
pub(super) fn is_hashed(text: &str) -> bool {
    text.chars().all(|c| matches!(c, '1'..='9' | '#') || is_separator(c))
}

pub(super) fn is_comment(line: &str) -> bool {
    let line = line.trim_start_matches(is_space);
    // A puzzle that has been commented out is one character longer than one whose first cell is the mark.
    let is_board = || {
        let word = words(line).next().unwrap_or_default();
        let is_cells = word.len() == 81 && word[1..].chars().all(|c| is_numeral(c) || c == '#');
        let from_digit =
            |text: &str| text.find(|c: char| c.is_ascii_digit()).is_some_and(|at| text[at..].contains('#'));
        let is_row = || from_digit(line) || words(line).filter(|word| *word == "#").count() >= 3;
        let is_numbered = word.len() < 12 && word[1..].starts_with(|c: char| c.is_ascii_digit());
        is_cells && word.contains(|c: char| c.is_ascii_digit())
            || is_hashed(line) && is_row()
            || is_numbered && board_within(line).is_some()
    };
    let is_sheet_error =
        || ["#N/A", "#REF!", "#NUM!", "#VALUE!", "#NAME?", "#DIV/0!"].iter().any(|error| line.starts_with(error));
    // A row with semicolons between its cells may start with an empty one.
    let is_lisp = |mark: &&str| line.strip_prefix(mark).is_some_and(|rest| !rest.contains(';') && rest.len() > 2);
    line.starts_with(['#', '%']) && !is_board() && !is_sheet_error()
        || ["//", "/*", "```", "~~~"].iter().any(|mark| line.starts_with(mark))
        || ["; ", ";; "].iter().any(is_lisp)
}

/// The first run of cells in a text that is a whole board, even if it has run into a word.
pub(super) fn board_within(text: &str) -> Option<&str> {
    let is_board = |run: &&str| {
        let size = run.len().isqrt();
        let is_small = || size_of(run.len()).is_some() && characters(run).all(|cell| suits(cell, size)) && size != 5;
        let digits = run.bytes().filter(|byte| matches!(byte, b'1'..=b'9')).count();
        digits >= MIN_SIZE.max(run.len() / 12) && (run.len() >= 80 || is_small())
    };
    text.split(|c: char| !is_numeral(c) && !matches!(c, 'A'..='P')).filter(|run| run.len() >= 16).find(is_board)
}

/// Whether the line is one JSON object.
pub(super) fn is_object(line: &str) -> bool {
    line.starts_with("{\"") && line.trim_end().ends_with('}') && line.contains("\":")
}

/// The line before and after the mark of a closing comment.
pub(super) fn split_comment(line: &str) -> (&str, &str) {
    let opens = |at: usize| {
        let (before, rest) = line.split_at(at);
        let marked = rest.starts_with(['#', '%']) && before.ends_with(is_separator) || rest.starts_with("//");
        marked && !before.ends_with(':') || rest.starts_with('#') && at == 81
    };
    let has_hash_blanks = |at: usize| at < 81 && is_hashed(line) || at == 81 && line[..at].contains('#');
    match memchr::memchr3_iter(b'#', b'%', b'/', line.as_bytes()).find(|&at| opens(at)) {
        Some(at) if !has_hash_blanks(at) => (&line[..at], line[at..].trim_start_matches(['#', '%', '/']).trim()),
        _ => (line, ""),
    }
}

/// What stands between spaces, punctuation and borders. A lone `+` is a border or an operator beside other blanks.
pub(super) fn words(text: &str) -> impl Iterator<Item = &str> + Clone {
    let has_plus_blanks = text.contains('+')
        && !text.contains(['.', '_', '-', '*', '"', '\'', '='])
        && !text.split(is_separator).any(|word| word.starts_with('0') || word.len() > 2 && word.contains('0'));
    text.split(is_separator).filter(move |word| !word.is_empty() && (has_plus_blanks || *word != "+"))
}

/// One cell a character, except that `+5` is one cell where `+` is not the blank, and that `…` is three: a forum or a
/// word processor has made it of three dots.
pub(super) fn characters(word: &str) -> impl Iterator<Item = &str> + Clone {
    let has_placed = word.contains('+') && (word.len() == 2 || word.len() > 82 || word.contains(['.', '0']));
    let has_placed = has_placed && !word.contains("++");
    let mut rest = word;
    std::iter::from_fn(move || {
        let length = match rest.as_bytes() {
            [b'+', b'1'..=b'9', ..] if has_placed => 2,
            _ => rest.chars().next()?.len_utf8(),
        };
        let cell;
        (cell, rest) = rest.split_at(length);
        Some(cell)
    })
    .flat_map(|cell| std::iter::repeat_n(cell, if cell == "…" { 3 } else { 1 }))
}

/// Whether the labels count up from 0, 1, A or r1, as those of rows and columns do.
pub(super) fn counts_up<'a>(labels: impl IntoIterator<Item = &'a str>) -> bool {
    let ordinal = |label: &str| {
        let number = label.trim_start_matches(|c: char| c.is_ascii_alphabetic() || " _".contains(c));
        match symbol(if number.is_empty() { label } else { number }) {
            Symbol::Number(number) => Some(number),
            Symbol::Letter(letter) => Some(letter + 1),
            _ => None,
        }
    };
    let ordinals: Option<Vec<u8>> = labels.into_iter().map(ordinal).collect();
    ordinals.is_some_and(|all| all.len() >= MIN_SIZE && all[0] <= 1 && all.windows(2).all(|two| two[0] + 1 == two[1]))
}

/// Whether the text names a cell, as in `r1c2`.
pub(super) fn names_cell(text: &str) -> bool {
    let is_name = |run: &[u8]| matches!(run, [b'r' | b'R', b'1'..=b'9', b'c' | b'C', b'1'..=b'9']);
    text.as_bytes().windows(4).any(is_name)
}

/// Where `part`, a slice of `text`, starts in it.
pub(super) fn offset_in(text: &str, part: &str) -> usize {
    (part.as_ptr() as usize).wrapping_sub(text.as_ptr() as usize)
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

/// The cells of the first 81 bytes, if each is a digit or `blank`. Written without branches, so that it vectorises.
#[inline(always)]
pub(super) fn nine(bytes: &[u8], blank: u8) -> Option<[u8; 81]> {
    let bytes: &[u8; 81] = bytes.first_chunk()?;
    let mut cells = [0; 81];
    let mut largest = 0;
    for (cell, &byte) in cells.iter_mut().zip(bytes) {
        *cell = if byte == blank { 0 } else { byte.wrapping_sub(b'0') };
        largest = largest.max(*cell);
    }
    (largest <= 9).then_some(cells)
}

/// Whether so many neighbours are equal that the cells may be a map of regions.
#[inline(always)]
pub(super) fn may_be_map(cells: &[u8; 81]) -> bool {
    cells[..80]
        .iter()
        .zip(&cells[1..])
        .map(|(&cell, &next)| u8::from(cell == next && cell != 0))
        .fold(0, u8::wrapping_add)
        >= 9
}

/// The cells, if the text is nothing but a 9x9 of digits and dots.
#[inline]
pub(super) fn bare_nine(text: &str) -> Option<[u8; 81]> {
    let may_count_from_zero = |cells: &[u8; 81]| !cells.contains(&9) && text.contains('0') && text.contains('.');
    nine(text.as_bytes(), b'.').filter(|cells| text.len() == 81 && !may_be_map(cells) && !may_count_from_zero(cells))
}
