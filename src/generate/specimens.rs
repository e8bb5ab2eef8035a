//! An endless supply of sound and awkward boards under one set of rules.

use super::corrupt::Draft;
use super::defect::Defect;
use super::dense::carved;
use super::error::GenerateError;
use super::generated::Generated;
use super::generator::Generator;
use super::houses::{Houses, are_only_rules};
use super::random::Random;
use crate::canon::disguise;
use crate::puzzle::{Grid, Puzzle, Rules};
use crate::verify::{Disagreement, Verifier};

/// A few puzzles are generated, and every board comes from one of them in a new disguise.
pub(crate) struct Specimens {
    stock: Vec<Generated>,
    /// The puzzle that boards now come from, and its solution.
    model: (Puzzle, Grid),
    houses: Houses,
    random: Random,
}

impl Specimens {
    pub fn new(rules: &Rules, seed: u64, verifier: &Verifier) -> Result<Self, GenerateError> {
        if !are_only_rules(rules) {
            return Err(GenerateError::Impossible("they can have no constraint but diagonals".to_owned()));
        }
        let is_small = rules.size() <= 9;
        let generator =
            Generator::new(seed).rules(rules.clone()).minimal(is_small).verifier(verifier.clone().threads(1));
        let stock = generator.generate(if is_small { 16 } else { 2 })?;
        let model = (stock[0].puzzle().clone(), stock[0].solution().clone());
        Ok(Self { stock, model, houses: Houses::new(rules), random: Random::new(seed, b"specimens") })
    }

    /// Goes on to another puzzle, or another disguise.
    pub fn change_model(&mut self) {
        let seed = self.seed();
        let made = &self.stock[self.random.below(self.stock.len())];
        let full = Puzzle::with_rules(made.solution().clone(), made.puzzle().rules().clone());
        let full = full.expect("a solution has its puzzle's size");
        self.model = (disguise(made.puzzle(), seed), disguise(&full, seed).givens().clone());
    }

    pub fn disguised(&mut self, puzzle: &Puzzle) -> Puzzle {
        disguise(puzzle, self.seed())
    }

    /// A puzzle with few clues; up to 9x9, with none to spare.
    pub fn hard(&self) -> Puzzle {
        self.model.0.clone()
    }

    /// A puzzle that singles solve.
    pub fn easy(&mut self) -> Puzzle {
        let full = self.model.1.cells();
        let givens = Grid::from_cells(&carved(&self.houses, full, full.len() / 2, &mut self.random));
        let puzzle = givens.and_then(|givens| Puzzle::with_rules(givens, self.model.0.rules().clone()));
        puzzle.expect("blanking cells leaves a board")
    }

    pub fn with(&mut self, defect: Defect, verifier: &Verifier) -> Result<Option<Draft>, Disagreement> {
        verifier.draft(&self.model.0, &self.model.1, Some(&self.houses), defect, &mut self.random)
    }

    fn seed(&mut self) -> u64 {
        self.random.below(u32::MAX as usize) as u64
    }
}
