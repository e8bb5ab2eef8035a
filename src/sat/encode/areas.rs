//! Connected areas, and divisions of the grid into regions.
//!
//! The whole formula says that each cell can be reached from the first of its area, step by step. That is large and
//! slow to refute, so the residual formula leaves it out and adds [cuts](super::cuts) as models call for them.

use super::compare::same;
use super::cuts::Joined;
use super::encoder::{Bit, Encoder};
use super::sum::Adders;
use crate::sat::limits::Encoded;
use crate::sat::primitive::{Area, Division, bits};
use itertools::Itertools;

/// Returns what is left for cuts to enforce.
pub(super) fn encode_area(encoder: &mut Encoder, adders: &mut Adders, area: &Area) -> Encoded<Option<Joined>> {
    let is_inside = |&cell: &usize| {
        let candidates = encoder.candidates[cell];
        if candidates & !area.digits == 0 {
            return Ok(Bit::Known(true));
        }
        let holding = |mask| bits(candidates & mask).map(|bit| encoder.holds(cell, bit + 1)).collect_vec();
        let (holds_listed, holds_other) = (holding(area.digits), holding(!area.digits));
        let is_inside = encoder.any(&holds_listed)?;
        encoder.define_as_any(!is_inside, &holds_other).map(|()| is_inside)
    };
    let inside = area.cells.iter().map(is_inside).collect::<Encoded<Vec<Bit>>>()?;
    encoder.clause(inside.iter().copied())?;
    if let Some(size) = area.size {
        adders.require_count(encoder, &inside, None, size.into())?;
    }
    if !encoder.is_whole() {
        return Ok(Some(Joined::Area { neighbours: area.neighbours.clone(), inside }));
    }
    let (mut firsts, mut any_earlier) = (Vec::new(), Bit::Known(false));
    for &is_inside in &inside {
        firsts.push(encoder.both(is_inside, !any_earlier)?);
        any_earlier = encoder.any(&[any_earlier, is_inside])?;
    }
    let links = |(beside, &is_inside): (&Vec<usize>, &Bit)| beside.iter().map(|&next| (next, is_inside)).collect();
    let links = area.neighbours.iter().zip(&inside).map(links).collect_vec();
    let steps = area.size.map_or(usize::MAX, |size| size as usize).min(inside.len()) - 1;
    let reached = spread(encoder, firsts, &links, steps)?;
    inside.iter().zip(reached).try_for_each(|(&is_inside, is_reached)| encoder.clause([!is_inside, is_reached]))?;
    Ok(None)
}

/// That each label is used `size` times is a sum of its own. Returns what is left for cuts to enforce.
pub(super) fn encode_division(encoder: &mut Encoder, division: &Division) -> Encoded<Option<Joined>> {
    let Division { labels, neighbours, size } = division;
    order_labels(encoder, labels)?;
    if *size == encoder.size() {
        place_each_digit(encoder, labels)?;
    }
    let together = pair_cells(encoder, division)?;
    if !encoder.is_whole() {
        return Ok(Some(Joined::Regions { neighbours: neighbours.clone(), together, size: *size }));
    }
    let firsts = (0..labels.len()).map(|cell| Ok(!encoder.any(&together[cell][..cell])?)).collect::<Encoded<_>>()?;
    let links =
        |(beside, together): (&Vec<usize>, &Vec<Bit>)| beside.iter().map(|&next| (next, together[next])).collect();
    let reached = spread(encoder, firsts, &neighbours.iter().zip(&together).map(links).collect_vec(), size - 1)?;
    reached.into_iter().try_for_each(|is_reached| encoder.clause([is_reached])).map(|()| None)
}

/// A label comes only after the one below it.
fn order_labels(encoder: &mut Encoder, labels: &[usize]) -> Encoded {
    for label in 1..encoder.size() {
        let mut has_come = Bit::Known(false);
        for &cell in labels {
            encoder.clause([!encoder.holds(cell, label + 1), has_come])?;
            has_come = encoder.any(&[has_come, encoder.holds(cell, label)])?;
        }
    }
    Ok(())
}

/// A region as large as the number of digits holds each of them, which clause learning would be slow to see.
fn place_each_digit(encoder: &mut Encoder, labels: &[usize]) -> Encoded {
    for (label, digit) in (1..=labels.len() / encoder.size()).cartesian_product(1..=encoder.size()) {
        let place = |(cell, &labelled)| encoder.both(encoder.holds(labelled, label), encoder.holds(cell, digit));
        let places = labels.iter().enumerate().map(place).collect::<Encoded<Vec<Bit>>>()?;
        encoder.clause(places)?;
    }
    Ok(())
}

/// For each two grid cells, "they are in one region". They then differ, and are not too far apart for its size. What
/// is learnt about these holds whichever label the region has.
fn pair_cells(encoder: &mut Encoder, Division { labels, size, .. }: &Division) -> Encoded<Vec<Vec<Bit>>> {
    encoder.spend(labels.len().pow(2))?;
    let mut together = vec![vec![Bit::Known(true); labels.len()]; labels.len()];
    for [a, b] in (0..labels.len()).array_combinations() {
        let [first, second] = [a, b].map(|cell| encoder.geometry.name(cell));
        let distance = first.row().abs_diff(second.row()) + first.column().abs_diff(second.column());
        let is_near = distance < *size;
        let are_together = if is_near { same(encoder, labels[a], labels[b])? } else { Bit::Known(false) };
        (together[a][b], together[b][a]) = (are_together, are_together);
        for digit in 1..=encoder.size() {
            if !is_near {
                encoder.clause([labels[a], labels[b]].map(|cell| !encoder.holds(cell, digit)))?;
            } else if !encoder.geometry.must_differ(a, b) {
                encoder.clause([!are_together, !encoder.holds(a, digit), !encoder.holds(b, digit)])?;
            }
        }
    }
    Ok(together)
}

/// Which cells are reached in that many steps. A cell's links are its neighbours, each with "that step is open".
fn spread(
    encoder: &mut Encoder,
    mut reached: Vec<Bit>,
    links: &[Vec<(usize, Bit)>],
    steps: usize,
) -> Encoded<Vec<Bit>> {
    for _ in 0..steps {
        let is_reached = |(links, &already): (&Vec<(usize, Bit)>, &Bit)| {
            let ways = links.iter().map(|&(from, is_open)| encoder.both(reached[from], is_open));
            let ways = ways.chain([Ok(already)]).collect::<Encoded<Vec<Bit>>>()?;
            encoder.any(&ways)
        };
        reached = links.iter().zip(&reached).map(is_reached).collect::<Encoded<_>>()?;
    }
    Ok(reached)
}
