//! Random puzzles under every mix of rules, hard enough to need more than singles.

use ninefold::{Cage, Cell, Constraint, Digits, Engine, Grid, Puzzle, Rules, Verdict, Verifier};
use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

pub struct Dice(Xoshiro256PlusPlus);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Xoshiro256PlusPlus::seed_from_u64(seed))
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn shuffled(&mut self, size: usize) -> Vec<Cell> {
        let mut cells: Vec<Cell> = (0..size * size).map(|index| cell(index, size)).collect();
        (1..cells.len()).for_each(|last| cells.swap(last, self.below(last + 1)));
        cells
    }
}

fn cell(index: usize, size: usize) -> Cell {
    Cell::new((index / size) as u8, (index % size) as u8)
}

fn verdict(puzzle: &Puzzle) -> Verdict {
    Verifier::new().engines([Engine::Native]).verify(puzzle).unwrap().into_verdict()
}

/// A puzzle with one solution, from which no given can go.
pub fn minimal(dice: &mut Dice) -> Puzzle {
    let (rows, columns) = [(2, 2), (2, 3), (3, 2), (2, 4), (3, 3), (3, 3), (3, 3), (3, 3)][dice.below(8)];
    let diagonals = crate::boards::DIAGONALS.get(dice.below(9)).copied().unwrap_or_default();
    let mut rules = Rules::boxes(rows, columns).unwrap().with_constraints(diagonals.to_vec()).unwrap();
    let solution = solution(dice, &rules);
    if dice.below(4) == 0 {
        rules = regions(dice, &solution, (rows, columns)).with_constraints(diagonals.to_vec()).unwrap();
    }
    if dice.below(4) == 0 {
        rules = rules.with_constraints(cages(dice, &solution).into_iter().map(Constraint::Cage)).unwrap();
    }
    if dice.below(4) == 0 {
        let all = Digits::all(rules.size());
        let mark = |&digit: &u8| (all - Digits::only(dice.below(3 * all.len()) as u8)) | Digits::only(digit);
        rules = rules
            .with_constraints([Constraint::Marks { digits: solution.cells().iter().map(mark).collect() }])
            .unwrap();
    }
    let full = Puzzle::with_rules(solution, rules).unwrap();
    dice.shuffled(full.size()).into_iter().fold(full, |puzzle, cell| {
        let fewer = puzzle.with_given(cell, 0).unwrap();
        if matches!(verdict(&fewer), Verdict::Unique(_)) { fewer } else { puzzle }
    })
}

fn solution(dice: &mut Dice, rules: &Rules) -> Grid {
    let size = rules.size();
    loop {
        let mut givens = Grid::from_cells(&vec![0; size * size]).unwrap();
        (1..=size as u8).zip(dice.shuffled(size)).for_each(|(digit, cell)| givens.set(cell, digit).unwrap());
        if let Verdict::Unique(grid) | Verdict::Multiple(grid, _) =
            verdict(&Puzzle::with_rules(givens, rules.clone()).unwrap())
        {
            return grid;
        }
    }
}

/// The boxes, after some cells with equal digits have changed regions.
fn regions(dice: &mut Dice, solution: &Grid, (rows, columns): (usize, usize)) -> Rules {
    let (size, digits) = (solution.size(), solution.cells());
    let mut labels: Vec<usize> = (0..size * size).map(|at| at / size / rows * rows + at % size / columns).collect();
    for _ in 0..size * 3 {
        let (first, second) = (dice.below(digits.len()), dice.below(digits.len()));
        if digits[first] == digits[second] {
            labels.swap(first, second);
        }
    }
    Rules::jigsaw(&labels).unwrap()
}

/// Short runs along rows and columns, over some or most of the board.
fn cages(dice: &mut Dice, solution: &Grid) -> Vec<Cage> {
    let (size, mut taken) = (solution.size(), Vec::new());
    let starts = dice.shuffled(size).into_iter().take(1 + dice.below(size * size));
    let mut cage = |start: Cell| {
        let down = dice.below(2);
        let run = (0..2 + dice.below(3)).map(|step| (start.row() + step * down, start.column() + step * (1 - down)));
        let run = run.map(|(row, column)| Cell::new(row as u8, column as u8));
        let cells: Vec<Cell> = run.take_while(|cell| solution.get(*cell).is_some() && !taken.contains(cell)).collect();
        taken.extend(&cells);
        let sum = cells.iter().filter_map(|&cell| solution.get(cell)).map(u32::from).sum();
        (!cells.is_empty()).then(|| Cage::new(sum, cells))
    };
    starts.filter_map(&mut cage).collect()
}
