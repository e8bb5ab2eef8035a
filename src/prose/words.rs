//! Lists of words, and the words of a text.

use std::{collections::HashSet, sync::OnceLock};

/// No listed word has more bytes than this.
const LONGEST: usize = 40;

/// Words in lower case with spaces between.
pub(super) struct Words {
    list: &'static str,
    set: OnceLock<HashSet<&'static str>>,
}

impl Words {
    pub const fn new(list: &'static str) -> Self {
        Self { list, set: OnceLock::new() }
    }

    pub fn has(&self, word: &str) -> bool {
        self.set.get_or_init(|| self.list.split_whitespace().collect()).contains(word)
    }

    pub fn has_in_any_case(&self, word: &str) -> bool {
        Lower::of(&[word]).is_some_and(|word| self.has(word.as_str()))
    }
}

/// For lists too short to be worth a table.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    list.split_ascii_whitespace().any(|listed| listed.eq_ignore_ascii_case(word))
}

/// Words run together in lower case, without allocating.
pub(super) struct Lower {
    bytes: [u8; LONGEST],
    length: usize,
}

impl Lower {
    /// `None` if they are too long to be listed anywhere.
    pub fn of(words: &[&str]) -> Option<Self> {
        let mut lower = Self { bytes: [0; LONGEST], length: 0 };
        for letter in words.iter().flat_map(|word| word.chars()).flat_map(char::to_lowercase) {
            let end = lower.length + letter.len_utf8();
            letter.encode_utf8(lower.bytes.get_mut(lower.length..end)?);
            lower.length = end;
        }
        Some(lower)
    }

    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length]).unwrap_or_default()
    }
}

/// The runs of letters and digits.
pub(super) fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// Whether the word is like `r1c2` or `r12c345`.
pub(super) fn is_cell_name(word: &str) -> bool {
    let parts = word.strip_prefix(['r', 'R']).and_then(|rest| rest.split_once(['c', 'C']));
    parts.is_some_and(|(row, column)| is_number(row) && is_number(column))
}

pub(super) fn is_number(word: &str) -> bool {
    !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_digit())
}
