//! Variants by name, and the names that a text speaks of.

use super::facts::meets;
use super::lexicon::names::{self, Entry, Nature, VARIANTS};
use super::words::{Lower, is_among, is_number, words_of};
use crate::puzzle::{NamedRule, Rules};
use std::{collections::HashMap, fmt, sync::LazyLock};

/// A name has at most this many words.
const MOST_WORDS: usize = 3;

/// A variant that has a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Variant(usize);

/// Whether a spelling is also an everyday word.
#[derive(Clone, Copy, PartialEq)]
enum Spelling {
    Sure,
    Everyday,
}

impl Variant {
    /// Such as "killer" or "anti-knight".
    pub fn name(self) -> &'static str {
        self.entry().name
    }

    /// The rule that states it, if it needs no drawing.
    pub fn named_rule(self) -> Option<NamedRule> {
        if let Nature::Named(rule) = self.entry().nature { Some(rule) } else { None }
    }

    /// Whether it only adds clues to a classic grid.
    pub fn needs_clues(self) -> bool {
        self.entry().nature == Nature::Clues
    }

    /// Whether it is made of overlapping grids.
    pub fn is_overlapping(self) -> bool {
        self.entry().nature == Nature::Overlapping
    }

    /// Whether these rules have it.
    pub fn is_in(self, rules: &Rules) -> bool {
        self.entry().met_by.is_some_and(|condition| meets(rules, condition))
    }

    /// The variant that a key, flag or type stands for. The name has only lower-case letters and digits.
    pub fn named(normal_name: &str) -> Option<Self> {
        let bare = names::PREFIXES.iter().find_map(|prefix| normal_name.strip_prefix(prefix));
        let (variant, _) = spelt(normal_name).or_else(|| spelt(bare?))?;
        Some(variant)
    }

    /// Every spelling that is a name by itself. Everyday words, such as "king", are known only in their context.
    pub fn words() -> impl Iterator<Item = &'static str> {
        VARIANTS.iter().flat_map(|entry| entry.sure.split_whitespace())
    }

    fn entry(self) -> &'static Entry {
        &VARIANTS[self.0]
    }
}

impl fmt::Debug for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A name as listed, or with a noun that makes it sure: "kingsudoku", "killercages".
fn spelt(name: &str) -> Option<(Variant, Spelling)> {
    static SPELLINGS: LazyLock<HashMap<&str, (Variant, Spelling)>> = LazyLock::new(|| {
        let mut spellings = HashMap::new();
        for (index, entry) in VARIANTS.iter().enumerate() {
            for (list, spelling) in [(entry.sure, Spelling::Sure), (entry.everyday, Spelling::Everyday)] {
                spellings.extend(list.split_whitespace().map(|word| (word, (Variant(index), spelling))));
            }
        }
        spellings
    });
    SPELLINGS.get(name).copied().or_else(|| {
        let bare = names::NOUNS.iter().find_map(|noun| name.strip_suffix(noun)).or(name.strip_prefix("sudoku"))?;
        SPELLINGS.get(bare).map(|&(variant, _)| (variant, Spelling::Sure))
    })
}

/// The variants that a title, comment, short field, sheet, file or folder name speaks of.
pub(crate) fn variants_in(text: &str) -> Vec<Variant> {
    let mut found = Vec::new();
    // Neither a name nor a denial reaches across these.
    for phrase in text.split([',', ';', ':', '!', '?', '(', ')', '/', '\\', '\n']) {
        let mut before = [""; 4];
        let mut rest = words_of(phrase);
        while let Some(word) = rest.clone().next() {
            let name = name_at(rest.clone());
            rest.nth(name.map_or(0, |(.., length)| length - 1));
            if let Some((variant, spelling, _)) = name {
                let place = Place { before, after: rest.clone().next().unwrap_or_default() };
                let is_sure = spelling == Spelling::Sure || place.is_all_of_its_phrase();
                if is_sure && place.means(variant, word) && !found.contains(&variant) {
                    found.push(variant);
                }
            }
            before.rotate_right(1);
            before[0] = word;
        }
    }
    found
}

/// The longest name that these words start with, and how many words it has.
fn name_at<'a>(mut rest: impl Iterator<Item = &'a str>) -> Option<(Variant, Spelling, usize)> {
    let first = rest.next().filter(|word| word.len() <= 40 && word.contains(char::is_alphabetic))?;
    let words: [&str; MOST_WORDS] = [first, rest.next().unwrap_or_default(), rest.next().unwrap_or_default()];
    (1..=MOST_WORDS).rev().filter(|&length| !words[length - 1].is_empty()).find_map(|length| {
        let name = Lower::of(&words[..length])?;
        // Files are numbered, as in "killer07". A short name among digits is chance, as in "x9" or "xv3".
        let unnumbered = name.as_str().trim_matches(|c: char| c.is_ascii_digit());
        let is_numbered = length == 1 && unnumbered.len() > 4;
        let (variant, spelling) = spelt(if is_numbered { unnumbered } else { name.as_str() })?;
        Some((variant, spelling, length))
    })
}

/// The words around a name.
struct Place<'a> {
    /// The nearest first.
    before: [&'a str; 4],
    after: &'a str,
}

impl Place<'_> {
    fn is_all_of_its_phrase(&self) -> bool {
        [self.before[0], self.after].iter().all(|word| word.is_empty() || is_number(word))
    }

    /// Whether a name that starts with this word is meant as one here.
    fn means(&self, variant: Variant, word: &str) -> bool {
        let follows = |list: &str, reach: usize| self.before[..reach].iter().any(|word| is_among(word, list));
        let governing = self.before.iter().find(|word| !is_among(word, names::ARTICLES));
        if governing.is_some_and(|word| is_among(word, names::DENIALS)) {
            return false;
        }
        if is_among(word, names::SURNAMES) && follows(names::BEFORE_A_PERSON, 2) {
            return false;
        }
        if variant.name().ends_with("diagonal") && !is_among(self.after, "sudoku") {
            let is_an_axis = is_among(self.after, names::SYMMETRY)
                || follows(names::SYMMETRY, 4) && follows(names::BEFORE_AN_AXIS, 3);
            return !is_an_axis && !is_among(self.after, names::AFTER_A_LITTLE_KILLERS_DIAGONAL);
        }
        !(variant.needs_clues() && is_among(self.after, names::AFTER_A_FIGURE_OF_SPEECH))
    }
}
