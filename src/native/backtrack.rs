//! Plain backtracking: the first empty cell, digits in ascending order. Slow, and short enough to be read as right.

use crate::puzzle::{Cell, Grid, Puzzle};
use crate::search::{Answer, Deadline, Query};

pub(crate) fn solve(puzzle: &Puzzle, query: &Query) -> Answer {
    let size = puzzle.size();
    let cells = || (0..size * size).map(|index| Cell::at(index, size));
    let peers = cells().map(|cell| cells().filter(|&other| must_differ(puzzle, cell, other)).collect()).collect();
    let (grid, answer) = (puzzle.givens().clone(), Answer::default());
    let mut search = Search { puzzle, peers, grid, limit: query.limit, deadline: query.deadline(), answer };
    if puzzle.givens().filled().all(|(cell, digit)| search.fits(cell, digit)) {
        search.fill_from(0);
    }
    search.answer
}

fn must_differ(puzzle: &Puzzle, a: Cell, b: Cell) -> bool {
    let (rules, size) = (puzzle.rules(), puzzle.size());
    let both = |test: &dyn Fn(Cell) -> bool| test(a) && test(b);
    a != b
        && (a.row() == b.row()
            || a.column() == b.column()
            || rules.box_shape().is_some_and(|(r, c)| a.row() / r == b.row() / r && a.column() / c == b.column() / c)
            || rules.regions().is_some_and(|regions| regions[a.index(size)] == regions[b.index(size)])
            || rules.diagonals().main() && both(&|cell| cell.row() == cell.column())
            || rules.diagonals().anti() && both(&|cell| cell.row() + cell.column() == size - 1)
            || rules.cages().iter().any(|cage| both(&|cell| cage.cells().contains(&cell))))
}

struct Search<'a> {
    puzzle: &'a Puzzle,
    peers: Vec<Vec<Cell>>,
    grid: Grid,
    limit: u64,
    deadline: Deadline,
    answer: Answer,
}

impl Search<'_> {
    fn fill_from(&mut self, start: usize) {
        let size = self.puzzle.size();
        let Some(index) = (start..size * size).find(|&index| self.grid.cells()[index] == 0) else {
            return self.answer.found(|| self.grid.clone());
        };
        let cell = Cell::at(index, size);
        for digit in 1..=size as u8 {
            if self.answer.count == self.limit || self.answer.gave_up {
                break;
            }
            if self.fits(cell, digit) && self.grid.set(cell, digit).is_ok() {
                self.answer.effort += 1;
                self.answer.gave_up = self.answer.effort.is_multiple_of(1024) && self.deadline.passed();
                self.fill_from(index + 1);
            }
        }
        self.grid.set(cell, 0).expect("the cell is on the board");
    }

    fn fits(&self, cell: Cell, digit: u8) -> bool {
        let (rules, size) = (self.puzzle.rules(), self.puzzle.size());
        let value = |other: Cell| if other == cell { digit } else { self.grid.cells()[other.index(size)] };
        self.peers[cell.index(size)].iter().all(|&peer| value(peer) != digit)
            && rules.marks().is_none_or(|marks| marks[cell.index(size)].contains(digit))
            && rules.cages().iter().filter(|cage| cage.cells().contains(&cell)).all(|cage| {
                let sum: u32 = cage.cells().iter().map(|&other| u32::from(value(other))).sum();
                if cage.cells().iter().any(|&other| value(other) == 0) { sum < cage.sum() } else { sum == cage.sum() }
            })
    }
}
