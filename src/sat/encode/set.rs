//! Sets of digits, as a decision diagram.
//!
//! Going through the digits in ascending order, all that matters about the smaller ones is how many the set holds and
//! what they add up to. One variable for each step from such a tally to the next lets unit propagation rule out every
//! digit that no combination allows, in clauses that grow polynomially where the combinations grow exponentially.

use super::encoder::{Bit, Encoder};
use crate::sat::limits::{Encoded, STEPS_A_LITERAL};
use crate::sat::primitive::{Set, SetShape};
use itertools::Itertools;
use std::collections::BTreeMap;

/// The variables by which other clauses speak of a set.
pub(super) struct SetVariables {
    pub number: usize,
    /// For each digit from 1, "the set holds it".
    pub held: Vec<Bit>,
    /// For each size that the set can have, the last steps that lead to it.
    pub endings: BTreeMap<usize, Vec<Bit>>,
}

/// How many digits, and their sum.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Tally {
    count: usize,
    sum: usize,
}

#[derive(Clone, Copy)]
struct Step {
    from: Tally,
    to: Tally,
}

pub(super) fn encode(encoder: &mut Encoder, set: &Set) -> Encoded<SetVariables> {
    let number = encoder.name_set(&set.source);
    let held = (1..=encoder.size()).map(|digit| held(encoder, set, number, digit)).collect::<Encoded<Vec<Bit>>>()?;
    let layers = layers(encoder, set, &held)?;
    if layers[0].is_empty() {
        // Two opposite unit clauses, since some DIMACS readers choke on an empty one.
        [held[0], !held[0]].into_iter().try_for_each(|bit| encoder.clause([bit]))?;
        return Ok(SetVariables { number, held, endings: BTreeMap::new() });
    }
    let mut arrivals = BTreeMap::from([(Tally::default(), vec![Bit::Known(true)])]);
    for ((digit, steps), &is_held) in (encoder.geometry.face(1)..).zip(&layers).zip(&held) {
        if steps.iter().map(|step| step.to.count - step.from.count).all_equal() {
            // Every way agrees about this digit, so it needs no steps of its own.
            encoder.clause([if steps[0].from == steps[0].to { !is_held } else { is_held }])?;
            arrivals = steps.iter().map(|step| step.to).zip(arrivals.into_values()).collect();
            continue;
        }
        let (mut holding, mut lacking) = (Vec::new(), Vec::new());
        let mut next = BTreeMap::<Tally, Vec<Bit>>::new();
        for (arriving, departures) in arrivals.values().zip(steps.chunk_by(|a, b| a.from == b.from)) {
            // Where the way neither joins nor forks, one variable stands for both steps.
            let goes_straight_on = arriving.len() == 1 && departures.len() == 1;
            let mut departing = Vec::new();
            for &Step { from, to } in departures {
                let (verb, alike) = if from == to { ("lacks", &mut lacking) } else { ("holds", &mut holding) };
                let Tally { count, sum } = from;
                let step = if goes_straight_on {
                    arriving[0]
                } else {
                    encoder.helper(format_args!("set {number} {verb} {digit} count {count} sum {sum}"))
                };
                alike.push(step);
                departing.push(step);
                next.entry(to).or_default().push(step);
            }
            if !goes_straight_on {
                arriving.iter().try_for_each(|&step| encoder.implies_any(step, &departing))?;
                departing.iter().try_for_each(|&step| encoder.implies_any(step, arriving))?;
            }
        }
        encoder.define_as_any(is_held, &holding)?;
        encoder.define_as_any(!is_held, &lacking)?;
        arrivals = next;
    }
    let endings = arrivals.into_iter().map(|(tally, steps)| (tally.count, steps)).collect();
    Ok(SetVariables { number, held, endings })
}

/// Where every cell counts, this also ties the variable to the cells.
fn held(encoder: &mut Encoder, set: &Set, number: usize, digit: usize) -> Encoded<Bit> {
    if !set.counts_every_cell() {
        return Ok(encoder.helper(format_args!("set {number} holds {digit}")));
    }
    held_by(encoder, &set.cells, number, digit)
}

/// "One of the cells, which are those of the set of that number, holds the digit."
pub(super) fn held_by(encoder: &mut Encoder, cells: &[usize], number: usize, digit: usize) -> Encoded<Bit> {
    encoder.spend(cells.len() / STEPS_A_LITERAL)?;
    let places = cells.iter().map(|&cell| encoder.holds(cell, digit));
    let places = places.filter(|&place| place != Bit::Known(false)).collect_vec();
    if places.is_empty() || places.contains(&Bit::Known(true)) {
        return Ok(Bit::Known(!places.is_empty()));
    }
    let held = encoder.helper(format_args!("set {number} holds {}", encoder.geometry.face(digit)));
    encoder.define_as_any(held, &places).map(|()| held)
}

/// For each digit, the steps that lie on some way to a set of the right shape, in the order of where they start.
fn layers(encoder: &mut Encoder, set: &Set, held: &[Bit]) -> Encoded<Vec<Vec<Step>>> {
    let (cells, size) = (set.cells.len(), encoder.size());
    let (count, sum) = match set.shape {
        SetShape::Cage(sum) => (Some(cells), Some(sum as usize)),
        SetShape::Run => (Some(cells), None),
        SetShape::Circles => (None, Some(cells)),
        SetShape::Sandwich(sum) | SetShape::Prefix(sum) => (None, Some(sum as usize)),
    };
    let mut layers: Vec<Vec<Step>> = Vec::new();
    let mut reached = vec![Tally::default()];
    for (digit, &is_held) in (encoder.geometry.face(1)..).zip(held) {
        let is_crust = matches!(set.shape, SetShape::Sandwich(_)) && (digit == 1 || digit == size);
        let mut steps = Vec::new();
        for &from in &reached {
            let is_mid_run = set.shape == SetShape::Run && (1..cells).contains(&from.count);
            if is_held != Bit::Known(true) && !is_mid_run {
                steps.push(Step { from, to: from });
            }
            let to = Tally { count: from.count + 1, sum: from.sum + digit };
            let fits = count.is_none_or(|count| to.count <= count) && sum.is_none_or(|sum| to.sum <= sum);
            if is_held != Bit::Known(false) && !is_crust && fits {
                steps.push(Step { from, to });
            }
        }
        encoder.spend(steps.len() / STEPS_A_LITERAL)?;
        reached = steps.iter().map(|step| step.to).sorted().dedup().collect();
        layers.push(steps);
    }
    reached.retain(|end| count.is_none_or(|count| end.count == count) && sum.is_none_or(|sum| end.sum == sum));
    for steps in layers.iter_mut().rev() {
        steps.retain(|step| reached.binary_search(&step.to).is_ok());
        reached = steps.iter().map(|step| step.from).dedup().collect();
    }
    Ok(layers)
}
