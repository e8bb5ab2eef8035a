//! Pencil marks: the candidates of every cell.

use super::{
    cells::{is_numeral, size_of},
    error::{Invalid, quoted},
};
use crate::{
    check::units::units,
    puzzle::{Cell, Digits, Grid, Puzzle},
};

/// What a cell with no candidate left is written as. A dot or a dash would read as a blank.
pub(super) const NO_MARKS: &str = "none";

#[derive(Clone, Copy)]
enum Mark {
    /// `5.` or `g5`.
    Given(u8),
    /// `u5`, `+5` or `v5`.
    Placed(u8),
    Candidates(Digits),
}

fn digit(symbol: u8) -> Option<u8> {
    match symbol {
        b'1'..=b'9' => Some(symbol - b'0'),
        b'A'..=b'P' => Some(symbol - b'A' + 10),
        _ => None,
    }
}

fn mark(cell: &str, size: usize) -> Option<Mark> {
    let digit = |symbol: u8| digit(symbol).filter(|&digit| usize::from(digit) <= size);
    let listed = |symbols: &[u8]| {
        let digits: Digits = symbols.iter().map(|&symbol| digit(symbol)).collect::<Option<_>>()?;
        (digits.len() == symbols.len() && !digits.is_empty()).then_some(Mark::Candidates(digits))
    };
    match cell.as_bytes() {
        _ if cell == NO_MARKS => Some(Mark::Candidates(Digits::NONE)),
        [symbol, b'.'] | [b'g', symbol] => digit(*symbol).map(Mark::Given),
        [b'u' | b'+' | b'v', symbol] => digit(*symbol).map(Mark::Placed),
        // Each digit in its own place, and a blank where it is ruled out.
        places if places.len() == size && places.iter().any(|place| b".0".contains(place)) => {
            let kept = (1..).zip(places).filter(|(_, place)| !b".0".contains(place));
            let digits = kept.map(|(own, &place)| (digit(place) == Some(own)).then_some(own));
            digits.collect::<Option<_>>().map(Mark::Candidates)
        }
        // Some programs flag the candidates that a solving step uses.
        [b'c' | b'*', symbols @ ..] | [symbols @ .., b'*'] | symbols => listed(symbols),
    }
}

/// Whether the words can be one row of a pencil-mark grid, and are not a puzzle's rows side by side.
pub(super) fn is_row(words: &[&str]) -> bool {
    let size = words.len();
    let is_list = |word: &&str| word.as_bytes().is_sorted() || *word == NO_MARKS;
    let full_rows = words.iter().all(|word| word.len() == size) && !words.iter().all(is_list);
    let marks = words.iter().filter(|word| mark(word, size).is_some()).count();
    size_of(size * size).is_some() && !full_rows && marks + 1 >= size
}

/// Whether the cells are candidates rather than values. In a large grid `12` alone is a value.
pub(super) fn are_marks(cells: &[&str], forced: bool) -> bool {
    let Some(size) = size_of(cells.len()) else { return false };
    let is_list = |cell: &&&str| {
        let value = size > 9 && cell.len() == 2 && cell.bytes().all(|byte| byte.is_ascii_digit());
        cell.len() > 1 && !value && mark(cell, size).is_some_and(|mark| !matches!(mark, Mark::Placed(_)))
    };
    let lists = cells.iter().filter(is_list).count();
    if lists == 0 && !forced {
        return false;
    }
    // Blanks tell a grid with a mistyped cell from a grid of marks.
    let strangers = cells.iter().filter(|cell| mark(cell, size).is_none()).count();
    strangers == 0 || lists > strangers.max(size)
}

/// Whether every cell is a mark and some are lists. Numbered cages are not, since they include a 10.
pub(super) fn are_only_marks(cells: &[&str]) -> bool {
    are_marks(cells, false) && cells.iter().all(|cell| mark(cell, cells.len().isqrt()).is_some())
}

/// The cells of a line of 729 characters, nine for each cell.
pub(super) fn places(word: &str) -> Option<Vec<&str>> {
    let cells = || (0..81).map(|index| &word[9 * index..][..9]).collect();
    (word.len() == 729 && word.is_ascii() && word.chars().filter(|&c| is_numeral(c)).count() > 700).then(cells)
}

/// The cells of a line in which each starts with `g` (given), `v` (placed) or `c` (candidates).
pub(super) fn tagged(word: &str) -> Option<Vec<&str>> {
    const TAGS: [char; 3] = ['g', 'v', 'c'];
    if !word.starts_with(TAGS) || !word.chars().all(|c| c.is_ascii_digit() || TAGS.contains(&c)) {
        return None;
    }
    let starts: Vec<usize> = word.match_indices(TAGS).map(|(at, _)| at).chain([word.len()]).collect();
    (starts.len() > 40).then(|| starts.windows(2).map(|pair| &word[pair[0]..pair[1]]).collect())
}

/// What a square of marks states.
pub(super) struct Marked {
    pub givens: Grid,
    pub allowed: Vec<Digits>,
    /// Whether a player has placed digits.
    pub is_game: bool,
}

pub(super) fn read(cells: &[&str], whole: &str, resume: bool) -> Result<Marked, Invalid> {
    let size = cells.len().isqrt();
    let read = |(index, cell): (usize, &&str)| {
        mark(cell, size).ok_or_else(|| {
            let place = Cell::at(index, size);
            Invalid::at(cell, format!("{place} holds {}, expected different candidates from 1 to {size}", quoted(cell)))
        })
    };
    let marks: Vec<Mark> = cells.iter().enumerate().map(read).collect::<Result<_, _>>()?;
    let tells_givens = marks.iter().any(|mark| matches!(mark, Mark::Given(_)));
    let cell = |mark: &Mark| match *mark {
        Mark::Given(digit) => (digit, Digits::only(digit)),
        Mark::Placed(digit) => (if resume { digit } else { 0 }, Digits::only(digit)),
        Mark::Candidates(digits) if digits.len() == 1 && !tells_givens => (digits.iter().sum(), digits),
        Mark::Candidates(digits) => (0, digits),
    };
    let (givens, allowed): (Vec<u8>, _) = marks.iter().map(cell).unzip();
    let givens = Grid::from_cells(&givens).map_err(|error| Invalid::at(whole, error))?;
    Ok(Marked { givens, allowed, is_game: marks.iter().any(|mark| matches!(mark, Mark::Placed(_))) })
}

/// For each cell its given, or the digits that no given in its units rules out; within the puzzle's marks.
pub(super) fn candidates(puzzle: &Puzzle) -> Vec<Digits> {
    let (size, givens) = (puzzle.size(), puzzle.givens());
    let own = |&digit: &u8| if digit == 0 { Digits::all(size) } else { Digits::only(digit) };
    let mut open: Vec<Digits> = givens.cells().iter().map(own).collect();
    for (_, cells) in units(puzzle.rules()) {
        let taken: Digits = cells.iter().filter_map(|&cell| givens.get(cell)).collect();
        for cell in cells.iter().filter(|&&cell| givens.get(cell).is_none()) {
            open[cell.index(size)] = open[cell.index(size)] - taken;
        }
    }
    for (open, &allowed) in open.iter_mut().zip(puzzle.rules().marks().unwrap_or_default()) {
        *open = *open & allowed;
    }
    open
}
