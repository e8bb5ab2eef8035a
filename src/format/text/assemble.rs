//! One puzzle from the boards that belong together: givens, maps, sums, a game's state, a solution.

use super::{
    pieces::{Content, Pieces},
    row::Kind,
};
use crate::format::{
    board::{Board, Look},
    cells::{self, is_blank, words},
    decoder::Decoder,
    draft::Draft,
    error::Invalid,
    maps::{self, Map},
    marks,
    vocabulary::{self, stem},
};
use crate::puzzle::{MIN_SIZE, Puzzle, cages_apart};
use itertools::Itertools;

/// A board with the title above or before it, and the piece that it is.
#[derive(Clone)]
pub(super) struct Titled<'a> {
    pub board: Board<'a>,
    pub title: String,
    pub at: usize,
}

/// A puzzle, what kind of layout it had, and the piece after its last.
pub(super) struct Assembly {
    pub draft: Draft,
    pub layout: &'static str,
    pub end: usize,
}

#[derive(Default)]
struct Parts<'a> {
    digits: Option<Board<'a>>,
    regions: Option<Board<'a>>,
    cages: Option<Board<'a>>,
    sums: Vec<&'a str>,
}

/// The next board from that piece on, if it has so many cells and at most two lines of text come first.
pub(super) fn next_board<'a>(pieces: &mut Pieces<'a>, from: usize, cells: Option<usize>) -> Option<Titled<'a>> {
    const MOST_BETWEEN: usize = 12;
    let (mut title, mut titles) = (String::new(), 0);
    for at in from..from + MOST_BETWEEN {
        let piece = pieces.get(at)?.clone();
        let row = &pieces.rows[piece.rows.start];
        let board = match (piece.content, row.kind) {
            (Content::Grid(board), _) => board,
            (Content::Line, _) => row.only_board(pieces.options)?,
            (Content::Other, Kind::Empty | Kind::Border) => continue,
            (Content::Other, kind) if titles < 2 || kind == Kind::Comment => {
                (title, titles) = (row.line.text.into(), titles + usize::from(kind != Kind::Comment));
                continue;
            }
            _ => return None,
        };
        title += &row.line.text
            [..cells::offset_in(row.line.text, if row.kind == Kind::Whole { board.text } else { row.body })];
        let fits = board.fault.is_none() && cells.is_none_or(|count| count == board.cells.len());
        return fits.then_some(Titled { board, title, at });
    }
    None
}

/// Reads the puzzle that starts with `first`. With `pairs`, a full grid after it may be its solution though untitled.
pub(super) fn assemble<'a>(pieces: &mut Pieces<'a>, first: Titled<'a>, pairs: bool, decoder: &mut Decoder) -> Assembly {
    let (count, mut end) = (Some(first.board.cells.len()), first.at + 1);
    if let Some(fault) = first.board.fault {
        return Assembly { draft: fault.into(), layout: "grids", end };
    }
    let (mut parts, mut next) = (Parts::default(), Some(first.clone()));
    while let Some(part) = next.filter(|next| parts.add(&next.board)) {
        end = if parts.cages.is_some() && parts.sums.is_empty() {
            parts.add_sums(pieces, part.at + 1)
        } else {
            part.at + 1
        };
        next = next_board(pieces, end, count);
    }
    let mut draft = Draft::from(parts.puzzle(&first.board, decoder));
    if let Parts { digits: Some(givens), regions: None, cages: None, .. } = &parts
        && let Some(state) = saved_game(pieces, givens, end)
    {
        if decoder.saved_game() {
            draft = state.board.puzzle(decoder).into();
        }
        end = state.at + 1;
    }
    if let Some(next) =
        next_board(pieces, end, count).filter(|next| is_solution(next, &draft, &first.title, pairs, decoder))
    {
        decoder.notes.remark("solution", || "a full grid that follows its puzzle is taken as its solution".into());
        (draft.details.solution, end) = (Some(next.board.grid(decoder)), next.at + 1);
    }
    let layout = match parts {
        _ if draft.board.as_ref().is_ok_and(|puzzle| puzzle.rules().cages().next().is_some()) => "killer cages",
        Parts { regions: Some(_), .. } => "grids with jigsaw regions",
        _ if marks::are_marks(&first.board.cells, false) => "pencil-mark grids",
        _ => "grids",
    };
    Assembly { draft, layout, end }
}

impl<'a> Parts<'a> {
    /// Takes the board if the puzzle still lacks one of its kind.
    fn add(&mut self, board: &Board<'a>) -> bool {
        let slot = match board.look {
            Some(Look::Map(Map::Regions)) => &mut self.regions,
            Some(Look::Map(Map::Cages)) => &mut self.cages,
            // What follows a finished killer is its solution or the next puzzle, unless it is plainly givens.
            _ if !self.sums.is_empty() && !board.is_open() => return false,
            _ => &mut self.digits,
        };
        slot.is_none() && slot.replace(board.clone()).is_none()
    }

    /// Takes the lines from `start` that list cages with their sums, and returns where they end.
    fn add_sums(&mut self, pieces: &mut Pieces<'a>, start: usize) -> usize {
        let (labels, mut end) = (self.cages.as_ref().map_or(&[][..], |cages| &cages.cells), start);
        for at in start..start + labels.len() + 8 {
            let Some(row) = pieces.first_row(at) else { break };
            let listed = words(row.body).collect_vec();
            let is_pair = |pair: &[&str]| matches!(pair, [label, sum] if sum.parse::<u32>().is_ok() && (labels.contains(label) || row.body.contains('=')));
            let unlike_a_row = listed.len() == 2 || row.body.contains(|c: char| c.is_alphabetic() || "=:".contains(c));
            if !listed.is_empty() && row.kind != Kind::Comment && unlike_a_row && listed.chunks(2).all(is_pair) {
                let rows = pieces.get(at).map_or(0..0, |piece| piece.rows.clone());
                self.sums.extend(pieces.rows[rows].iter().flat_map(|row| words(row.body)));
                end = at + 1;
            } else if matches!(row.kind, Kind::Cells | Kind::Whole) || row.kind == Kind::Text && end > start {
                break;
            }
        }
        end
    }

    fn puzzle(&self, first: &Board, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
        let (size, top) = (first.cells.len().isqrt(), first.text);
        let digits = self.digits.as_ref().map(|board| &board.cells[..]);
        let is_pointed = digits.is_some_and(maps::has_arrows);
        if self.cages.is_none() && !is_pointed && (self.regions.is_none() || digits.is_none()) {
            if digits.is_none() {
                return Err(Invalid::at(top, "this looks like a map of jigsaw regions, but has no givens beside it"));
            }
            return first.puzzle(decoder);
        }
        let rules = self
            .regions
            .as_ref()
            .map_or_else(|| decoder.rules(size, top), |map| maps::regions(&map.cells, map.text))?;
        let sums = self.sums.iter().copied().tuples().collect_vec();
        let (cages, givens) = match (&self.cages, digits) {
            (None, Some(cells)) if is_pointed => (maps::pointed_cages(cells)?, None),
            (Some(map), Some(cells)) if sums.is_empty() => (maps::placed_cages(&map.cells, cells)?, None),
            (Some(map), givens) => (maps::listed_cages(&map.cells, &sums)?, givens),
            (None, givens) => (Vec::new(), givens),
        };
        let rules = cages_apart(cages, size)
            .and_then(|cages| rules.with_constraints(cages))
            .map_err(|error| Invalid::at(top, error))?;
        maps::with_rules(decoder.grid(givens.unwrap_or(&vec!["."; size * size]), top)?, rules, top)
    }
}

/// The last of the grids in which a program shows the state of the game: the digits so far, and the pencil marks.
fn saved_game<'a>(pieces: &mut Pieces<'a>, givens: &Board, end: usize) -> Option<Titled<'a>> {
    let is_marks = |board: &Board| marks::are_marks(&board.cells, false);
    let extends = |later: &Board, board: &Board| later.extends(board) && !board.cells.iter().all(|cell| is_blank(cell));
    let second = next_board(pieces, end, None).filter(|next| extends(&next.board, givens) && !is_marks(givens))?;
    // Simple Sudoku, which puts the digits so far under the givens, draws stars at the corners.
    let is_starred =
        (end..second.at).any(|at| pieces.first_row(at).is_some_and(|row| row.body.trim_start().starts_with("*--")));
    let is_further = second.board.cells != givens.cells && second.board.is_open();
    let is_state =
        matches!(vocabulary::normal(&second.title).as_str(), "state" | "current" | "currentstate" | "progress");
    match next_board(pieces, second.at + 1, None) {
        _ if is_marks(&second.board) => Some(second),
        Some(third) if is_marks(&third.board) && extends(&third.board, &second.board) => Some(third),
        _ => (is_starred && is_further || is_state).then_some(second),
    }
}

fn is_solution(next: &Titled, puzzle: &Draft, title: &str, pairs: bool, decoder: &Decoder) -> bool {
    let number = |title: &str| title.split(|c: char| !c.is_ascii_digit()).find_map(vocabulary::count);
    let blanks = next.board.cells.iter().filter(|cell| is_blank(cell)).count();
    if blanks > next.board.cells.len().isqrt() {
        return false;
    } else if vocabulary::is_solution(&stem(&next.title))
        && !vocabulary::is_solution(&stem(title))
        && number(title).zip(number(&next.title)).is_none_or(|(own, other)| own == other)
    {
        return true;
    }
    let has_own_title = !stem(&next.title).is_empty() && stem(&next.title) == stem(title);
    // A solution with one cell mistyped as a blank is still the solution.
    let givens = puzzle.board.as_ref().map_or(0, |puzzle| puzzle.givens().clue_count());
    let mended = next.board.puzzle(&mut Decoder::scratch(&decoder.options));
    let keeps_givens = || {
        mended.as_ref().ok().zip(puzzle.board.as_ref().ok()).is_some_and(|(later, puzzle)| {
            puzzle.givens().filled().all(|(cell, digit)| later.givens().get(cell).is_none_or(|it| it == digit))
        })
    };
    let is_nearly = blanks == 1 && (MIN_SIZE..=next.board.cells.len() - MIN_SIZE).contains(&givens) && keeps_givens();
    pairs && !has_own_title && (is_nearly || puzzle.is_solved_by(&mended.into()))
}
