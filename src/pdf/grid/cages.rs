//! Killer cages: outlines just inside the cells, with a small sum in each.

use super::{
    lattice::{Lattice, Place},
    rules::{covered, flipped},
    unread::{Unread, cell},
};
use crate::pdf::ink::overlaps;
use crate::puzzle::Cage;
use itertools::Itertools;
use kurbo::Rect;
use std::collections::{BTreeMap, BTreeSet};

/// How far inside its cells an outline may run, as a share of a cell.
const DEEPEST: f64 = 0.24;

/// A piece of ink as seen from one side of a cell, in shares of the cell.
struct Piece {
    depth: f64,
    along: (f64, f64),
}

/// From the top, bottom, left and right side.
fn seen_from(cell: Rect, ink: Rect) -> [Piece; 4] {
    let [top, left] = [(cell, ink), (flipped(cell), flipped(ink))].map(|(cell, ink)| {
        let share = |x: f64| (x - cell.x0) / cell.width();
        // What crosses the side is part of the next one.
        let depth = if ink.height() > 0.1 * cell.height() { 0.5 } else { (ink.center().y - cell.y0) / cell.height() };
        Piece { depth, along: (share(ink.x0), share(ink.x1)) }
    });
    let opposite = |piece: &Piece| Piece { depth: 1.0 - piece.depth, ..*piece };
    let (bottom, right) = (opposite(&top), opposite(&left));
    [top, bottom, left, right]
}

/// The cages that the stray lines draw. The sums that they use are taken, and any other line is unread.
pub(super) fn read(lattice: &Lattice, strays: &[Rect], sums: &mut Vec<(Place, u32)>, unread: &mut Unread) -> Vec<Cage> {
    let mut ink = BTreeMap::<Place, Vec<[Piece; 4]>>::new();
    for &stray in strays {
        for place in lattice.cells_under(stray, 0.0).filter(|&place| overlaps(lattice.cell(place), stray)) {
            ink.entry(place).or_default().push(seen_from(lattice.cell(place), stray));
        }
    }
    let is_midway = |piece: &&Piece| piece.depth <= DEEPEST && piece.along.0 < 0.75 && piece.along.1 > 0.25;
    let depths = ink
        .values()
        .flatten()
        .flatten()
        .filter(is_midway)
        .map(|piece| piece.depth)
        .sorted_by(f64::total_cmp)
        .collect_vec();
    let inset = depths.get(depths.len() / 2).copied().unwrap_or(f64::NAN);
    let is_outline = |piece: &Piece| (piece.depth - inset).abs() <= 0.04;
    let mut walls = BTreeSet::new();
    for (&place, pieces) in &ink {
        for side in 0..4 {
            let own = pieces.iter().map(|seen| &seen[side]).filter(|piece| is_outline(piece));
            let length = covered(own.map(|piece| (piece.along.0.max(0.28), piece.along.1.min(0.72))));
            walls.extend((length >= 0.06).then_some((place, side)));
        }
        unread.add("a line", pieces.iter().any(|seen| !seen.iter().any(is_outline)).then_some(place));
    }
    if ink.is_empty() {
        return Vec::new();
    }
    let mut cages = Vec::new();
    // The opposite of a side differs from it in the last bit.
    let is_open = |place, side: usize, other| !walls.contains(&(place, side)) && !walls.contains(&(other, side ^ 1));
    for piece in lattice.pieces(is_open).into_iter().filter(|piece| piece.iter().any(|place| ink.contains_key(place))) {
        let holds = |place: &Place| piece.binary_search(place).is_ok();
        let is_walled = |&place: &Place| {
            (0..)
                .zip(lattice.neighbours(place))
                .all(|(side, other)| walls.contains(&(place, side)) != other.as_ref().is_some_and(holds))
        };
        match sums.iter().positions(|(place, _)| holds(place)).exactly_one() {
            _ if !piece.iter().all(is_walled) => {
                unread.add("a line", piece.iter().copied().filter(|place| ink.contains_key(place)))
            }
            Ok(at) => cages.push(Cage::new(sums[at].1, piece.iter().copied().map(cell))),
            Err(_) => unread.add("a cage with no sum, or with several,", [piece[0]]),
        }
    }
    sums.retain(|&(place, _)| cages.iter().all(|cage| !cage.cells().contains(&cell(place))));
    cages
}
