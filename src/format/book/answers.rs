//! Pairs the answers of a book with its puzzles: by their printed numbers, and otherwise by their givens.

use crate::check::clashes;
use crate::format::{
    draft::Draft,
    error::Invalid,
    record::{AnswerKey, PrintedAnswer},
    vocabulary::{self, normal},
};
use crate::puzzle::{Cage, Constraint, Grid, Puzzle};
use itertools::Itertools;
use std::collections::{HashMap, VecDeque};

/// One grid of a book.
pub(super) struct Entry {
    pub draft: Draft,
    /// The number in its title.
    pub number: Option<u64>,
    /// What else in its title no other has, such as a date. It finds an answer, but shows none to be misnumbered.
    pub code: Option<u64>,
    /// The file that it is from, if that is another.
    pub source: Option<String>,
}

#[derive(Clone, Copy, PartialEq, PartialOrd)]
enum Fit {
    None,
    /// But for a misprint in one of the two.
    Near,
    Exact,
}

impl Entry {
    /// Its digits, unless they are in doubt.
    pub fn digits(&self) -> Option<&Grid> {
        self.draft.board.as_ref().ok().map(Puzzle::givens).filter(|_| self.draft.details.doubtful.is_empty())
    }

    pub fn is_full(&self) -> bool {
        self.digits().is_some_and(|digits| digits.blank_count() == 0)
    }

    fn is_nearly_full(&self) -> bool {
        self.digits().is_some_and(|digits| digits.blank_count() * 15 <= digits.clue_count())
    }

    /// An answer that has lost a digit is still one, if its title says so.
    pub fn is_answer(&self) -> bool {
        self.is_full() || self.is_nearly_full() && self.is_called_answer()
    }

    pub fn is_called_answer(&self) -> bool {
        self.draft.details.id.as_ref().is_some_and(|title| vocabulary::is_solution(&normal(title)))
    }

    /// How well an answer agrees with this puzzle's givens and cages.
    fn fit(&self, answer: &Self) -> Fit {
        let (Ok(puzzle), Some(digits)) = (&self.draft.board, answer.digits()) else { return Fit::None };
        let cages = puzzle
            .rules()
            .constraints()
            .iter()
            .filter_map(|it| if let Constraint::Cage(cage) = it { Some(cage) } else { None });
        let (givens, clues) = (puzzle.givens(), puzzle.givens().clue_count() + cages.clone().count());
        if clues == 0 || givens.geometry() != digits.geometry() {
            return Fit::None;
        }
        let is_missed = |cage: &&Cage| {
            cage.cells().iter().filter_map(|&cell| digits.get(cell)).map(u32::from).sum::<u32>() != cage.sum()
        };
        let changed =
            givens.cells().iter().zip(digits.cells()).filter(|&(&given, &digit)| given != 0 && given != digit);
        let allowed = clues / 6;
        match changed.map(drop).chain(cages.filter(is_missed).map(drop)).take(allowed + 1).count() {
            0 => Fit::Exact,
            misses if misses <= allowed => Fit::Near,
            _ => Fit::None,
        }
    }

    fn printed(&self) -> PrintedAnswer {
        PrintedAnswer {
            page: self.draft.details.medium.page().unwrap_or(1),
            source: self.source.clone(),
            wrong_title: None,
        }
    }

    pub fn place(&self) -> String {
        self.printed().to_string()
    }

    /// The record of an answer that has no puzzle. It is checked as far as it can be by itself.
    pub fn into_spare(self) -> Draft {
        let clash = self.draft.board.as_ref().ok().and_then(|grid| clashes(grid).into_iter().next());
        let fault = clash.map_or_else(String::new, |clash| format!(", and it breaks the rules: {clash}"));
        let place = if self.source.is_some() { format!(" on {}", self.place()) } else { String::new() };
        let invalid = Invalid::at("", format!("this full grid{place} is the answer to no puzzle{fault}"));
        Draft {
            board: Err(invalid.hinting("if its puzzle is in another PDF, give the two files one after the other")),
            ..self.draft
        }
    }
}

/// Whether the answers in one file are those of the puzzles in another, as a sample of them shows.
pub(super) fn belong(puzzles: &[Entry], answers: &[Entry]) -> bool {
    const SAMPLE: usize = 40;
    let sample = answers.iter().filter(|entry| entry.is_full()).take(SAMPLE.min(puzzles.len())).collect_vec();
    let has_puzzle =
        |answer: &&&Entry| puzzles.iter().any(|puzzle| !puzzle.is_full() && puzzle.fit(answer) > Fit::None);
    !sample.is_empty() && sample.iter().filter(has_puzzle).count() * 2 >= sample.len()
}

/// What a puzzle and its answer must have in common.
type Key = fn(&Entry) -> Option<u64>;

struct Pairing<'e> {
    puzzles: &'e [Entry],
    answers: &'e [Entry],
    /// For each puzzle, its answer.
    chosen: Vec<Option<usize>>,
    is_taken: Vec<bool>,
}

impl Pairing<'_> {
    /// Gives each puzzle that has no answer yet the first free one that has its key and fits well enough.
    fn pass(&mut self, key: Key, least: Fit) {
        let mut free = HashMap::<u64, VecDeque<usize>>::new();
        for (at, answer) in self.answers.iter().enumerate().filter(|&(at, _)| !self.is_taken[at]) {
            key(answer).into_iter().for_each(|key| free.entry(key).or_default().push_back(at));
        }
        for (puzzle, chosen) in self.puzzles.iter().zip(&mut self.chosen).filter(|(_, chosen)| chosen.is_none()) {
            let Some(free) = key(puzzle).and_then(|key| free.get_mut(&key)) else { continue };
            *chosen =
                free.iter().position(|&at| puzzle.fit(&self.answers[at]) >= least).and_then(|found| free.remove(found));
            chosen.iter().for_each(|&at| self.is_taken[at] = true);
        }
    }

    fn run(&mut self) {
        let (number, any): (Key, Key) = (|entry| entry.number.or(entry.code), |_| Some(0));
        // Sections may each count from 1, so a number alone decides only after the givens have had their say.
        for least in [Fit::Exact, Fit::Near, Fit::None] {
            self.pass(number, least);
        }
        self.pass(any, Fit::Exact);
        self.pass(any, Fit::Near);
        // Where there are no numbers, what is left over on both sides stands in the same order.
        let is_even =
            self.chosen.iter().filter(|it| it.is_none()).count() == self.is_taken.iter().filter(|it| !**it).count();
        if is_even && self.is_taken.contains(&true) && self.answers.iter().all(|answer| answer.number.is_none()) {
            self.pass(any, Fit::None);
        }
    }
}

/// The puzzles with their answers, and the answers that are left over.
pub(super) fn pair(entries: Vec<Entry>) -> (Vec<Draft>, Vec<Entry>) {
    // A nearly full grid is a very easy puzzle, unless it fills in another.
    let is_sparse = |entry: &&Entry| !entry.is_nearly_full();
    let fills_in = |entry: &Entry| {
        entry.digits().is_some_and(|it| it.clue_count() > 30)
            && entries.iter().filter(is_sparse).any(|it| it.fit(entry) > Fit::None)
    };
    let kinds =
        entries.iter().map(|entry| entry.is_answer() || entry.is_nearly_full() && fills_in(entry)).collect_vec();
    let (answers, puzzles): (Vec<_>, Vec<_>) = entries.into_iter().zip(kinds).partition(|(_, is_answer)| *is_answer);
    let [answers, puzzles] = [answers, puzzles].map(|all| all.into_iter().map(|(entry, _)| entry).collect_vec());
    let mut pairing = Pairing {
        puzzles: &puzzles,
        answers: &answers,
        chosen: vec![None; puzzles.len()],
        is_taken: vec![false; answers.len()],
    };
    pairing.run();
    let Pairing { chosen, is_taken, .. } = pairing;
    let has_key = is_taken.contains(&true);
    let answered = |(Entry { mut draft, number, .. }, chosen): (Entry, Option<usize>)| {
        let Some(answer) = chosen.map(|at| &answers[at]) else {
            draft.details.answer_key = has_key.then_some(AnswerKey::Missing);
            return draft;
        };
        let is_misnumbered = number.zip(answer.number).is_some_and(|(own, printed)| own != printed);
        let wrong_title = answer.draft.details.id.clone().filter(|_| is_misnumbered);
        draft.details.answer_key = Some(AnswerKey::Printed(PrintedAnswer { wrong_title, ..answer.printed() }));
        draft.details.solution = answer.digits().cloned().map(Ok);
        draft
    };
    let drafts = puzzles.into_iter().zip(chosen).map(answered).collect();
    (drafts, answers.into_iter().zip(is_taken).filter(|(_, is_taken)| !is_taken).map(|(answer, _)| answer).collect())
}
