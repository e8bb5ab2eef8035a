//! What the head of a file of lines says about all of it.

use super::{
    dense::repeats,
    row::{Kind, Row},
};
use crate::format::{
    board::{self, Board},
    buffer,
    cells::is_blank,
    error::{Place, ReadError, Setting},
    options::{Layout, ReadOptions},
    vocabulary::{self, normal},
};
use itertools::Itertools;

const SAMPLE: usize = 48;

#[derive(Default)]
pub(super) struct Style {
    /// A title stands above the first line of a puzzle, so text further down may be a title too.
    pub titled: bool,
    /// Every line of a puzzle has a title of its own.
    pub each_titled: bool,
    /// The lines are a table's only column, under its name.
    pub is_column: bool,
    /// Lines of puzzles and of their solutions take turns.
    pub alternates: bool,
    /// Puzzles have their solutions, so that a full grid alone has lost its puzzle.
    pub paired: bool,
}

impl Style {
    pub fn of(head: &str, options: &ReadOptions) -> Result<Self, ReadError> {
        let rows = buffer::split(Place::new(head, 1), None, true).map(|line| Row::new(line, options));
        let sample = rows
            .filter(|row| !matches!(row.kind, Kind::Empty | Kind::Comment | Kind::Border))
            .take(SAMPLE)
            .collect_vec();
        let is_whole = |row: &Row| matches!(row.kind, Kind::Whole | Kind::Link);
        let wholes = sample.iter().filter(|row| is_whole(row)).count();
        let titles = sample.windows(2).filter(|two| !is_whole(&two[0]) && is_whole(&two[1])).count();
        let name = sample.first().filter(|row| !is_whole(row)).map_or("", |row| row.body);
        let is_column = vocabulary::is_surely_puzzle(&normal(name))
            && !name.contains(':')
            && sample.get(1).is_some_and(is_whole)
            && sample[1..].iter().all(|row| row.body != name);
        let titled = !is_column && sample.iter().take_while(|row| !is_whole(row)).any(|row| row.kind != Kind::Cells);
        let is_own = titles > 1 || titles == 1 && titled && vocabulary::puzzle_rank(&normal(name)).is_none();
        let lines = sample.iter().filter(|row| row.kind == Kind::Whole || row.is_small);
        let boards = lines.map(|row| board::compact(row.body, options)).collect_vec();
        let beside = boards.iter().filter(|line| matches!(&line[..], [a, b] if b.solves(a))).count();
        let alternates = options.layout != Some(Layout::Line) && take_turns(&boards)?;
        let each_titled = is_own && !is_column && titles == wholes;
        Ok(Self { titled, each_titled, is_column, alternates, paired: alternates || beside * 2 > boards.len() })
    }
}

/// Whether the lines are puzzles that are followed by their solutions. The first two decide, so that a longer file is
/// never read in another way than its start.
fn take_turns(lines: &[Vec<Board>]) -> Result<bool, ReadError> {
    let turn = |at: usize| match lines.get(at..at + 2)? {
        [puzzle, full] => {
            puzzle.iter().exactly_one().ok().zip(full.iter().exactly_one().ok()).filter(|(a, b)| b.solves(a))
        }
        _ => None,
    };
    let is_faulty =
        |at: usize| lines.iter().skip(at).take(2).any(|line| !matches!(&line[..], [only] if only.is_sound()));
    let is_broken = |(puzzle, full): (&Board, &Board)| {
        let rows = full.cells.chunks(full.cells.len().isqrt()).map(<[_]>::to_vec).collect_vec();
        !full.extends(puzzle) || repeats(&rows) > 0 || full.cells.iter().any(|cell| is_blank(cell))
    };
    let turns = (0..lines.len()).filter_map(turn).collect_vec();
    let are_most = turns.len() > 1 && turns.len() * 3 > lines.len();
    let is_regular = (0..lines.len().saturating_sub(1)).step_by(2).all(|at| turn(at).is_some() || is_faulty(at));
    // Taking a sound grid for a solution loses nothing, but a broken one may be a board that was to be checked.
    match (turn(0).is_some() || is_faulty(0) && are_most, is_regular || !turns.into_iter().any(is_broken)) {
        (true, true) => Ok(true),
        (false, _) if !are_most => Ok(false),
        _ => {
            let reason = "some of these lines are full grids that may be the solutions of the lines before them, and \
                          some lines have none; to check each by itself, say line";
            Err(ReadError::new(reason).settled_by(Setting::Layout))
        }
    }
}
