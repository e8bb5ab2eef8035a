//! A variant's clues, one at a time: the candidates that are in no way of obeying one.

use crate::logic::{
    Technique,
    bits::{lowest, one},
    deduction::{Deduction, Effect},
    derived::{Derived, Extent},
    memo::Memo,
    position::Position,
    variant::{Clue, Source},
};
use crate::puzzle::Constraint;
use itertools::Itertools;
use std::sync::Arc;

/// Which steps are wanted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    /// Those for which few ways need be kept in mind.
    Plain,
    Any,
}

/// The cages for [`Technique::CageSum`], and the other clues for [`Technique::VariantRule`].
pub fn find(position: &Position, memo: &mut Memo, technique: Technique, depth: Depth) -> Option<Deduction> {
    let clues = &position.board.clues;
    let (cages, others) = clues.split_at(clues.partition_point(|clue| position.is_cage(clue)));
    let clues = if technique == Technique::CageSum { cages } else { others };
    clues.iter().find_map(|clue| step(position, memo, technique, clue, depth))
}

/// Innies and outies: the cells whose sum follows from the total of some houses.
pub fn total(position: &Position, memo: &mut Memo, derived: &mut Derived, extent: Extent) -> Option<Deduction> {
    derived.find_total(position, extent, &mut |clue| step(position, memo, Technique::HouseTotal, clue, Depth::Any))
}

pub fn leftovers(position: &Position, memo: &mut Memo, derived: &mut Derived) -> Option<Deduction> {
    derived.leftovers().iter().find_map(|clue| step(position, memo, Technique::Leftovers, clue, Depth::Any))
}

fn step(
    position: &Position,
    memo: &mut Memo,
    technique: Technique,
    clue: &Arc<Clue>,
    depth: Depth,
) -> Option<Deduction> {
    if clue.cells.iter().all(|&cell| position.grid[cell] != 0) {
        return None;
    }
    let outcome = memo.look(clue, position);
    if clue.cells.iter().zip(outcome.kept).all(|(&cell, kept)| position.candidates(cell) & !kept == 0) {
        return None;
    }
    let mut kept = outcome.kept.to_vec();
    if depth == Depth::Plain && outcome.is_intricate {
        let plain = plain_digits(position, clue);
        clue.cells.iter().zip(&mut kept).for_each(|(&cell, kept)| *kept |= position.digits(cell) & !plain);
    }
    let effect = last_of_a_sum(position, clue, &kept).or_else(|| Effect::remove(position.not_kept(clue, &kept)))?;
    let clue = Arc::clone(clue);
    Some(Deduction::new(technique, effect, move |at| at.clue_account(&clue, &kept, "")))
}

/// The one empty cell of a sum is simply filled in, whatever its candidates.
fn last_of_a_sum(position: &Position, clue: &Clue, kept: &[u32]) -> Option<Effect> {
    let [sum] = &clue.equations[..] else { return None };
    let empty = clue.cells.iter().zip(kept).filter(|&(&cell, _)| position.grid[cell] == 0);
    let (&cell, &digits) = empty.exactly_one().ok()?;
    (one(digits) && sum.terms.iter().any(|term| term.0 == cell)).then(|| Effect::place(cell, lowest(digits)))
}

/// The digits that are easy to rule out even while a clue has many ways: the ends of a sandwich.
fn plain_digits(position: &Position, clue: &Clue) -> u32 {
    let board = &position.board;
    match clue.source {
        Source::Constraint(index) if matches!(board.rules.constraints()[index], Constraint::Sandwich { .. }) => {
            1 | 1 << (board.size - 1)
        }
        _ => 0,
    }
}
