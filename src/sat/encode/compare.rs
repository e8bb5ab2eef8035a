//! Rules that compare the digits of cells: runs of equal digits, how many differ, and the order of whole lines.

use super::encoder::{Bit, Encoder};
use super::order::at_least;
use super::set;
use super::sum::Adders;
use crate::puzzle::Constraint;
use crate::sat::limits::Encoded;
use crate::sat::primitive::{Rank, Runs};
use itertools::Itertools;

/// "The two cells hold the same digit."
pub(super) fn same(encoder: &mut Encoder, a: usize, b: usize) -> Encoded<Bit> {
    let shared = encoder.candidates[a] & encoder.candidates[b];
    if a == b || shared == 0 || encoder.geometry.must_differ(a, b) {
        return Ok(Bit::Known(a == b));
    }
    let pair = (a.min(b), a.max(b));
    if let Some(&known) = encoder.equalities.get(&pair) {
        return Ok(known);
    }
    let same = encoder.auxiliary();
    encoder.equalities.insert(pair, same);
    encoder.unguarded(|encoder| {
        (1..=encoder.size()).try_for_each(|digit| {
            let (in_a, in_b) = (encoder.holds(a, digit), encoder.holds(b, digit));
            encoder.clause([!in_a, !in_b, same])?;
            encoder.clause([!same, !in_a, in_b])?;
            encoder.clause([!same, !in_b, in_a])
        })
    })?;
    Ok(same)
}

pub(super) fn encode_runs(encoder: &mut Encoder, adders: &mut Adders, runs: &Runs) -> Encoded {
    let mut counted = Vec::new();
    for arm in &runs.arms {
        let mut so_far = Bit::Known(true);
        for &cell in arm {
            let matches = same(encoder, runs.origin, cell)?;
            so_far = encoder.both(so_far, matches)?;
            counted.push(so_far);
        }
    }
    adders.require_count(encoder, &counted, Some(runs.cell), runs.surplus)
}

/// The digit of `cell` is the number of different digits in `cells`.
pub(super) fn encode_variety(
    encoder: &mut Encoder,
    adders: &mut Adders,
    cell: usize,
    cells: &[usize],
    source: &Constraint,
) -> Encoded {
    let number = encoder.name_set(source);
    let held = (1..=encoder.size()).map(|digit| set::held_by(encoder, cells, number, digit));
    let held = held.collect::<Encoded<Vec<Bit>>>()?;
    adders.require_count(encoder, &held, Some(cell), 0)
}

/// Just one reading from each other side begins with the same digit, so the readings of a side share their variables.
pub(super) fn encode_rank(encoder: &mut Encoder, adders: &mut Adders, rank: &Rank) -> Encoded {
    let mut are_less = Vec::new();
    for side in &rank.rivals {
        let (is_less, mut equal_so_far) = (encoder.auxiliary(), Bit::Known(true));
        for (place, &own) in rank.cells.iter().enumerate().skip(1) {
            let still_equal = encoder.auxiliary();
            for (reading, digit) in side.iter().cartesian_product(1..=encoder.size()) {
                let (is_rival, other) = (encoder.holds(reading[0], rank.first), reading[place]);
                let (own_exceeds, other_exceeds) =
                    (at_least(encoder, own, digit + 1)?, at_least(encoder, other, digit + 1)?);
                let cases = [
                    [!encoder.holds(own, digit), !encoder.holds(other, digit), still_equal],
                    [!own_exceeds, other_exceeds, is_less],
                    [own_exceeds, !other_exceeds, !is_less],
                ];
                cases
                    .into_iter()
                    .try_for_each(|case| encoder.clause([!is_rival, !equal_so_far].into_iter().chain(case)))?;
            }
            equal_so_far = still_equal;
        }
        encoder.clause([!equal_so_far, if rank.ties { !is_less } else { Bit::Known(false) }])?;
        are_less.push(is_less);
    }
    adders.require_count(encoder, &are_less, None, rank.less.into())
}

/// Any two of the lines differ somewhere.
pub(super) fn encode_unlike(encoder: &mut Encoder, lines: &[Vec<usize>]) -> Encoded {
    for [first, second] in lines.iter().array_combinations() {
        let pairs = first.iter().zip(second);
        if !pairs.clone().any(|(&a, &b)| encoder.geometry.must_differ(a, b)) {
            let differences = pairs.map(|(&a, &b)| Ok(!same(encoder, a, b)?)).collect::<Encoded<Vec<Bit>>>()?;
            encoder.clause(differences)?;
        }
    }
    Ok(())
}
