//! Which sentences only restate the rules that were read.
//!
//! A sentence is taken clause by clause, and each clause must fit one wording by itself. So neither a word that no
//! wording has, nor a mixture of two wordings, can pass.

use super::facts::{meets, numbers};
use super::instructions::{Ink, how_to_play};
use super::lexicon::plain::{BREAKS, STOPS};
use super::lexicon::talk::{CHATTER, ENGLISH, FOREIGN_SUBJECTS, ORDERS, TOPICS};
use super::lexicon::wordings::{COMMON, EXAMPLE, NAMING, ONE_WAY, PLAIN_NAMING, WORDINGS, Wording};
use super::sentence::{plain, sentences, spelled_out};
use super::variant::variants_in;
use super::words::{is_among, is_cell_name, is_number, words_of};
use crate::puzzle::Rules;
use itertools::Itertools;
use std::cell::OnceCell;

/// No restatement has more words than this, which bounds the work for a sentence.
const MOST_WORDS: usize = 150;

/// The sentences of a place for rules that these rules do not account for.
pub(crate) fn unaccounted<'a>(text: &'a str, rules: &Rules) -> Vec<&'a str> {
    let mut account = Account::new(text, rules);
    sentences(text).filter(|sentence| !account.covers(sentence)).collect()
}

/// Goes through the sentences of one text in order.
pub(super) struct Account<'a> {
    rules: &'a Rules,
    /// The wordings that are true of the rules.
    known: Vec<Known>,
    /// Which of them the clause before fitted. The next may go on about it without naming it.
    topic: Option<usize>,
    /// A text that lists rows and columns, and never boxes, describes a Latin square.
    omits_boxes: bool,
    /// The words of each sentence in which we state these rules ourselves.
    own: OnceCell<Vec<Vec<String>>>,
}

struct Known {
    wording: &'static Wording,
    numbers: Vec<u32>,
}

impl<'a> Account<'a> {
    pub fn new(text: &str, rules: &'a Rules) -> Self {
        let true_ones = WORDINGS.iter().filter(|wording| meets(rules, wording.when));
        let known = true_ones.map(|wording| Known { wording, numbers: numbers(rules, wording.when) }).collect();
        let boxes = "box boxes block blocks region regions square squares subgrid subgrids sub area areas rules";
        let omits_boxes = !meets(rules, "latin") && !words_of(text).any(|word| is_among(word, boxes));
        Self { rules, known, topic: None, omits_boxes, own: OnceCell::new() }
    }

    pub fn covers(&mut self, sentence: &str) -> bool {
        let words = spelled_out(sentence);
        if words.len() > MOST_WORDS {
            return self.is_our_own(&words);
        }
        let plain = plain(&words, self.rules);
        let is_covered = self.restates(&plain) || is_chatter(&words, &plain) || self.is_our_own(&words);
        if !is_covered {
            self.topic = None;
        }
        is_covered
    }

    fn is_our_own(&self, words: &[String]) -> bool {
        let sentences = || [Ink::Black, Ink::Colour].into_iter().flat_map(|ink| how_to_play(self.rules, ink));
        self.own
            .get_or_init(|| sentences().map(|sentence| spelled_out(&sentence)).collect())
            .iter()
            .any(|own| own == words)
    }

    fn restates(&mut self, mut words: &[String]) -> bool {
        if self.omits_boxes && ["row", "column", "norepeat range"].iter().all(|word| has_one(words, word)) {
            return false;
        }
        while let Some(first) = words.first() {
            let length = if BREAKS.has(first) { Some(1) } else { self.clause(words) };
            let Some(length) = length else { return false };
            words = &words[length..];
        }
        true
    }

    /// The length of the longest clause at the start of the words that is accounted for.
    fn clause(&mut self, words: &[String]) -> Option<usize> {
        let fits = self.known.iter().enumerate().filter_map(|(index, known)| {
            let is_topic = self.topic == Some(index);
            let reach = words.iter().take_while(|word| known.allows(word)).count();
            let length = longest(words, reach, |clause| known.is_stated_by(clause, is_topic))?;
            Some((length, is_topic, Some(index)))
        });
        let asides = [self.naming(words), self.example(words)].into_iter().flatten();
        let (length, _, topic) = fits.chain(asides.map(|length| (length, false, None))).max()?;
        let named = || self.known.iter().position(|known| has_one(&words[..length], known.wording.names));
        self.topic = topic.or_else(named).or(self.topic);
        Some(length)
    }

    /// A heading or a remark that says no more than that some kinds are there: "Normal killer and arrow rules apply".
    fn naming(&self, words: &[String]) -> Option<usize> {
        let wordings = || self.known.iter().map(|known| known.wording);
        let is_name = |word: &String| wordings().any(|wording| is_among(word, wording.names));
        let is_mark = |word: &String| wordings().any(|wording| wording.is_called(word));
        let reach = words.iter().take_while(|word| NAMING.has(word) || PLAIN_NAMING.has(word) || is_mark(word)).count();
        let is_bare = |clause: &[String]| {
            // Only a list may go on after a comma: in "Thermos and lines sum to 10" the rest is said of thermos too.
            let is_whole = reach == words.len() || STOPS.has(&words[clause.len()]);
            let has_name = clause.iter().any(is_name);
            let is_list =
                has_one(clause, "rule apply sudoku") && (has_name || clause.iter().all(|word| PLAIN_NAMING.has(word)));
            // "Cages are clones" is a rule.
            let is_of_one_kind = wordings().any(|wording| {
                let is_own = |word: &String| wording.is_called(word) || is_among(word, wording.also) && !is_name(word);
                clause.iter().all(|word| is_own(word) || PLAIN_NAMING.has(word) || is_among(word, "colour clue sum"))
                    && (has_one(clause, wording.names)
                        || has_one(clause, "there some") && has_one(clause, wording.marks))
            });
            is_whole && (is_list || is_of_one_kind)
        };
        longest(words, reach, is_bare)
    }

    /// An example of the rule just stated, with any numbers. It may name cells only to suppose something of them.
    fn example(&self, words: &[String]) -> Option<usize> {
        let known = &self.known[self.topic?];
        let is_supposed = has_one(words, "if would +");
        let fits = |word: &&String| {
            known.allows(word) || EXAMPLE.has(word) || is_number(word) || is_supposed && word.starts_with("named")
        };
        let reach = words.iter().take_while(fits).count();
        longest(words, reach, |clause| clause[0] == "example")
    }
}

impl Wording {
    fn is_called(&self, word: &str) -> bool {
        is_among(word, self.names) || is_among(word, self.marks)
    }
}

impl Known {
    fn allows(&self, word: &str) -> bool {
        let Wording { names, marks, says, also, .. } = self.wording;
        COMMON.has(word)
            || BREAKS.has(word)
            || [names, marks, also].into_iter().chain(*says).any(|list| is_among(word, list))
            || self.is_its_number(word)
    }

    fn is_its_number(&self, word: &str) -> bool {
        word.parse().is_ok_and(|number| self.numbers.binary_search(&number).is_ok())
    }

    /// For a clause whose words it all allows.
    fn is_stated_by(&self, clause: &[String], is_topic: bool) -> bool {
        let Wording { names, marks, says, also, .. } = self.wording;
        let has_subject = is_topic || marks.is_empty() || has_one(clause, names) || has_one(clause, marks);
        let is_said = |choices: &&str| {
            has_one(clause, choices) || choices.contains('#') && clause.iter().any(|word| self.is_its_number(word))
        };
        // Whether digits repeat is often said apart from the rest.
        // A ban on repeats must be plainly about this kind, since many kinds are drawn alike.
        let asides = if is_topic || has_one(clause, names) { "norepeat mayrepeat anyorder" } else { "mayrepeat" };
        let is_of_repeats = !marks.is_empty()
            && clause.iter().any(|word| is_among(word, asides) && is_among(word, also))
            && !says.iter().any(is_said)
            && !clause.iter().any(|word| is_number(word));
        has_subject && (says.iter().all(is_said) || is_of_repeats) && !self.is_converse(clause)
    }

    /// "All consecutive digits have a dot" says more than "All dots join consecutive digits".
    fn is_converse(&self, clause: &[String]) -> bool {
        let unmarked = clause.iter().take_while(|word| !self.wording.is_called(word));
        let mut quantified = unmarked.skip_while(|word| !is_among(word, "all each any if"));
        is_among(self.wording.names, ONE_WAY)
            && quantified.any(|word| is_among(word, "consecutive differ ratio double sum odd even"))
    }
}

/// The length of the longest clause within `reach` words that passes. A clause ends where its sentence does or breaks.
fn longest(words: &[String], reach: usize, passes: impl Fn(&[String]) -> bool) -> Option<usize> {
    let mut ends = (1..=reach).rev().filter(|&end| words.get(end).is_none_or(|next| BREAKS.has(next)));
    ends.find(|&end| passes(&words[..end]))
}

fn has_one(words: &[String], choices: &str) -> bool {
    words.iter().any(|word| is_among(word, choices))
}

/// Whether a sentence is English that says nothing about digits, cells or marks. One that sounds like an order passes
/// only if each of its words is known to be idle.
fn is_chatter(words: &[String], plain: &[String]) -> bool {
    let words = || words.iter().filter(|word| word.contains(char::is_alphanumeric));
    let is_topic = |word: &String| {
        let is_other_script = word.chars().any(|letter| letter.is_alphabetic() && letter > 'ɏ');
        TOPICS.has(word) || FOREIGN_SUBJECTS.has(word) || is_cell_name(word) || is_other_script
    };
    let is_order = |word: &String| ORDERS.has(word) || is_number(word.trim_end_matches('s')) && word.len() < 3;
    if words().chain(plain).any(is_topic) || !variants_in(&words().join(" ")).is_empty() {
        return false;
    }
    let is_idle = words().all(|word| CHATTER.has(word) || ENGLISH.has(word) || is_number(word))
        && words().any(|word| CHATTER.has(word));
    is_idle
        || words().any(|word| ENGLISH.has(word) || CHATTER.has(word) && word.len() > 3)
            && !words().chain(plain).any(is_order)
}
