//! Text that merely stands beside a grid, where most sentences are not rules.

use super::account::Account;
use super::lexicon::talk::{
    BEFORE_EVEN, COMMANDS, FOREIGN_COMMANDS, FOREIGN_SUBJECTS, PERSONAL, RELATIONS, SOLVING, SUBJECTS, VERBS,
};
use super::sentence::{sentences, spelled_out};
use super::words::{Words, is_among, is_cell_name, is_number, words_of};
use crate::puzzle::Rules;
use itertools::Itertools;

/// The sentences that lay down something about digits or cells which these rules do not account for.
pub(crate) fn unaccounted_beside<'a>(text: &'a str, rules: &Rules) -> Vec<&'a str> {
    if !text.contains(' ') || !words_of(text).any(is_subject) {
        return Vec::new();
    }
    let mut account = None;
    let mut is_covered = |sentence: &str| account.get_or_insert_with(|| Account::new(text, rules)).covers(sentence);
    sentences(text).filter(|sentence| lays_down(sentence) && !is_covered(sentence)).collect()
}

/// Whether a sentence speaks of digits, cells or marks, or forbids or relates anything at all. A description of a set
/// mostly does not.
pub(crate) fn may_bear_on_grid(sentence: &str) -> bool {
    let lists = [&COMMANDS, &FOREIGN_COMMANDS, &RELATIONS];
    let is_other_script = sentence.contains(|letter: char| letter.is_alphabetic() && letter > 'ɏ');
    let bears = |word: &str| {
        is_subject(word) || lists.iter().any(|list| list.has_in_any_case(word)) || is_among(word, "rule even shaded")
    };
    is_other_script && sentence.contains(char::is_numeric) || words_of(sentence).any(bears)
}

fn is_subject(word: &str) -> bool {
    SUBJECTS.has_in_any_case(word) || FOREIGN_SUBJECTS.has_in_any_case(word) || is_cell_name(word)
}

fn lays_down(sentence: &str) -> bool {
    let has_listed = |list: &Words| words_of(sentence).any(|word| list.has_in_any_case(word));
    let sums_to = words_of(sentence)
        .tuple_windows()
        .any(|(verb, to)| is_among(verb, "sum sums total") && (to == "to" || is_number(to)));
    let may_be_rule = has_listed(&VERBS) || sums_to || has_listed(&COMMANDS) || has_listed(&FOREIGN_COMMANDS);
    if !may_be_rule && !sentence.contains(['<', '>', '+']) || !words_of(sentence).any(is_subject) {
        return false;
    }
    if sentence.trim_end_matches([')', '"', '!']).ends_with('?') || is_code(sentence) {
        return false;
    }
    let words = spelled_out(sentence);
    let has = |list: &Words| words.iter().any(|word| list.has(word));
    let pairs = || words.iter().tuple_windows::<(_, _)>();
    let names_a_place = words.iter().any(|word| is_cell_name(word))
        || pairs().any(|(house, number)| is_among(house, "row column col box block") && is_number(number));
    let compares_cells = words
        .iter()
        .tuple_windows()
        .any(|(left, sign, right)| is_cell_name(left) && is_among(sign, "< > +") && is_cell_name(right));
    // In "a different puzzle" and "the same number of clues" nothing is said of digits.
    let is_related = words.iter().enumerate().any(|(at, word)| {
        let is_next = |step: usize, list: &str| words.get(at + step).is_some_and(|next| is_among(next, list));
        RELATIONS.has(word) && !is_next(1, "puzzle grid sudoku") && !(is_next(1, "number") && is_next(2, "of"))
    });
    let holds_all_digits = words.iter().any(|word| is_among(word, "contain contains hold holds"))
        && pairs().any(|(before, last)| is_among(before, "1 to through") && last == "9")
        && !names_a_place;
    let relates = is_related
        || holds_all_digits
        || compares_cells
        || pairs().any(|(verb, word)| word == "even" && BEFORE_EVEN.has(verb));
    let commands = has(&COMMANDS) || has(&FOREIGN_COMMANDS);
    if words.iter().any(|word| is_among(word, "rule constraint twist restriction")) && (relates || commands) {
        return true;
    }
    if has(&SOLVING) || has(&PERSONAL) {
        return relates && commands && !names_a_place;
    }
    relates || commands && !names_a_place
}

fn is_code(sentence: &str) -> bool {
    // As in "<line> and <col>", which describes a file's format.
    let is_placeholder = |word: &str| word.starts_with('<') && word.ends_with('>') && word.len() > 2;
    let has_sign = ["==", "!=", "+=", "();", ");", "){", ") {", "]["].iter().any(|sign| sentence.contains(sign));
    has_sign && !sentence.ends_with('.') || sentence.split_whitespace().any(is_placeholder)
}
