//! Where to guess: in a cell, or among the places of a digit in a house.
//!
//! A choice gains *weight* from each contradiction that it has a part in. A candidate has a *residue*: an estimate of
//! the share of the search that is left after guessing it, from how much its earlier guesses struck. The guess goes to
//! a choice with much weight and little residue in all its options together. Until there is a contradiction, this is
//! Crook's own rule of a smallest markup.
//!
//! Sums under plain rules are the exception: they strike little until they are nearly filled, so residues mislead.
//! Where they cause many of the contradictions, the guess goes by weight and number of options alone.

use super::bits::{at_most_one, bits};
use super::board::{Contradiction, MADE};
use super::layout::{Candidate, Layout};
use super::propagators::{Kind, Propagator};

/// The blame for each cell of a house that failed.
const HOUSE_BLAME: f32 = 0.25;
/// The blame that the cells of a propagator share, though none takes more than 1. Each cell of a sum takes 1.
const PROPAGATOR_BLAME: f32 = 3.0;
/// Sums rule the search when they cause one in this many contradictions.
const CONTRADICTIONS_PER_FAILED_SUM: u64 = 4;
/// Where they do, this is the blame for a guess that fails at once. Elsewhere it is 1.
const GUESS_BLAME_UNDER_SUMS: f32 = 0.25;
/// Each contradiction weighs this much more than the one before, so that old ones fade.
const GROWTH: f32 = 1.002;
/// Weights are scaled down by this much before they can overflow.
const CEILING: f32 = 1e12;

/// Under general rules a propagator often spans much of the board, so the guess takes more of the blame.
const GENERAL_PROPAGATOR_BLAME: f32 = 1.0;
const GENERAL_GUESS_BLAME: f32 = 2.0;
/// There each propagator also starts as if it had failed so many times.
const FIRST_WEIGHT: f32 = 3.0;
/// The first weight of a region's label. Guessing its borders says more, and the labels then follow.
const LABEL_WEIGHT: f32 = 0.001;

/// The residue of a candidate that was never guessed. It is low, so that each gets a try.
const UNTRIED_RESIDUE: f32 = 0.2;
/// The residue of a guess that fails at once.
const LEAST_RESIDUE: f32 = 0.02;
/// How far a residue moves towards what the latest guess showed.
const LEARNING_RATE: f32 = 0.2;
/// A guess that strikes this many candidates for each digit of the board leaves a residue of 1/e.
const STRIKES_PER_DIGIT: f32 = 6.7;
/// Residues are only added up for choices that have this share of the best weight per option so far.
const SHORTLIST: f32 = 0.3;

pub(super) struct Guesser<'a> {
    layout: &'a Layout,
    weights: Vec<f32>,
    /// What the next contradiction weighs.
    penalty: f32,
    pub contradictions: u64,
    /// The rules are not plain, and have propagators.
    pub is_general: bool,
    failed_sums: u64,
    /// For each cell and digit in turn. Empty until the first contradiction, since easy puzzles need none.
    residues: Vec<f32>,
    /// For each cell, the digits to try before the others. Empty if all are alike.
    pub favoured: Vec<u32>,
}

impl<'a> Guesser<'a> {
    pub fn new(layout: &'a Layout) -> Self {
        let weights = vec![1.0; layout.choice_count()];
        Self {
            layout,
            weights,
            penalty: 1.0,
            contradictions: 0,
            is_general: false,
            failed_sums: 0,
            residues: Vec::new(),
            favoured: Vec::new(),
        }
    }

    /// Starts with the cells that many rules speak of. General rules often leave most of a board nearly free.
    pub fn seed(&mut self, propagators: &[Propagator]) {
        self.is_general = !propagators.is_empty();
        for Propagator { cells, .. } in propagators {
            self.charge(cells.iter().copied(), FIRST_WEIGHT * (PROPAGATOR_BLAME / cells.len() as f32).min(1.0));
        }
        for Propagator { cells, kind } in propagators {
            if let Kind::Chaos(chaos) = kind {
                cells[chaos.labels()].iter().for_each(|&label| self.weights[label] = LABEL_WEIGHT);
            }
        }
    }

    /// False for a label that no contradiction has pointed to.
    pub fn is_worth_trying(&self, cell: usize) -> bool {
        self.weights[cell] > LABEL_WEIGHT
    }

    /// The next guess, given the options of each choice; `None` when all are made.
    pub fn choose(&self, options: &[u32]) -> Option<Candidate> {
        let choice = if self.residues.is_empty() || self.sums_rule() {
            self.by_options(options)
        } else {
            self.by_residues(options)
        }?;
        let candidates = || bits(options[choice]).map(|option| self.layout.candidate(choice, option));
        let is_favoured = |&Candidate { cell, digit }: &Candidate| {
            self.favoured.get(cell).is_none_or(|digits| digits >> digit & 1 != 0)
        };
        candidates().find(is_favoured).or_else(|| candidates().next())
    }

    fn sums_rule(&self) -> bool {
        !self.is_general && self.failed_sums * CONTRADICTIONS_PER_FAILED_SUM > self.contradictions
    }

    fn by_options(&self, options: &[u32]) -> Option<usize> {
        // While all weights are equal, nothing beats the first choice with two options.
        let is_pair = |&options: &u32| options & MADE == 0 && at_most_one(options & options.wrapping_sub(1));
        if self.contradictions == 0
            && !self.is_general
            && let Some(choice) = options.iter().position(is_pair)
        {
            return Some(choice);
        }
        let (mut best, mut best_score) = (None, 0.0);
        for (choice, (&options, &weight)) in options.iter().zip(&self.weights).enumerate() {
            // An open choice has at least two options, so most are ruled out without counting theirs.
            if weight > 2.0 * best_score && options & MADE == 0 {
                let score = weight / options.count_ones() as f32;
                if score > best_score {
                    (best, best_score) = (Some(choice), score);
                }
            }
        }
        best
    }

    fn by_residues(&self, options: &[u32]) -> Option<usize> {
        let (mut best, mut best_score, mut bar) = (None, 0.0, 0.0f32);
        for (choice, (&options, &weight)) in options.iter().zip(&self.weights).enumerate() {
            if weight <= 2.0 * bar || options & MADE != 0 {
                continue;
            }
            let weight_per_option = weight / options.count_ones() as f32;
            if weight_per_option >= bar {
                bar = bar.max(SHORTLIST * weight_per_option);
                let candidates = bits(options).map(|option| self.layout.candidate(choice, option));
                let residue: f32 = candidates.map(|candidate| self.residues[self.index(candidate)]).sum();
                let score = weight / (residue * residue);
                if score > best_score {
                    (best, best_score) = (Some(choice), score);
                }
            }
        }
        best
    }

    fn index(&self, Candidate { cell, digit }: Candidate) -> usize {
        cell * self.layout.size + digit
    }

    /// For a guess that struck so many candidates, and met no contradiction.
    pub fn credit_guess(&mut self, guess: Candidate, struck: u32) {
        if !self.residues.is_empty() {
            let residue = (-(struck as f32) / (STRIKES_PER_DIGIT * self.layout.size as f32)).exp();
            self.learn(guess, residue.max(LEAST_RESIDUE));
        }
    }

    /// For a guess that led straight to a contradiction.
    pub fn blame_guess(&mut self, guess: Candidate) {
        let usual = if self.is_general { GENERAL_GUESS_BLAME } else { 1.0 };
        self.charge(self.layout.choices(guess), if self.sums_rule() { GUESS_BLAME_UNDER_SUMS } else { usual });
        self.residues.resize(self.layout.cell_count * self.layout.size, UNTRIED_RESIDUE);
        self.learn(guess, LEAST_RESIDUE);
    }

    fn learn(&mut self, guess: Candidate, residue: f32) {
        let index = self.index(guess);
        self.residues[index] += LEARNING_RATE * (residue - self.residues[index]);
    }

    pub fn blame(&mut self, contradiction: Contradiction, propagators: &[Propagator], culprits: &[usize]) {
        let layout = self.layout;
        match contradiction {
            Contradiction::Choice(choice) => self.charge([choice], 1.0),
            Contradiction::House(house) => {
                self.charge(layout.cells(house).iter().map(|&cell| cell.into()), HOUSE_BLAME)
            }
            Contradiction::Relation(a, b) => self.charge([a, b], 1.0),
            Contradiction::Propagator(index) if !culprits.is_empty() => {
                let cells = culprits.iter().map(|&place| propagators[index].cells[place]);
                self.charge(cells, (PROPAGATOR_BLAME / culprits.len() as f32).min(1.0));
            }
            Contradiction::Propagator(index) => {
                let Propagator { cells, kind } = &propagators[index];
                let is_sum = matches!(kind, Kind::Sum(_));
                self.failed_sums += u64::from(is_sum);
                let shared = if self.is_general { GENERAL_PROPAGATOR_BLAME } else { PROPAGATOR_BLAME };
                let blame = if is_sum { 1.0 } else { (shared / cells.len() as f32).min(1.0) };
                self.charge(cells.iter().copied(), blame);
            }
        }
        self.contradictions += 1;
        self.penalty *= GROWTH;
        if self.penalty > CEILING {
            self.penalty /= CEILING;
            // A weight of zero would pass for a choice that is made.
            self.weights.iter_mut().for_each(|weight| *weight = (*weight / CEILING).max(1.0 / CEILING));
        }
    }

    fn charge(&mut self, choices: impl IntoIterator<Item = usize>, blame: f32) {
        choices.into_iter().for_each(|choice| self.weights[choice] += blame * self.penalty);
    }
}
