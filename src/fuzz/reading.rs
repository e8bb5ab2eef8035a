//! What an answer says: a word, a number of solutions, grids.

use super::board::Solutions;
use super::grids::{self, Cells};
use super::options::Claim;
use super::reply::{Reply, Word};
use itertools::Itertools;

pub(super) struct Reading {
    pub word: Option<Word>,
    pub count: Option<Solutions>,
    pub grids: Vec<Cells>,
}

impl Reading {
    pub fn of(reply: &Reply, claim: Claim, size: usize) -> Self {
        let output = without_colours(&reply.output);
        let grids = grids::find(&output, size);
        if reply.word.is_some() || reply.count.is_some() {
            return Self { word: reply.word, count: reply.count.map(Solutions::Exactly), grids };
        }
        let output = output.to_lowercase();
        let count = if claim == Claim::Count { count(&output, size, !grids.is_empty()) } else { None };
        let word = yes_or_no(output.trim(), claim).or_else(|| word(&output));
        let mut reading = Self { word, count, grids };
        // Standard error is for remarks, and counts only where there is no answer beside it.
        if !reading.is_final() {
            reading.word = self::word(&without_colours(&reply.errors).to_lowercase());
        }
        reading
    }

    /// Whether this is a whole answer. A grid with blanks may be just an echo of the board.
    pub fn is_final(&self) -> bool {
        self.word.is_some() || self.count.is_some() || self.grids.iter().any(|grid| !grid.contains(&0))
    }
}

/// The text without the escape sequences that style it, which hold digits.
fn without_colours(text: &str) -> String {
    let mut pieces = text.split("\x1b[");
    let plain = pieces.next();
    let styled = pieces.map(|piece| piece.split_once(|end: char| end.is_ascii_alphabetic()).map_or("", |it| it.1));
    plain.into_iter().chain(styled).collect()
}

fn is_no(text: &str) -> bool {
    matches!(text, "false" | "no" | "none" | "null" | "undefined")
}

/// What a function that returns a boolean, or nothing, means by it.
fn yes_or_no(answer: &str, claim: Claim) -> Option<Word> {
    match (claim, answer) {
        (Claim::Valid, "true" | "yes" | "1") => Some(Word::Valid),
        (Claim::Valid, "false" | "no" | "0") => Some(Word::Invalid),
        (Claim::Unique, "true" | "yes") => Some(Word::Unique),
        (Claim::Unique, _) if is_no(answer) => Some(Word::NotUnique),
        (Claim::Solve, _) if is_no(answer) => Some(Word::Unsolvable),
        _ => None,
    }
}

/// A word counts at the start of a phrase, so "is it unique" holds none, and `"unique": false` holds its opposite.
fn word(text: &str) -> Option<Word> {
    let in_line = |line: &str| {
        let phrases = line.split(|mark: char| mark.is_ascii_punctuation() && !matches!(mark, '-' | '_'));
        let phrases = phrases.map(str::trim).filter(|phrase| !phrase.is_empty()).chain([""]);
        let meaning = |(phrase, next): (&str, &str)| match (opening_word(phrase)?, is_no(next)) {
            (word, false) => Some(word),
            (Word::Unique, true) => Some(Word::NotUnique),
            (Word::Valid, true) => Some(Word::Invalid),
            (_, true) => None,
        };
        phrases.tuple_windows().filter_map(meaning).min()
    };
    text.lines().filter_map(in_line).min()
}

fn opening_word(phrase: &str) -> Option<Word> {
    let mut words = phrase.split([' ', '\t', '-', '_']);
    match (words.next()?, words.next()) {
        ("gave", Some("up")) | ("undecided", _) => Some(Word::GaveUp),
        ("invalid" | "error", _) | ("not", Some("valid")) => Some(Word::Invalid),
        ("unsolvable", _) | ("no", Some("solution" | "solutions")) => Some(Word::Unsolvable),
        ("multiple", _) => Some(Word::Multiple),
        ("not", Some("unique")) => Some(Word::NotUnique),
        ("unique", _) => Some(Word::Unique),
        ("valid", _) => Some(Word::Valid),
        _ => None,
    }
}

/// A number beside the word "solutions" or "count", or else one that has a line to itself or follows the board.
fn count(text: &str, size: usize, has_grids: bool) -> Option<Solutions> {
    let tokens = |line: &'_ str| {
        let tokens = line.split(|mark: char| !mark.is_alphanumeric() && !matches!(mark, '+' | ',' | '.'));
        tokens.filter(|token| !token.is_empty()).map(str::to_owned).collect_vec()
    };
    let lines = text.lines().map(tokens).collect_vec();
    let pairs = || lines.iter().rev().flat_map(|line| line.iter().tuple_windows::<(_, _)>());
    let before_label = || pairs().filter(|(_, label)| label.starts_with("solution")).find_map(|(it, _)| number(it));
    let after_label =
        || pairs().filter(|(label, _)| ["solutions", "count"].contains(&label.as_str())).find_map(|(_, it)| number(it));
    let alone = |line: &Vec<String>| match &line[..] {
        [row] if has_grids && row.len() == size => None,
        [only] => number(only),
        [board, last] if board.len() >= size * size => number(last),
        _ => None,
    };
    after_label().or_else(before_label).or_else(|| lines.iter().rev().find_map(alone))
}

/// `26`, `1,024`, or `100+` for a count that was cut off.
fn number(token: &str) -> Option<Solutions> {
    // The shortest board has 16 cells.
    let token = Some(token.trim_end_matches([',', '.'])).filter(|_| token.len() < 16)?.replace(',', "");
    match token.strip_suffix('+') {
        Some(least) => least.parse().ok().map(Solutions::AtLeast),
        None => token.parse().ok().map(Solutions::Exactly),
    }
}
