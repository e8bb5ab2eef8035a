//! What the head of a file of lines and grids says about the rest.

use super::{
    entry::{Kind, classify},
    line,
};
use crate::format::{
    Layout, ReadError, ReadOptions,
    buffer::lines,
    cells::{self, characters, is_blank, words},
    maps, marks, vocabulary,
};
use crate::puzzle::MAX_SIZE;

/// How many lines are looked at.
const SAMPLE: usize = 48;

#[derive(Default)]
pub(super) struct Habits {
    /// A title stands above the first line of a puzzle, so text further down may be a title too.
    pub titled: bool,
    /// Every line of a puzzle has a title of its own.
    pub each_titled: bool,
    /// Lines of puzzles and of their solutions take turns.
    pub alternates: bool,
    /// A line of a puzzle may be followed by more of the same record.
    pub has_sequels: bool,
}

impl Habits {
    pub fn of(head: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let is_content = |&(kind, _): &(Kind, &str)| !matches!(kind, Kind::Empty | Kind::Comment | Kind::Border);
        let sample: Vec<(Kind, &str)> =
            lines(head).map(|line| classify(line, options)).filter(is_content).take(SAMPLE).collect();
        let wholes: Vec<&str> = sample.iter().filter(|(kind, _)| *kind == Kind::Whole).map(|&(_, line)| line).collect();
        if let Some(size) = wholes.first().and_then(|first| oversize(head, first)) {
            return Err(ReadError::new(format!(
                "this is a {size}x{size} grid, and the limit is {MAX_SIZE}x{MAX_SIZE}"
            )));
        }
        let titles = sample.windows(2).filter(|pair| pair[0].0 != Kind::Whole && pair[1].0 == Kind::Whole).count();
        // The name of a table's only column is no title, so text further down is a bad record.
        let is_column = matches!(sample[..], [(_, name), (Kind::Whole, _), ..]
            if vocabulary::is_surely_puzzle(&vocabulary::normal(name))
                && !name.contains(':')
                && sample[1..].iter().all(|&(_, line)| line != name));
        let above = sample.iter().take_while(|(kind, _)| *kind != Kind::Whole);
        let titled = !is_column && above.into_iter().any(|(kind, _)| *kind != Kind::Row);
        let is_own =
            titles > 1 || titles == 1 && titled && vocabulary::puzzle_rank(&vocabulary::normal(sample[0].1)).is_none();
        let each_titled = is_own && !is_column && titles == wholes.len();
        let mut habits = Self { titled, each_titled, ..Self::default() };
        if options.layout != Some(Layout::Line) {
            let boards: Vec<Vec<&str>> =
                wholes.iter().take(8).filter_map(|line| Some(line::only_board(line, options)?.1)).collect();
            let is_marks =
                |row: &str| words(row).any(|word| word.len() > 1) && marks::is_row(&words(row).collect::<Vec<_>>());
            habits.alternates = boards.len() == wholes.len().min(8) && alternates(&boards);
            habits.has_sequels = habits.alternates
                || boards.iter().any(|cells| maps::kind(cells).is_some())
                || sample.iter().any(|&(kind, row)| kind == Kind::Row && is_marks(row));
        }
        Ok(habits)
    }
}

fn alternates(boards: &[Vec<&str>]) -> bool {
    let is_pair = |pair: &[Vec<&str>]| {
        let [puzzle, solution] = pair else { return false };
        let givens = || puzzle.iter().zip(solution).filter(|(given, _)| !is_blank(given));
        let agrees = givens().filter(|(given, cell)| given != cell).count() * 10 < givens().count();
        puzzle.len() == solution.len()
            && agrees
            && givens().count() < puzzle.len()
            && !solution.iter().any(|cell| is_blank(cell))
    };
    !boards.is_empty() && boards.chunks(2).all(is_pair)
}

/// The size of a grid that is too large, whose rows would otherwise pass for as many puzzles.
fn oversize(head: &str, first: &str) -> Option<usize> {
    let cut = |line| -> Vec<&str> {
        let all: Vec<&str> = words(line).collect();
        if all.len() > MAX_SIZE { all } else { all.into_iter().flat_map(characters).collect() }
    };
    let size = cut(first).len();
    let is_foreign = |cell: &&str| !cells::suits(cell, size.isqrt().max(9));
    if first.len() == 81 || size <= MAX_SIZE || cells::size_of(size).is_some_and(|small| small > 12) {
        return None;
    }
    let rows: Vec<Vec<&str>> = lines(head).take(4 * size).map(cut).filter(|row| row.len() == size).collect();
    (rows.len() == size && rows.iter().filter(|row| row.iter().any(is_foreign)).count() * 2 > size).then_some(size)
}
