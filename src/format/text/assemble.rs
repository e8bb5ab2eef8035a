//! One puzzle from the blocks that belong together: givens, maps, sums, a game's state, a solution.

use super::{
    block::Block,
    entry::Kind,
    window::{Ahead, Sequel},
};
use crate::format::{
    Invalid,
    buffer::Line,
    cells::{is_blank, words},
    decoder::Decoder,
    maps::{self, Map},
    marks,
    record::Found,
    vocabulary,
};
use crate::puzzle::{Grid, Puzzle};
use itertools::Itertools;
use std::sync::Arc;

#[derive(Default)]
struct Parts {
    digits: Option<Arc<Block>>,
    regions: Option<Arc<Block>>,
    cages: Option<Arc<Block>>,
    sums: Vec<Line>,
}

/// A puzzle, what kind of layout it had, and where in the window it ends.
pub(super) struct Assembly {
    pub found: Found,
    pub layout: &'static str,
    pub end: usize,
}

/// Reads the puzzle that starts with `first`. With `pairs`, a full grid after it may be its solution.
pub(super) fn assemble(ahead: &mut Ahead, first: Sequel, pairs: bool) -> Assembly {
    let Sequel { block: first, title, mut end } = first;
    if let Some(fault) = first.fault() {
        return Assembly { found: fault.into(), layout: "grids", end };
    }
    let mut parts = Parts::default();
    let mut next = Some((first.clone(), end));
    while let Some((_, after)) = next.filter(|(block, _)| parts.add(block)) {
        end = if parts.cages.is_some() && parts.sums.is_empty() { parts.add_sums(ahead, after) } else { after };
        next = ahead.sequel(end).filter(|next| next.block.size == first.size).map(|next| (next.block, next.end));
    }
    let mut found = Found::from(parts.puzzle(&first, ahead.decoder));
    if let Parts { digits: Some(givens), regions: None, cages: None, .. } = &parts
        && let Some(state) = saved_game(ahead, givens, end)
    {
        ahead.decoder.note_saved_game();
        if ahead.decoder.options.resume {
            found = ahead.decoder.puzzle(&state.block.cells(), state.block.top()).into();
        }
        end = state.end;
    }
    let solution = ahead.sequel(end).filter(|next| pairs && next.block.size == first.size);
    if let Some(next) = solution.filter(|next| is_solution(next, found.board.as_ref().ok(), &title, ahead.decoder)) {
        ahead
            .decoder
            .notes
            .remark("solution", || "a full grid that follows its puzzle is taken as its solution".into());
        found.details.solution = Some(ahead.decoder.grid(&next.block.cells(), next.block.top()));
        end = next.end;
    }
    let layout = match parts {
        _ if found.board.as_ref().is_ok_and(|puzzle| !puzzle.rules().cages().is_empty()) => "killer cages",
        Parts { regions: Some(_), .. } => "grids with jigsaw regions",
        _ if marks::are_marks(&first.cells(), false) => "pencil-mark grids",
        _ => "grids",
    };
    Assembly { found, layout, end }
}

impl Parts {
    /// Takes the block if the puzzle still lacks one of its kind.
    fn add(&mut self, block: &Arc<Block>) -> bool {
        let slot = match maps::kind(&block.cells()) {
            Some(Map::Regions) => &mut self.regions,
            Some(Map::Cages) => &mut self.cages,
            // What follows a finished killer is its solution or the next puzzle, unless it is plainly givens.
            None if !self.sums.is_empty() && !block.cells().iter().any(|cell| is_blank(cell)) => return false,
            None => &mut self.digits,
        };
        slot.is_none() && slot.replace(block.clone()).is_none()
    }

    /// Takes the lines from `start` that list cages with their sums, and returns where they end.
    fn add_sums(&mut self, ahead: &mut Ahead, start: usize) -> usize {
        let labels = self.cages.as_ref().map(|cages| cages.cells()).unwrap_or_default();
        let mut end = start;
        for index in start..start + labels.len() + 8 {
            let Some(entry) = ahead.get(index) else { break };
            let listed: Vec<&str> = words(entry.body()).collect();
            let is_pair = |pair: &[&str]| {
                pair.len() == 2
                    && pair[1].parse::<u32>().is_ok()
                    && (labels.contains(&pair[0]) || entry.body().contains('='))
            };
            let unlike_a_row =
                listed.len() == 2 || entry.body().contains(|c: char| c.is_alphabetic() || "=:".contains(c));
            if !listed.is_empty() && entry.kind != Kind::Comment && unlike_a_row && listed.chunks(2).all(is_pair) {
                self.sums.push(entry.line.clone());
                end = index + 1;
            } else if matches!(entry.kind, Kind::Row | Kind::Whole) || entry.kind == Kind::Text && end > start {
                break;
            }
        }
        end
    }

    fn puzzle(&self, first: &Block, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
        let (size, top) = (first.size, first.top());
        let digits = self.digits.as_ref().map(|block| block.cells());
        let pointed = digits.as_ref().is_some_and(|cells| maps::has_arrows(cells));
        if self.cages.is_none() && !pointed && (self.regions.is_none() || digits.is_none()) {
            if digits.is_none() {
                decoder.notes.warn("lone map", || {
                    format!(
                        "the grid on line {} looks like a map of jigsaw regions, but has no givens beside it",
                        first.lines()[0].number
                    )
                });
            }
            return decoder.puzzle(&first.cells(), top);
        }
        let rules = match &self.regions {
            Some(map) => maps::regions(&map.cells(), map.top())?,
            None => decoder.rules(size, top)?,
        };
        let sums = self.sums.iter().flat_map(|line| words(line.text()).tuples()).collect::<Vec<(&str, &str)>>();
        let (cages, givens) = match (self.cages.as_ref().map(|map| map.cells()), digits) {
            (None, Some(cells)) if pointed => (maps::pointed_cages(&cells)?, None),
            (Some(labels), Some(cells)) if sums.is_empty() => (maps::placed_cages(&labels, &cells)?, None),
            (Some(labels), givens) => (maps::listed_cages(&labels, &sums)?, givens),
            (None, givens) => (Vec::new(), givens),
        };
        let rules = rules.with_cages(cages).map_err(|error| Invalid::at(top, error.to_string()))?;
        let givens = decoder.grid(&givens.unwrap_or_else(|| vec!["."; size * size]), top)?;
        maps::with_rules(givens, rules, top)
    }
}

/// Whether every given of `puzzle` stands alone in its cell of `later`.
fn extends(later: &Block, puzzle: &Block) -> bool {
    let kept = |(given, cell): (&str, &str)| is_blank(given) || given == cell.trim_end_matches('.');
    let givens = || puzzle.rows().flatten();
    later.size == puzzle.size && !givens().all(is_blank) && givens().zip(later.rows().flatten()).all(kept)
}

/// The last of the grids in which a program shows the state of the game: the digits so far, and the pencil marks.
fn saved_game(ahead: &mut Ahead, givens: &Block, end: usize) -> Option<Sequel> {
    let is_marks = |block: &Block| marks::are_marks(&block.cells(), false);
    let second = ahead.sequel(end).filter(|next| extends(&next.block, givens) && !is_marks(givens))?;
    // Simple Sudoku, which puts the digits so far under the givens, draws stars at the corners.
    let starred = (end..second.end)
        .any(|index| ahead.get(index).is_some_and(|entry| entry.body().trim_start().starts_with("*--")));
    let is_further = second.block.cells() != givens.cells() && second.block.rows().flatten().any(is_blank);
    match ahead.sequel(second.end) {
        _ if is_marks(&second.block) => Some(second),
        Some(third) if is_marks(&third.block) && extends(&third.block, &second.block) => Some(third),
        _ if starred && is_further || vocabulary::is_state(&vocabulary::normal(&second.title)) => Some(second),
        _ => None,
    }
}

fn is_solution(next: &Sequel, puzzle: Option<&Puzzle>, title: &str, decoder: &Decoder) -> bool {
    let stem = |title: &str| vocabulary::stem(&vocabulary::normal(title));
    if vocabulary::is_solution(&stem(&next.title))
        && !vocabulary::is_solution(&stem(title))
        && next.block.rows().flatten().filter(|cell| is_blank(cell)).count() <= next.block.size
    {
        return true;
    }
    let Some(givens) = puzzle.map(Puzzle::givens) else { return false };
    let is_full = |grid: &Grid| grid.clue_count() == grid.cells().len();
    let has_own_title = !next.title.is_empty() && stem(&next.title) == stem(title);
    let is_posed = givens.clue_count() > 0 || puzzle.is_some_and(|puzzle| !puzzle.rules().is_classic());
    if has_own_title || is_full(givens) || !is_posed || givens.size() <= 9 && next.block.rows().flatten().any(is_blank)
    {
        return false;
    }
    let grid = Decoder::scratch(&decoder.options).grid(&next.block.cells(), next.block.top());
    // A solution with a typo is still the solution; an unrelated grid agrees with few of the givens.
    grid.is_ok_and(|grid| {
        is_full(&grid)
            && givens.filled().filter(|&(cell, digit)| grid.get(cell) != Some(digit)).count() * 10
                <= givens.clue_count()
    })
}
