//! A puzzle inside a table's field, a JSON string or an XML attribute.

use super::{
    Invalid, ReadOptions,
    buffer::Buffer,
    cells::{self, is_numeral},
    decoder::Decoder,
    maps::{self, Map},
    plain,
    record::Found,
    sink::{Scanner, Sink},
    text,
};
use crate::puzzle::Grid;

/// What a value seems to be, before it is known which value of a record is the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// A board with blanks.
    Puzzle,
    /// A board without.
    Full,
    /// Nothing but 0 and 1, as in a mask of the givens.
    Mask,
    /// Jigsaw regions or killer cages.
    Map,
    /// Nearly a board; and whether it has blanks.
    Faulty(bool),
}

impl Look {
    pub fn of_grid(grid: &Grid) -> Self {
        match grid.clue_count() {
            clues if clues == grid.cells().len() => Self::Full,
            clues if clues > grid.size() && grid.cells().iter().all(|&digit| digit <= 1) => Self::Mask,
            _ => Self::Puzzle,
        }
    }

    pub fn has_blanks(self) -> bool {
        matches!(self, Self::Puzzle | Self::Faulty(true))
    }
}

pub(super) fn look(text: &str, options: &ReadOptions) -> Option<Look> {
    let text = text.trim();
    if cells::is_rounded(text) {
        return Some(Look::Faulty(true));
    }
    if text.len() < 16 {
        return None;
    }
    let plain = plain::parse(text).map(|puzzle| Look::of_grid(puzzle.givens()));
    let repeats = || text.as_bytes().windows(2).filter(|pair| pair[0] == pair[1] && !b".0".contains(&pair[0])).count();
    if plain.is_some() && repeats() < 9 {
        return plain;
    }
    if labels(text)
        .is_some_and(|labels| maps::kind(&labels).is_some_and(|kind| kind == Map::Regions || plain.is_none()))
    {
        return Some(Look::Map);
    }
    let several_lines = text.contains(['\n', '\r']);
    if !several_lines && !text::is_board_line(text, options) {
        return None;
    }
    let mut decoder = Decoder::scratch(options);
    let found = if several_lines { scan(text, &mut decoder).into_iter().next()? } else { read(text, &mut decoder) };
    match found.board {
        Ok(puzzle) => Some(Look::of_grid(puzzle.givens())),
        Err(_) => {
            let numerals = text.chars().filter(|&c| is_numeral(c)).count();
            (numerals >= 36 || text.len() >= 100).then(|| Look::Faulty(text.contains(['0', '.', '_', '-', '*'])))
        }
    }
}

/// As [`look`], for a value that cannot be one row of a grid, so that a few cells are a puzzle cut short.
pub(super) fn look_or_fragment(text: &str, options: &ReadOptions) -> Option<Look> {
    look(text, options).or_else(|| cells::is_fragment(text.trim()).then_some(Look::Faulty(true)))
}

/// The labels of a map that is written as one word or as many.
pub(super) fn labels(text: &str) -> Option<Vec<&str>> {
    let words: Vec<&str> = cells::words(text).collect();
    let letters = || words.iter().flat_map(|word| cells::characters(word)).collect::<Vec<_>>();
    let spaced = cells::size_of(words.len()).is_some()
        && words.iter().all(|word| word.len() <= 3)
        && words.iter().any(|word| word.len() < 3);
    Some(if spaced { words.clone() } else { letters() }).filter(|labels| cells::size_of(labels.len()).is_some())
}

/// The one puzzle that the text must be.
pub(super) fn read(text: &str, decoder: &mut Decoder) -> Found {
    if let Some(puzzle) = plain::parse(text).filter(|_| decoder.is_plain()) {
        return Ok(puzzle).into();
    }
    if text.trim().is_empty() && text.len() != 81 {
        return Invalid::at(text, "the puzzle is empty").into();
    }
    let mut all = if text.trim().contains(['\n', '\r']) { scan(text, decoder) } else { text::read_line(text, decoder) };
    match all.pop() {
        Some(found) if all.is_empty() => found,
        Some(_) => Invalid::at(text, format!("{} puzzles, expected one", all.len() + 1)).into(),
        None => Invalid::at(text, "no grid, expected a puzzle").into(),
    }
}

/// The cells of a stated solution, whatever rules its puzzle has.
pub(super) fn grid(text: &str, decoder: &mut Decoder) -> Result<Grid, Invalid> {
    if let Some(puzzle) = plain::parse(text).filter(|_| decoder.is_plain()) {
        return Ok(puzzle.givens().clone());
    }
    // A size line may stand above the rows.
    let rows = text.split_once('\n').filter(|(first, _)| first.len() <= 5).map(|(_, rows)| rows);
    let labels = labels(text).or_else(|| labels(rows?));
    match labels.and_then(|cells| decoder.grid(&cells, text).ok()) {
        Some(grid) => Ok(grid),
        None => read(text, decoder).into_grid(),
    }
}

/// Every record in a text of several lines.
pub(super) fn scan(text: &str, decoder: &mut Decoder) -> Vec<Found> {
    let (mut buffer, mut sink) = (Buffer::of(text.to_owned()), Sink::new(String::new(), 0..u64::MAX));
    sink.nested = true;
    let outcome = text::Scanner::new(text, &decoder.options).and_then(|mut scanner| {
        while scanner.step(&mut buffer, decoder, &mut sink)? {}
        Ok(())
    });
    // What a header in one string says does not hold for the next.
    (decoder.stated_boxes, decoder.stated_diagonals) = Default::default();
    if let Err(error) = outcome {
        return vec![Invalid::at(text, error.reason()).into()];
    }
    let found = sink.records.into_iter().map(|record| {
        let solution = record.stated_solution();
        let mut found = Found::from(record.into_puzzle());
        found.details.solution = solution;
        found.faults().for_each(|fault| fault.move_to_line(0));
        found
    });
    found.collect()
}
