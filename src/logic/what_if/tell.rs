//! Puts a "what if" into words: one line for each move, with the candidates that placed digits have taken on the way.

use super::{follow::Move, trace::Line};
use crate::logic::{
    bits::mask_of,
    deduction::{Account, Case, Sketch},
    position::{Candidate, Position},
    variant::Clue,
    words,
};
use itertools::Itertools;
use std::sync::Arc;

pub fn account(at: &Position, clues: &[Arc<Clue>], supposed: Candidate, lines: &[Line]) -> Account {
    let teller = Teller { at, clues };
    let told = lines.iter().filter(|line| !line.is_echo()).filter_map(|line| teller.sentence(line, lines));
    let case = Case { heading: format!("Suppose {}.", at.is(supposed)), lines: told.collect(), sketch: sketch(lines) };
    let closing = format!("So {} is not {}.", at.cell(supposed.cell), words::digit(supposed.digit));
    let cells = lines.iter().filter_map(|line| clue_of(line.reason)).flat_map(|clue| clues[clue].cells.clone());
    Account::default().pattern(vec![supposed]).cells(cells).cases(vec![case], closing)
}

fn clue_of(reason: Move) -> Option<usize> {
    match reason {
        Move::Narrowed { clue } | Move::Needed { clue, .. } | Move::Broken { clue } => Some(clue),
        _ => None,
    }
}

fn placed_by(reason: Move) -> Option<Candidate> {
    match reason {
        Move::Supposed(placed) | Move::Naked(placed) | Move::Hidden { placed, .. } => Some(placed),
        _ => None,
    }
}

/// The digits that are placed, the candidates that go, and arrows where one digit is the cause or the result.
fn sketch(lines: &[Line]) -> Sketch {
    let mut sketch =
        Sketch { first: lines.iter().filter_map(|line| placed_by(line.reason)).collect(), ..Sketch::default() };
    for line in lines {
        for &(gone, cause) in
            line.premises.iter().filter(|&&(gone, cause)| placed_by(cause).is_none_or(|by| by.cell != gone.cell))
        {
            sketch.second.push(gone);
            sketch.links.extend(placed_by(cause).map(|placed| (placed, gone, false)));
            sketch.links.extend(placed_by(line.reason).filter(|_| !line.is_echo()).map(|placed| (gone, placed, true)));
        }
    }
    sketch
}

struct Teller<'a> {
    at: &'a Position,
    clues: &'a [Arc<Clue>],
}

impl Teller<'_> {
    fn sentence(&self, line: &Line, all: &[Line]) -> Option<String> {
        let at = self.at;
        let name = |clue: usize| at.clue_name(&self.clues[clue]);
        let results = || format!("which takes {}", at.removal_list(&line.results));
        let claim = match line.reason {
            Move::Supposed(_) => return None,
            Move::Naked(placed) => format!("{} can only be {}", at.cell(placed.cell), words::digit(placed.digit)),
            Move::Hidden { house, placed: Candidate { cell, digit } } => {
                format!("the {} of {} must be in {}", words::digit(digit), at.house(house), at.cell(cell))
            }
            Move::Locked { house, digit, places } => {
                let places = at.cell_list(at.board.cells_at(house, places), "or");
                format!("the {} of {} must be in {places}, {}", words::digit(digit), at.house(house), results())
            }
            Move::Pair { cells, digits } => {
                format!("{} use up {}, {}", at.cell_list(cells, "and"), words::all_of(digits), results())
            }
            Move::Narrowed { clue } => format!("by {}, {}", name(clue), self.narrowed(&self.clues[clue], line, all)),
            Move::Needed { clue: index, group } => {
                let (clue, digits) = (&self.clues[index], mask_of(line.results.iter().map(|gone| gone.digit)));
                let places = clue.groups[group].iter().filter(|&&place| line.kept[place] & digits != 0);
                let places = at.cell_list(places.map(|&place| clue.cells[place]), "or");
                format!("{} needs {} in {places}, {}", name(index), words::all_of(digits), results())
            }
            Move::NoDigit { cell } => format!("{} has no digit left", at.cell(cell)),
            Move::NoPlace { house, digit } => format!("{} has no place for {}", at.house(house), words::digit(digit)),
            Move::Broken { clue } => format!("there is no way to obey {}", name(clue)),
        };
        // Only the last line has no results.
        Some(match self.losses(line) {
            none if none.is_empty() && line.results.is_empty() => format!("But then {claim}."),
            some if line.results.is_empty() => format!("But {some}, so {claim}."),
            none if none.is_empty() => format!("Then {claim}."),
            some => format!("{some}, so {claim}."),
        })
    }

    /// The premises that no line has stated: those that went because their cell sees a placed digit.
    fn losses(&self, line: &Line) -> String {
        let seen = line.premises.iter().filter_map(|&(gone, cause)| Some((placed_by(cause)?, gone.cell)));
        let seen = seen.filter(|&(placed, cell)| placed.cell != cell).sorted().collect_vec();
        let phrase = |alike: &[(Candidate, usize)]| {
            let (Candidate { cell, digit }, verb) = (alike[0].0, if alike.len() == 1 { "sees" } else { "see" });
            let cells = self.at.cell_list(alike.iter().map(|&(_, cell)| cell), "and");
            format!("{cells} {verb} the {} in {}", words::digit(digit), self.at.cell(cell))
        };
        seen.chunk_by(|a, b| a.0 == b.0).map(phrase).join("; ")
    }

    /// A cell that later lines take as placed is told by its digit, and any other as is shortest.
    fn narrowed(&self, clue: &Clue, line: &Line, all: &[Line]) -> String {
        let claim = |(cell, lost): (usize, u32)| {
            let kept = clue.cells.iter().position(|&other| other == cell).map_or(0, |place| line.kept[place]);
            let is_placed =
                all.iter().any(|later| later.is_echo() && placed_by(later.reason).is_some_and(|at| at.cell == cell));
            (cell, kept, if is_placed { self.at.board.full() & !kept } else { lost })
        };
        self.at.claims(by_cell(line.results.iter().copied()).into_iter().map(claim))
    }
}

/// The digits of each cell among candidates that are in order.
fn by_cell(candidates: impl Iterator<Item = Candidate>) -> Vec<(usize, u32)> {
    let groups = candidates.chunk_by(|candidate| candidate.cell);
    groups.into_iter().map(|(cell, own)| (cell, mask_of(own.map(|candidate| candidate.digit)))).collect()
}
