//! Random boards that plain backtracking can count quickly.

use super::{empty, solve};
use crate::puzzle::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};
use crate::search::Query;
use itertools::Itertools;
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Boards(Xoshiro256PlusPlus);

impl Boards {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn shuffled(&mut self, count: usize) -> Vec<usize> {
        (0..count).sorted_by_cached_key(|_| self.0.next_u32()).collect()
    }

    /// Any mix of rules, with one solution, several or none.
    pub fn any_puzzle(&mut self, size: usize) -> Puzzle {
        let heights: Vec<usize> = (1..=size).filter(|&height| size.is_multiple_of(height)).collect();
        let height = heights[self.below(heights.len())];
        let diagonals = crate::boards::DIAGONALS.get(self.below(5)).copied().unwrap_or_default();
        let mut rules = Rules::boxes(height, size / height).unwrap().with_constraints(diagonals.to_vec()).unwrap();
        let solution = self.solution(&rules).unwrap();
        if self.below(3) == 0 {
            rules = Rules::jigsaw(&self.regions(&solution)).unwrap().with_constraints(diagonals.to_vec()).unwrap();
        }
        if self.below(2) == 0 {
            let mut cages = self.cages(&solution, size);
            cages.retain(|_| self.below(8) > 0);
            if let Some(cage) = cages.first_mut().filter(|_| self.below(6) == 0) {
                *cage = Cage::new(cage.sum() + 1, cage.cells().iter().copied());
            }
            rules = rules.with_constraints(cages.into_iter().map(Constraint::Cage)).unwrap();
        }
        if self.below(4) == 0 {
            let marks = |&digit| Digits::from_bits(self.0.next_u32()) & Digits::all(size) | Digits::only(digit);
            rules = rules
                .with_constraints([Constraint::Marks { digits: solution.cells().iter().map(marks).collect() }])
                .unwrap();
        }
        let blanks = (size * size).min(16 + 3 * size) - self.below(2 * size);
        Puzzle::with_rules(self.givens(&solution, size * size - blanks), rules).unwrap()
    }

    /// A full grid, grown from a few random digits.
    pub fn solution(&mut self, rules: &Rules) -> Option<Grid> {
        let size = rules.size();
        (0..100).find_map(|_| {
            let mut puzzle = empty(rules.clone());
            for (cell, digit) in self.shuffled(size * size).into_iter().zip(1..size as u8) {
                puzzle = puzzle.with_given(Cell::at(cell, size), digit).unwrap();
            }
            solve(&puzzle, &Query::up_to(1)).solutions[0].take()
        })
    }

    /// That many cells of a solution, and now and then a random digit.
    pub fn givens(&mut self, solution: &Grid, count: usize) -> Grid {
        let mut cells = solution.cells().to_vec();
        self.shuffled(cells.len())[count..].iter().for_each(|&cell| cells[cell] = 0);
        if self.below(4) == 0 {
            let cell = self.below(cells.len());
            cells[cell] = 1 + self.below(solution.size()) as u8;
        }
        Grid::from_cells(&cells).unwrap()
    }

    /// Rows, with equal digits traded between them.
    fn regions(&mut self, solution: &Grid) -> Vec<usize> {
        let (size, digits) = (solution.size(), solution.cells());
        let mut regions: Vec<usize> = (0..size * size).map(|cell| cell / size).collect();
        for _ in 0..size * size * size {
            let (a, b) = (self.below(size * size), self.below(size * size));
            if digits[a] == digits[b] {
                regions.swap(a, b);
            }
        }
        regions
    }

    /// Cages that cover the board, each a random walk.
    pub fn cages(&mut self, solution: &Grid, longest: usize) -> Vec<Cage> {
        let (size, digits) = (solution.size(), solution.cells());
        let mut free = vec![true; size * size];
        let mut cages = Vec::new();
        while let Some(mut cell) = free.iter().position(|&free| free) {
            let mut cells = vec![cell];
            for _ in 0..2 * longest {
                let next = (cell + [1, size, size * size - 1][self.below(3)]) % (size * size);
                if cells.len() < longest && free[next] && cells.iter().all(|&held| digits[held] != digits[next]) {
                    cells.push(next);
                    cell = next;
                }
            }
            cells.iter().for_each(|&cell| free[cell] = false);
            let sum = cells.iter().map(|&cell| u32::from(digits[cell])).sum();
            cages.push(Cage::new(sum, cells.iter().map(|&cell| Cell::at(cell, size))));
        }
        cages
    }
}
