//! The method of last resort: try every way to fill a constraint's cells, and ask the checker about each.

use super::bench::{Bench, Patience};
use crate::check::constraint::obeys;
use crate::logic::bits::{bits, count};
use crate::puzzle::{Cell, Constraint, Grid};

pub struct Trial {
    pub constraint: Constraint,
    /// The cells that decide whether it is obeyed, each once, with their places in the clue.
    pub cells: Vec<(Cell, usize)>,
    /// For each of the cells, the earlier ones that it sees.
    pub seen: Vec<Vec<usize>>,
}

impl Trial {
    /// Whether it may be obeyed. With too many ways, or too little time, nothing is ruled out.
    pub fn narrow(&self, masks: &mut [u32], bench: &mut Bench) -> bool {
        let ways = self.cells.iter().fold(1_usize, |ways, &(_, place)| ways.saturating_mul(count(masks[place])));
        if ways > bench.patience as usize {
            return true;
        }
        bench.is_intricate |= ways > Patience::Little as usize;
        let grid = Grid::blank(&bench.rules.geometry());
        let mut search =
            Search { trial: self, masks, bench, grid, chosen: Vec::new(), used: vec![0; self.cells.len()] };
        if search.extend().is_none() {
            return true;
        }
        let used = search.used;
        self.cells.iter().zip(&used).for_each(|(&(_, place), &used)| masks[place] = used);
        !used.contains(&0)
    }
}

struct Search<'a> {
    trial: &'a Trial,
    masks: &'a [u32],
    bench: &'a mut Bench,
    grid: Grid,
    /// The digits of the first cells.
    chosen: Vec<usize>,
    /// For each cell, its digits in the ways found so far.
    used: Vec<u32>,
}

impl Search<'_> {
    /// Tries every way to go on; `None` when time runs out.
    fn extend(&mut self) -> Option<()> {
        let Some(&(cell, place)) = self.trial.cells.get(self.chosen.len()) else { return self.judge() };
        let seen = self.trial.seen[self.chosen.len()].iter().map(|&earlier| self.chosen[earlier]);
        self.bench.work += 4;
        for digit in bits(seen.fold(self.masks[place], |free, digit| free & !(1 << digit))) {
            self.grid.put(cell, Some(digit as u8 + 1)).ok()?;
            self.chosen.push(digit);
            self.extend()?;
            self.chosen.pop();
        }
        Some(())
    }

    fn judge(&mut self) -> Option<()> {
        if self.used.iter().zip(&self.chosen).all(|(used, digit)| used >> digit & 1 != 0) {
            return Some(());
        }
        if obeys(&self.trial.constraint, &self.bench.rules, &self.grid) {
            self.used.iter_mut().zip(&self.chosen).for_each(|(used, digit)| *used |= 1 << digit);
        }
        self.bench.work += 30 * self.chosen.len() as u64;
        // One test of a long line can take milliseconds.
        (!self.bench.deadline.passed()).then_some(())
    }
}
