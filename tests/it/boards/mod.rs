//! Boards from arbitrary bytes, for the property tests and the fuzz targets.

mod draw;
mod general;
mod general_kinds;
mod kinds;
mod sudoku;

#[allow(unused_imports)] // Each program that shares these boards uses only some.
pub use {
    general::{BOARDS, general_board, general_board_with},
    general_kinds::GENERAL_KINDS,
    kinds::KINDS,
};

use arbitrary::{Result, Unstructured};
use ninefold::{Cage, Cell, Constraint, Digits, Grid, Puzzle, Rules};
use sudoku::solved;

/// Both long diagonals, and each alone.
pub const DIAGONALS: [&[Constraint]; 3] = [
    &[Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}],
    &[Constraint::MainDiagonal {}],
    &[Constraint::AntiDiagonal {}],
];

/// Box shapes. A single row stands for a size without boxes, which gets regions.
const SHAPES: [(usize, usize); 10] = [(3, 3), (3, 3), (3, 3), (2, 2), (2, 2), (2, 3), (3, 2), (2, 4), (1, 5), (1, 7)];

/// A board up to 9x9, perhaps with regions, diagonals, cages and marks.
/// It is cut from a solved grid and then sometimes spoiled, so every verdict is common.
pub fn board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    let (rows, columns) = *bytes.choose(&SHAPES)?;
    let solution = solved(bytes, rows, columns)?;
    let mut rules = Rules::boxes(rows, columns).unwrap();
    if rows == 1 || bytes.ratio(1, 2)? {
        rules = variant(bytes, rules, &solution)?;
    }
    Ok(Puzzle::with_rules(givens(bytes, &solution)?, rules).unwrap())
}

/// A board up to 9x9, with boxes, regions or neither, and with several constraints of any kinds.
pub fn variant_board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    let shape = *bytes.choose(&SHAPES[2..])?;
    let count = bytes.int_in_range(1..=6)?;
    let kinds = (0..count).map(|_| bytes.choose(&KINDS).copied()).collect::<Result<Vec<_>>>()?;
    board_with(bytes, shape, &kinds)
}

/// A board with a constraint for each of those kinds that has a meaning on it. It is cut from a solved grid with boxes
/// of that shape, which it mostly keeps.
pub fn board_with(bytes: &mut Unstructured<'_>, (rows, columns): (usize, usize), kinds: &[&str]) -> Result<Puzzle> {
    let solution = solved(bytes, rows, columns)?;
    let givens = givens(bytes, &solution)?;
    let mut rules = match bytes.int_in_range(0..=7)? {
        6 => Rules::latin(rows * columns).unwrap(),
        7 => jigsaw(bytes, (rows, columns), &solution)?,
        _ if rows == 1 => jigsaw(bytes, (rows, columns), &solution)?,
        _ => Rules::boxes(rows, columns).unwrap(),
    };
    for kind in kinds {
        rules = kinds::with_kind(bytes, rules, kind, &Grid::from_cells(&solution).unwrap())?;
    }
    Ok(Puzzle::with_rules(givens, rules).unwrap())
}

/// As [`board`], but always a classic 9x9.
pub fn classic_board(bytes: &mut Unstructured<'_>) -> Result<Puzzle> {
    let solution = solved(bytes, 3, 3)?;
    Ok(Puzzle::new(givens(bytes, &solution)?).unwrap())
}

fn givens(bytes: &mut Unstructured<'_>, solution: &[u8]) -> Result<Grid> {
    let share = *bytes.choose(&[100, 0, 40, 70, 85, 100, 115, 130, 160, 256])?;
    let mut cells = solution.to_vec();
    for cell in &mut cells {
        *cell *= u8::from(u32::from(bytes.arbitrary::<u8>()?) < share);
    }
    for _ in 0..*bytes.choose(&[0, 0, 0, 0, 1, 1, 3])? {
        cells[bytes.choose_index(solution.len())?] = *bytes.choose(solution)?;
    }
    Ok(Grid::from_cells(&cells).unwrap())
}

fn variant(bytes: &mut Unstructured<'_>, mut rules: Rules, solution: &[u8]) -> Result<Rules> {
    let (size, (rows, columns)) = (rules.size(), rules.box_shape().unwrap());
    if rows == 1 || bytes.ratio(1, 3)? {
        rules = jigsaw(bytes, (rows, columns), solution)?;
    }
    if bytes.ratio(1, 4)? {
        rules = rules.with_constraints(bytes.choose(&DIAGONALS)?.to_vec()).unwrap();
    }
    if bytes.ratio(1, 2)? {
        rules = rules.with_constraints(cages(bytes, solution, size)?.into_iter().map(Constraint::Cage)).unwrap();
    }
    if bytes.ratio(1, 3)? {
        let mut marks = Vec::new();
        for &digit in solution {
            let bits: u16 = bytes.arbitrary()?;
            let is_marked = |&other: &u8| bits >> other & 1 != 0 || other == digit && bits >> 10 != 63;
            marks.push((1..=size as u8).filter(is_marked).collect::<Digits>());
        }
        rules = rules.with_constraints([Constraint::Marks { digits: Vec::from_iter(marks) }]).unwrap();
    }
    Ok(rules)
}

fn jigsaw(bytes: &mut Unstructured<'_>, (rows, columns): (usize, usize), solution: &[u8]) -> Result<Rules> {
    let size = rows * columns;
    let mut regions: Vec<usize> = (0..size * size).map(|at| at / size / rows * rows + at % size / columns).collect();
    for _ in 0..size {
        // Two cells with the same digit can trade regions and leave the solution one.
        let cell = bytes.choose_index(solution.len())?;
        let twins: Vec<usize> = (0..solution.len()).filter(|&twin| solution[twin] == solution[cell]).collect();
        regions.swap(cell, *bytes.choose(&twins)?);
    }
    Ok(Rules::jigsaw(&regions).unwrap())
}

fn cages(bytes: &mut Unstructured<'_>, solution: &[u8], size: usize) -> Result<Vec<Cage>> {
    let (mut cages, mut start) = (Vec::new(), 0);
    while start < solution.len() {
        let cells = start..solution.len().min(start + bytes.int_in_range(1..=size.min(5))?);
        start = cells.end + bytes.choose_index(3)?;
        let error = u32::from(bytes.arbitrary::<u8>()? == 255);
        let sum = solution[cells.clone()].iter().map(|&digit| u32::from(digit)).sum::<u32>() + error;
        cages.push(Cage::new(sum, cells.map(|at| Cell::new((at / size) as u8, (at % size) as u8))));
    }
    Ok(cages)
}
