//! Arbitrary boards and rules, malformed and contradictory ones included, through every engine.

#![no_main]

use arbitrary::{Result, Unstructured};
use libfuzzer_sys::fuzz_target;
use ninefold::internal::SimdLevel;
use ninefold::{Cage, Cell, Constraint, Digits, Encoding, Engine, Grid, Puzzle, Rules, Verdict, Verifier, clashes};
use ninefold_fuzz::{TIMEOUT, any_board};

fuzz_target!(|data: &[u8]| {
    let _ = check(&mut Unstructured::new(data));
});

fn check(bytes: &mut Unstructured<'_>) -> Result<()> {
    let encoding = if bytes.ratio(1, 16)? { Encoding::Full } else { Encoding::Residual };
    let (simd, limit) = (*bytes.choose(&SimdLevel::available())?, bytes.int_in_range(1..=6)?);
    let puzzle = if bytes.ratio(1, 8)? { unchecked_board(bytes)? } else { Some(any_board(bytes)?) };
    let Some(puzzle) = puzzle else { return Ok(()) };

    let geometry = puzzle.geometry();
    let is_dense = geometry.digits().count() <= 6 || puzzle.givens().clue_count() * 3 > geometry.cell_count();
    let engines = Engine::SOLVERS.iter().copied().filter(|&engine| is_dense || engine != Engine::Backtrack);
    let verifier = Verifier::new().engines(engines).encoding(encoding).simd(simd).timeout(TIMEOUT);
    let outcome = verifier.verify(&puzzle).unwrap_or_else(|disagreement| panic!("{disagreement}"));
    assert!(clashes(&puzzle).is_empty() || *outcome.verdict() == Verdict::Unsolvable);
    verifier.count(&puzzle, limit).unwrap_or_else(|disagreement| panic!("{disagreement}"));
    Ok(())
}

/// Cells and rules straight from the bytes. Most are refused, which must not panic.
fn unchecked_board(bytes: &mut Unstructured<'_>) -> Result<Option<Puzzle>> {
    let (rows, columns): (usize, usize) = (bytes.int_in_range(0..=3)?, bytes.int_in_range(0..=4)?);
    let size = rows * columns;
    let mut rules = Rules::boxes(rows, columns);
    if bytes.ratio(1, 4)? {
        rules = Rules::jigsaw(bytes.bytes(size * size)?);
    }
    if bytes.ratio(1, 3)? {
        let cages: Vec<(u32, Vec<(u8, u8)>)> = bytes.arbitrary()?;
        let cell = |(row, column): (u8, u8)| Cell::new(row % 13, column % 13);
        let cages = cages.into_iter().map(|(sum, cells)| Cage::new(sum, cells.into_iter().map(cell)));
        rules = rules.and_then(|rules| rules.with_constraints(cages.into_iter().map(Constraint::Cage)));
    }
    if bytes.ratio(1, 8)? {
        let marks: Vec<Vec<u8>> = bytes.arbitrary()?;
        rules = rules.and_then(|rules| {
            rules.with_constraints([Constraint::Marks { digits: marks.into_iter().map(Digits::from_iter).collect() }])
        });
    }
    if bytes.ratio(1, 2)? {
        // Drawn for a board of another shape, so often malformed on this one.
        let constraints = any_board(bytes)?.rules().constraints().to_vec();
        rules = rules.and_then(|rules| rules.with_constraints(constraints));
    }
    let mut cells = vec![0; size * size + usize::from(bytes.ratio(1, 32)?)];
    bytes.fill_buffer(&mut cells)?;
    cells.iter_mut().filter(|cell| **cell > 15).for_each(|cell| *cell = 0);
    Ok(Grid::from_cells(&cells).and_then(|givens| Puzzle::with_rules(givens, rules?)).ok())
}
