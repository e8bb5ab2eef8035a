//! Negative constraints, and the dots that lift them from an edge.

use super::places::{clues, edge};
use crate::exchange::draft::{Draft, Read};
use crate::exchange::object::{Object, number};
use crate::puzzle::{Cell, Constraint, Geometry};
use itertools::Itertools;

pub(super) const NON_CONSECUTIVE: u32 = 15;
pub(super) const DIFFERENCES: u32 = 200;
pub(super) const RATIOS: u32 = 201;
pub(super) const XV: u32 = 202;

/// A dot, an X or a V.
pub(super) struct Mark {
    kind: u32,
    edge: [Cell; 2],
    value: Option<u32>,
    /// Whether it lifts the negatives of the other sort of dot.
    overrides: bool,
}

/// The marks of one element; none if it is of another type.
pub(super) fn marks(kind: u32, stated: &Object<'_>, geometry: &Geometry) -> Read<Vec<Mark>> {
    let (usual, key) = match kind {
        DIFFERENCES => (Some(1), "overrideNegativeRatios"),
        RATIOS => (Some(2), "overrideNegativeDifferences"),
        XV => (None, ""),
        _ => return Ok(Vec::new()),
    };
    stated.pass_over(&["overrideNegativeDifferences", "overrideNegativeRatios"]);
    let overrides = stated.get(key).is_none() || stated.flag(key)?;
    clues(stated, "clues", |clue| {
        Ok(Some(Mark { kind, edge: edge(clue, geometry)?, value: clue.number("value")?.or(usual), overrides }))
    })
}

impl Mark {
    /// An X or V that was left blank says nothing.
    pub fn constraint(&self) -> Option<Constraint> {
        let (cells, value) = (self.edge, self.value?);
        Some(match self.kind {
            DIFFERENCES => Constraint::Difference { cells, difference: value },
            RATIOS => Constraint::Ratio { cells, ratio: value },
            _ => Constraint::Xv { cells, sum: value },
        })
    }

    /// Whether it lifts another element's ban on these values.
    fn lifts(&self, kind: u32, banned: &[u32], size: u32) -> bool {
        match (kind, self.kind, self.value) {
            (DIFFERENCES | NON_CONSECUTIVE, DIFFERENCES, Some(1)) => banned.contains(&1),
            // Only if two digits in that ratio can have a banned difference.
            (DIFFERENCES | NON_CONSECUTIVE, RATIOS, Some(ratio @ 1..)) => {
                self.overrides && (1..=size / ratio).any(|low| banned.contains(&(low * (ratio - 1))))
            }
            (RATIOS, DIFFERENCES, _) => self.overrides,
            _ => false,
        }
    }
}

/// A negative spares the edges of its own element's marks, and those of the marks among `all` that lift it.
pub(super) fn add(draft: &mut Draft, kind: u32, stated: &Object<'_>, all: &[Mark]) -> Read<()> {
    let banned: Vec<u32> = match kind {
        NON_CONSECUTIVE => vec![1],
        DIFFERENCES | RATIOS | XV => stated.list("negative")?.iter().map(number).collect::<Read<_>>()?,
        _ => Vec::new(),
    };
    let banned = Vec::from_iter(banned.into_iter().unique());
    if banned.is_empty() {
        return Ok(());
    }
    if banned.len() > 2 * draft.geometry.digit_count() {
        return Err("it bans more values than two digits can have".into());
    }
    let own = marks(kind, stated, &draft.geometry)?;
    let spared = own.iter().chain(all.iter().filter(|mark| mark.lifts(kind, &banned, draft.geometry.highest().into())));
    let except = Vec::from_iter(spared.map(|mark| mark.edge).unique());
    for value in banned {
        let except = except.clone();
        draft.add(match kind {
            RATIOS => Constraint::NoRatio { ratio: value, except },
            XV => Constraint::NoXv { sum: value, except },
            _ => Constraint::NoDifference { difference: value, except },
        });
    }
    Ok(())
}
