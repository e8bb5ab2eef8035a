//! A puzzle in the making.

use crate::puzzle::{Cell, Constraint, Grid, Puzzle, Rules};

#[derive(Clone)]
pub struct Sketch {
    pub rules: Rules,
    pub solution: Vec<u8>,
    /// The solution's digit in each cell that is given, and 0 in the others.
    givens: Vec<u8>,
}

impl Sketch {
    /// With no givens.
    pub fn new(rules: Rules, solution: Vec<u8>) -> Self {
        Self { rules, givens: vec![0; solution.len()], solution }
    }

    /// The same digits under the rules of `board` and these clues.
    pub fn with_clues(&self, board: &Rules, clues: Vec<Constraint>) -> Self {
        Self {
            rules: board.clone().with_constraints(clues).expect("the clues were drawn on this board"),
            ..self.clone()
        }
    }

    pub fn give(&mut self, cells: &[usize]) {
        cells.iter().for_each(|&cell| self.givens[cell] = self.solution[cell]);
    }

    pub fn without(&self, cells: &[usize]) -> Self {
        let mut sketch = self.clone();
        cells.iter().for_each(|&cell| sketch.givens[cell] = 0);
        sketch
    }

    pub fn given_cells(&self) -> impl Iterator<Item = usize> {
        (0..self.givens.len()).filter(|&cell| self.givens[cell] != 0)
    }

    pub fn given_count(&self) -> usize {
        self.given_cells().count()
    }

    pub fn cells_on_lines(&self) -> Vec<Cell> {
        let is_line = |clue: &&Constraint| matches!(clue, Constraint::Thermo { .. } | Constraint::Arrow { .. });
        self.rules.constraints().iter().filter(is_line).flat_map(Constraint::cells).collect()
    }

    pub fn puzzle(&self) -> Puzzle {
        let givens = Grid::from_ordinals(&self.rules.geometry(), &self.givens);
        Puzzle::with_rules(givens, self.rules.clone()).expect("a sketch is a board of its rules")
    }
}
