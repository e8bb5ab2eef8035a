//! Cuts a text into sentences, and brings each into the small vocabulary of the wordings.

use super::lexicon::plain::{ABBREVIATIONS, BREAKS, FILLERS, IDIOMS, MISTYPED, SYNONYMS};
use super::words::{is_among, is_cell_name, is_number};
use crate::puzzle::Rules;
use itertools::Itertools;
use std::{collections::HashMap, sync::LazyLock};

/// The `*` of an idiom stands for at most this many words.
const LONGEST_GAP: usize = 7;

/// Each sentence with its closing marks. A line is one too, unless the next goes on in lower case.
pub(super) fn sentences(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    let all = std::iter::from_fn(move || {
        let end = rest.char_indices().find_map(|(at, mark)| end_at(rest, at, mark)).unwrap_or(rest.len());
        let sentence;
        (sentence, rest) = rest.split_at(end);
        (end > 0).then(|| sentence.trim())
    });
    all.filter(|sentence| !sentence.is_empty())
}

fn end_at(text: &str, at: usize, mark: char) -> Option<usize> {
    let (before, after) = (&text[..at], &text[at + mark.len_utf8()..]);
    match mark {
        '\n' => {
            let is_open = before.trim_end_matches([' ', '\r']).ends_with(|c: char| c.is_alphanumeric() || c == ',');
            let goes_on = after.trim_start_matches(' ').starts_with(char::is_lowercase);
            (!(is_open && goes_on)).then_some(at + 1)
        }
        '.' | '!' | '?' => {
            let after = after.trim_start_matches([')', '"', '\'', '”', '’']);
            let last_word = || before.rsplit([' ', '(', '\n']).next().unwrap_or_default();
            let is_end = after.starts_with(char::is_whitespace) && !is_among(last_word(), ABBREVIATIONS);
            is_end.then_some(text.len() - after.len())
        }
        _ => None,
    }
}

/// The words of a sentence in lower case, and the marks that matter. Links, tags and the number of an item are left out.
pub(super) fn spelled_out(sentence: &str) -> Vec<String> {
    let mut text = sentence.trim_start_matches(['+', '>']).to_lowercase().replace("such as", ", example");
    text = text.replace(['\'', '’'], "").replace('×', "x");
    for tag in ["(s)", "<br>", "<br/>", "<p>", "</p>", "<b>", "</b>", "<li>", "</li>"] {
        text = text.replace(tag, " ");
    }
    let is_item = |piece: &str| piece.strip_suffix(['.', ')']).is_some_and(is_number);
    let is_link = |piece: &str| piece.contains("://") || piece.starts_with("www.");
    let mut words = Vec::new();
    for (index, piece) in text.split_whitespace().enumerate() {
        if is_link(piece) || index == 0 && is_item(piece) {
            continue;
        }
        for run in
            piece.replace("i.e", ",ie").replace("e.g", ",example").split_inclusive(|c: char| !c.is_alphanumeric())
        {
            let (word, mark) = run.split_at(run.trim_end_matches(|c: char| !c.is_alphanumeric()).len());
            words.extend((!word.is_empty()).then(|| word.to_owned()));
            words.extend((!mark.is_empty() && ",;:()<>=+≠≤≥&◯○●".contains(mark)).then(|| mark.to_owned()));
        }
    }
    words
}

/// The same with one word for each meaning, no fillers, and each idiom as one word.
pub(super) fn plain(words: &[String], rules: &Rules) -> Vec<String> {
    static MEANINGS: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let of_line = |line: &'static str| {
            let (meaning, words) = line.split_once(':').unwrap_or_default();
            words.split_whitespace().map(move |word| (word, meaning.trim()))
        };
        SYNONYMS.lines().flat_map(of_line).collect()
    });
    let meaning = |word: &str| match MEANINGS.get(word) {
        Some(meaning) => (*meaning).to_owned(),
        None if is_cell_name(word) => "namedcell".to_owned(),
        None => dimensions(word, rules).unwrap_or(word).to_owned(),
    };
    let mut words =
        Vec::from_iter(words.iter().map(|word| mended(word)).filter(|word| !FILLERS.has(word)).map(meaning));
    static PARSED: LazyLock<Vec<Idiom>> = LazyLock::new(|| IDIOMS.lines().filter_map(Idiom::parse).collect());
    let size = rules.geometry().highest().to_string();
    for idiom in PARSED.iter() {
        idiom.replace_in(&mut words, &size);
    }
    words
}

/// The word that this one is with a letter added, dropped or changed, or two swapped; or else itself. Endings are never slips.
fn mended(word: &str) -> &str {
    let is_meant = |meant: &&str| {
        let start = word.bytes().zip(meant.bytes()).take_while(|(a, b)| a == b).count();
        let end = word.bytes().rev().zip(meant.bytes().rev()).take_while(|(a, b)| a == b).count();
        let wrong = word.len().max(meant.len()).saturating_sub(start + end);
        let is_swap = wrong == 2 && word.bytes().sorted_unstable().eq(meant.bytes().sorted_unstable());
        start > 0 && end > 0 && word.len().abs_diff(meant.len()) < 2 && (wrong < 2 || is_swap)
    };
    if word.len() < 5 { word } else { MISTYPED.split_ascii_whitespace().find(is_meant).unwrap_or(word) }
}

/// What a word like `3x3` measures under these rules.
fn dimensions(word: &str, rules: &Rules) -> Option<&'static str> {
    let (rows, columns) = word.split_once('x')?;
    let (rows, columns) = (rows.parse().ok()?, columns.parse().ok()?);
    if rules.box_shape().is_some_and(|shape| shape == (rows, columns) || shape == (columns, rows)) {
        Some("boxsized")
    } else {
        ((rows, columns) == rules.geometry().grid_shape()).then_some("gridsized")
    }
}

/// A line of [`IDIOMS`].
struct Idiom {
    slots: Vec<Slot>,
    meaning: Vec<&'static str>,
}

enum Slot {
    One(Vec<&'static str>),
    Optional(Vec<&'static str>),
    Gap,
}

impl Idiom {
    fn parse(line: &'static str) -> Option<Self> {
        let (pattern, meaning) = line.split_once("=>")?;
        let slot = |slot: &'static str| match slot.strip_suffix('?') {
            _ if slot == "*" => Slot::Gap,
            Some(choices) => Slot::Optional(choices.split('|').collect()),
            None => Slot::One(slot.split('|').collect()),
        };
        Some(Self {
            slots: pattern.split_whitespace().map(slot).collect(),
            meaning: meaning.split_whitespace().collect(),
        })
    }

    fn replace_in(&self, words: &mut Vec<String>, size: &str) {
        let mut at = 0;
        while at < words.len() {
            let mut kept = Vec::new();
            match length_of_match(&self.slots, &words[at..], size, &mut kept) {
                Some(length) => {
                    kept.extend(self.meaning.iter().map(|&word| word.to_owned()));
                    let added = kept.len();
                    words.splice(at..at + length, kept);
                    at += added;
                }
                None => at += 1,
            }
        }
    }
}

/// How many of the words the slots take. Those in a gap are put into `kept`.
fn length_of_match(slots: &[Slot], words: &[String], size: &str, kept: &mut Vec<String>) -> Option<usize> {
    let Some((slot, later)) = slots.split_first() else { return Some(0) };
    let starts_with = |choices: &[&str]| {
        let is = |word: &String, choice: &str| match choice {
            "N" => word == size,
            "#" => is_number(word),
            _ => word == choice,
        };
        words.first().is_some_and(|word| choices.iter().any(|choice| is(word, choice)))
    };
    let mut taking = |count: usize| Some(count + length_of_match(later, &words[count..], size, kept)?);
    match slot {
        Slot::One(choices) => starts_with(choices).then(|| taking(1))?,
        Slot::Optional(choices) => starts_with(choices).then(|| taking(1)).flatten().or_else(|| taking(0)),
        Slot::Gap => {
            let room = words.iter().take(LONGEST_GAP).take_while(|word| *word != "not" && !BREAKS.has(word)).count();
            let (gap, length) = (0..=room).find_map(|gap| Some((gap, taking(gap)?)))?;
            kept.splice(..0, words[..gap].iter().cloned());
            Some(length)
        }
    }
}
