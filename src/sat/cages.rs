//! Propagation and probing through killer cages. Loading a killer's clauses takes varisat milliseconds, and most
//! published ones fall to this first. Digits count from 0 here.

use super::geometry::Geometry;
use super::implied::{self, Equation};
use super::primitive::{Mask, Primitives, SetShape, bits};
use super::propagate::{Board, Refuted, is_open};
use crate::search::Deadline;

/// With more digits, a cage has too many combinations to list.
const MOST_DIGITS: usize = 9;
/// After this many probes that refute nothing, the rest is left to varisat.
const MOST_IDLE_PROBES: usize = 60;

/// Whether cages are all that there is beyond units and masks. A full board that [`narrow`] leaves is then a solution.
pub(super) fn suit(geometry: &Geometry) -> bool {
    let Primitives { units: _, masks: _, relations, sums, sets, skylines, compounds } = &geometry.primitives;
    let is_bare = relations.is_empty() && sums.is_empty() && skylines.is_empty() && compounds.is_empty();
    let are_cages = !sets.is_empty() && sets.iter().all(|set| matches!(set.shape, SetShape::Cage(_)));
    is_bare && are_cages && geometry.size() <= MOST_DIGITS && geometry.face(1) == 1
}

/// Removes candidates that are in no solution.
pub(super) fn narrow(board: &mut Board, deadline: &Deadline) -> Result<(), Refuted> {
    let geometry = board.geometry;
    let stated = geometry.primitives.sets.iter().filter_map(|set| match set.shape {
        SetShape::Cage(sum) => Some(Total::cage(geometry, set.cells.clone(), sum.into())),
        SetShape::Run | SetShape::Circles | SetShape::Sandwich(_) | SetShape::Prefix(_) => None,
    });
    let mut totals: Vec<Total> = stated.collect();
    let unseen = vec![0; geometry.cells()];
    propagate(board, &totals, &unseen)?;
    if board.is_full() {
        return Ok(());
    }
    let implied = implied::implied(geometry, &implied::stated(geometry));
    totals.extend(implied.iter().filter_map(|implied| Total::of(geometry, &implied.equation)));
    propagate(board, &totals, &unseen)?;

    let mut idle = 0;
    for cell in (0..geometry.cells()).cycle().take(geometry.cells() * MOST_DIGITS) {
        if idle >= MOST_IDLE_PROBES || board.is_full() {
            break;
        }
        if board.candidates()[cell].count_ones() != 2 || deadline.passed() {
            continue;
        }
        let before = board.candidates().to_vec();
        let suppose = |digit| {
            let mut case = board.supposing(cell, digit).ok()?;
            propagate(&mut case, &totals, &before).ok().map(|()| case)
        };
        match bits(before[cell]).find(|&digit| suppose(digit).is_none()) {
            Some(failed) => board.restrict([(cell, !(1 << failed))])?,
            None => idle += 2,
        }
        propagate(board, &totals, &before)?;
    }
    Ok(())
}

/// `settled` are candidates on which the totals had nothing more to say.
fn propagate(board: &mut Board, totals: &[Total], settled: &[Mask]) -> Result<(), Refuted> {
    let (mut settled, mut allowed) = (settled.to_vec(), board.candidates().to_vec());
    while settled != board.candidates() {
        for total in totals {
            if total.cells.iter().any(|&cell| settled[cell] != allowed[cell]) {
                total.narrow(board.geometry, &mut allowed)?;
            }
        }
        settled.copy_from_slice(board.candidates());
        board.restrict(allowed.iter().copied().enumerate().filter(|&(cell, digits)| digits != settled[cell]))?;
        allowed.copy_from_slice(board.candidates());
    }
    Ok(())
}

/// Cells whose digits, some of them mirrored, add up to `total`.
struct Total {
    cells: Vec<usize>,
    /// Bit `i` is set if the `i`th cell is subtracted. It then adds as much as its digit is short of the highest.
    mirrored: u32,
    total: i64,
    /// If the digits must differ, the sets that make the total.
    combinations: Option<Vec<Mask>>,
}

impl Total {
    fn cage(geometry: &Geometry, cells: Vec<usize>, sum: i64) -> Self {
        let (total, mut combinations) = (sum - cells.len() as i64, Vec::new());
        combine(geometry.size(), cells.len(), total, 0, &mut combinations);
        Self { cells, mirrored: 0, total, combinations: Some(combinations) }
    }

    fn of(geometry: &Geometry, equation: &Equation) -> Option<Self> {
        let cells: Vec<usize> = equation.terms.iter().map(|&(cell, _)| cell).collect();
        let (mut mirrored, mut total) = (0, equation.total);
        for (place, &(_, coefficient)) in equation.terms.iter().enumerate() {
            match coefficient {
                _ if place == MOST_DIGITS => return None,
                1 => total -= 1,
                -1 => (mirrored, total) = (mirrored | 1 << place, total + geometry.size() as i64),
                _ => return None,
            }
        }
        let is_cage = mirrored == 0 && geometry.must_all_differ(&cells);
        Some(if is_cage {
            Self::cage(geometry, cells, equation.total)
        } else {
            Self { cells, mirrored, total, combinations: None }
        })
    }

    fn narrow(&self, geometry: &Geometry, allowed: &mut [Mask]) -> Result<(), Refuted> {
        if let Some(combinations) = &self.combinations {
            self.keep_combinations(combinations, geometry, allowed)?;
        }
        self.keep_addends(geometry.size(), allowed)
    }

    fn keep_combinations(
        &self,
        combinations: &[Mask],
        geometry: &Geometry,
        allowed: &mut [Mask],
    ) -> Result<(), Refuted> {
        let (mut offered, mut placed) = (0, 0);
        for digits in self.cells.iter().map(|&cell| allowed[cell]) {
            offered |= digits;
            placed |= if is_open(digits) { 0 } else { digits };
        }
        let fits = |set: &&Mask| {
            **set & !offered == 0 && placed & !**set == 0 && self.cells.iter().all(|&cell| allowed[cell] & **set != 0)
        };
        let sets = combinations.iter().filter(fits).map(|&set| (set, set));
        let (possible, needed) = sets.reduce(|(any, all), (set, _)| (any | set, all & set)).ok_or(Refuted)?;
        self.cells.iter().for_each(|&cell| allowed[cell] &= possible);
        // A needed digit is in no other cell of a unit that has all its places.
        for digit in bits(needed & !placed).map(|digit| 1 << digit) {
            let mut places = self.cells.iter().copied().filter(|&cell| allowed[cell] & digit != 0);
            let first = places.next().ok_or(Refuted)?;
            let mut shared = places.fold(geometry.filter(first), |shared, cell| shared & geometry.filter(cell));
            while shared != 0 {
                for unit in geometry.units().iter().skip(shared.trailing_zeros() as usize).step_by(64) {
                    let is_within = |&cell: &usize| allowed[cell] & digit == 0 || unit.cells.contains(&(cell as u16));
                    if self.cells.iter().all(is_within) {
                        let others = unit.cells.iter().map(|&cell| usize::from(cell));
                        others.filter(|cell| !self.cells.contains(cell)).for_each(|cell| allowed[cell] &= !digit);
                    }
                }
                shared &= shared - 1;
            }
        }
        Ok(())
    }

    /// Keeps the digits with which the other cells can make the total, were they free to repeat.
    fn keep_addends(&self, size: usize, allowed: &mut [Mask]) -> Result<(), Refuted> {
        let addend =
            |place: usize, digit: usize| if self.mirrored >> place & 1 == 0 { digit } else { size - 1 - digit };
        // For each place, a bit for each sum that the cells before it can make.
        let mut reached = [1_u128; MOST_DIGITS + 1];
        for (place, &cell) in self.cells.iter().enumerate() {
            reached[place + 1] =
                bits(allowed[cell]).fold(0, |sums, digit| sums | reached[place] << addend(place, digit));
        }
        let total = u32::try_from(self.total).ok().and_then(|total| 1_u128.checked_shl(total));
        let mut wanted = total.filter(|total| total & reached[self.cells.len()] != 0).ok_or(Refuted)?;
        for (place, &cell) in self.cells.iter().enumerate().rev() {
            let (mut kept, mut earlier) = (0, 0);
            for digit in bits(allowed[cell]) {
                let sums = wanted >> addend(place, digit) & reached[place];
                (kept, earlier) = (kept | Mask::from(sums != 0) << digit, earlier | sums);
            }
            (allowed[cell], wanted) = (kept, earlier);
        }
        Ok(())
    }
}

/// Adds each way to complete `chosen` by `count` digits less than `below` that add up to `total`.
fn combine(below: usize, count: usize, total: i64, chosen: Mask, found: &mut Vec<Mask>) {
    if count == 0 {
        found.extend((total == 0).then_some(chosen));
    } else if (0..=(count * below) as i64).contains(&total) {
        (0..below).for_each(|digit| combine(digit, count - 1, total - digit as i64, chosen | 1 << digit, found));
    }
}
