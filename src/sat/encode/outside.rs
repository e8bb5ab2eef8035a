//! Outside clues, for which the digits decide which cells of a house count.

use super::encoder::{Bit, Encoder};
use super::order::at_least;
use super::set::SetVariables;
use super::sum::Adders;
use crate::sat::limits::Encoded;
use crate::sat::primitive::{Set, SetShape, Skyline};
use itertools::Itertools;

/// Ties the digits of a set to its cells, unless every cell counts.
pub(super) fn link(encoder: &mut Encoder, set: &Set, variables: &SetVariables) -> Encoded {
    let link_cells = match set.shape {
        SetShape::Cage(_) | SetShape::Run | SetShape::Circles => return Ok(()),
        SetShape::Sandwich(_) => link_sandwich,
        SetShape::Prefix(_) => link_prefix,
    };
    let counted = counted(encoder, variables.number);
    for (&cell, &counts) in set.cells.iter().zip(&counted) {
        for digit in encoder.digits(cell) {
            let (elsewhere, held) = (!encoder.holds(cell, digit), variables.held[digit - 1]);
            encoder.clause([elsewhere, !counts, held])?;
            encoder.clause([elsewhere, counts, !held])?;
        }
    }
    let mut sizes = Vec::new();
    for (&size, endings) in &variables.endings {
        let has_size = encoder.helper(format_args!("set {} size {size}", variables.number));
        encoder.define_as_any(has_size, endings)?;
        sizes.push((size, has_size));
    }
    link_cells(encoder, &set.cells, &counted, &sizes)
}

/// For each place of the house, "its cell counts".
fn counted(encoder: &mut Encoder, set: usize) -> Vec<Bit> {
    (1..=encoder.size()).map(|place| encoder.helper(format_args!("set {set} counts {place}"))).collect()
}

fn link_sandwich(encoder: &mut Encoder, cells: &[usize], counted: &[Bit], sizes: &[(usize, Bit)]) -> Encoded {
    let size = cells.len();
    let [lows, highs] = [1, size].map(|digit| cells.iter().map(|&cell| encoder.holds(cell, digit)).collect_vec());
    for places in [(0..size).collect_vec(), (0..size).rev().collect_vec()] {
        encoder.clause([!counted[places[0]]])?;
        for (passed, (&place, &next)) in places.iter().tuple_windows().enumerate() {
            encoder.clause([!counted[place], counted[next], lows[next], highs[next]])?;
            // The filling starts after one crust, unless the other has been passed or comes next.
            for (crusts, others) in [(&lows, &highs), (&highs, &lows)] {
                let other_so_far = places[..passed + 2].iter().map(|&earlier| others[earlier]);
                encoder.clause(other_so_far.chain([!crusts[place], counted[next]]))?;
            }
        }
    }
    for (crusts, others) in [(&lows, &highs), (&highs, &lows)] {
        for (place, &crust) in crusts.iter().enumerate() {
            let across = |filling: usize| (0..size).filter(move |other| other.abs_diff(place) == filling + 1);
            for &(filling, has_size) in sizes {
                encoder.clause(across(filling).map(|other| others[other]).chain([!crust, !has_size]))?;
                across(filling).try_for_each(|other| encoder.clause([!crust, !others[other], has_size]))?;
            }
        }
    }
    Ok(())
}

fn link_prefix(encoder: &mut Encoder, cells: &[usize], counted: &[Bit], sizes: &[(usize, Bit)]) -> Encoded {
    for (place, &counts) in (1..).zip(counted) {
        let reaches = at_least(encoder, cells[0], place)?;
        encoder.define_as_any(counts, &[reaches])?;
    }
    for &(size, has_size) in sizes {
        let says_so = if size == 0 { Bit::Known(false) } else { encoder.holds(cells[0], size) };
        encoder.define_as_any(has_size, &[says_so])?;
    }
    Ok(())
}

pub(super) fn encode_skyline(encoder: &mut Encoder, adders: &mut Adders, skyline: &Skyline) -> Encoded {
    let (number, size) = (encoder.name_set(&skyline.source), encoder.size());
    let seen = counted(encoder, number);
    for (place, (&cell, &is_seen)) in skyline.cells.iter().zip(&seen).enumerate() {
        for digit in 1..=size {
            let before = skyline.cells[..place].iter().map(|&earlier| at_least(encoder, earlier, digit));
            let before = before.collect::<Encoded<Vec<Bit>>>()?;
            let (reaches, exceeds) = (at_least(encoder, cell, digit)?, at_least(encoder, cell, digit + 1)?);
            before.iter().try_for_each(|&earlier| encoder.clause([!is_seen, !earlier, exceeds]))?;
            encoder.clause(before.into_iter().chain([is_seen, !reaches]))?;
        }
        // Those that are still to be seen after this cell need greater digits.
        let still_to_see = (skyline.count as usize).saturating_sub(place + 1);
        if (1..size).contains(&still_to_see) {
            let leaves_too_few = at_least(encoder, cell, size + 1 - still_to_see)?;
            encoder.clause([!leaves_too_few])?;
        }
    }
    adders.require_count(encoder, &seen, None, skyline.count.into())
}
