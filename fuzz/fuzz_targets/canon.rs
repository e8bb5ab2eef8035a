//! Any 9x9, clashing or not, shares its canonical form with its disguises, and no disguise is less.
#![no_main]

use libfuzzer_sys::fuzz_target;
use ninefold::internal::disguise;
use ninefold::{Grid, Puzzle, canonical};

fuzz_target!(|data: &[u8]| {
    // About a quarter of the cells get a digit. Fuller grids have more ties, and take far longer.
    let cells: [u8; 81] =
        std::array::from_fn(|at| data.get(at).map_or(0, |byte| if byte % 32 > 9 { 0 } else { byte % 32 }));
    let seed = data.iter().skip(81).fold(0, |seed, &byte| seed << 8 | u64::from(byte));
    let puzzle = Puzzle::new(Grid::from_cells(&cells).unwrap()).unwrap();
    let (form, copy) = (canonical(&puzzle), disguise(&puzzle, seed));
    assert_eq!(canonical(&copy), form);
    assert!(form.givens().cells() <= copy.givens().cells());
    assert_eq!(form.givens().clue_count(), puzzle.givens().clue_count());
});
