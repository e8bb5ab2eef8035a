//! Text that fails to be a board.

use super::defect::Defect;
use super::dense::telling_cell;
use super::random::Random;
use crate::puzzle::{Puzzle, symbol};

/// A mark that Sudoku files do not use for a digit, a blank or a separator.
const BAD_SYMBOL: char = '@';
/// Of two, three and four bytes in UTF-8. The last is two units of UTF-16.
const NOT_ASCII: [char; 3] = ['é', '€', '🙂'];

/// The puzzle's line with a defect whose verdict is `invalid`.
pub(super) fn mistype(puzzle: &Puzzle, defect: Defect, random: &mut Random) -> String {
    let mut symbols: Vec<char> = puzzle.to_string().chars().collect();
    let (cells, geometry) = (symbols.len(), puzzle.geometry());
    let at = random.below(cells);
    match defect {
        Defect::TooShort => _ = symbols.remove(at),
        Defect::TooLong => symbols.insert(at, symbols[at]),
        Defect::CutShort => symbols.truncate(cells - [1, geometry.grid_shape().1][random.below(2)]),
        Defect::TrailingCell => symbols.push(symbols[at]),
        Defect::DigitTooLarge => symbols[telling_cell(cells, random)] = symbol(geometry.highest() + 1).into(),
        Defect::NonAscii => symbols[telling_cell(cells, random)] = NOT_ASCII[random.below(NOT_ASCII.len())],
        Defect::EmptyLine => symbols.clear(),
        _ => symbols[at] = BAD_SYMBOL,
    }
    symbols.into_iter().collect()
}
