//! Clauses that the rules do not need, but that spare varisat most of its search.

use super::encoder::{Bit, Encoder, Help};
use super::set;
use super::sum::Adders;
use crate::sat::implied::{self, Equation, Implied};
use crate::sat::limits::{Encoded, STEPS_A_LITERAL};
use crate::sat::tight::tight_sums;
use itertools::Itertools;
use std::collections::HashMap;

/// Some cells, and for each digit from 1 "one of them holds it".
type Holder = (Vec<usize>, Vec<Bit>);

/// `holders` are the sets so far in which every cell counts.
pub(super) fn encode(encoder: &mut Encoder, adders: &mut Adders, mut holders: Vec<Holder>) -> Encoded {
    let geometry = encoder.geometry;
    let stated = implied::stated(geometry);
    let mut premises = HashMap::new();
    for cage in stated.iter().filter_map(|equation| equation.to_cage(geometry)) {
        if encoder.has_room_to_spare() && holders.iter().all(|(cells, _)| *cells != cage.cells) {
            let held = set::encode(encoder, &cage)?.held;
            holders.push((cage.cells, held));
        }
    }
    let mut found = implied::implied(geometry, &stated);
    if encoder.help() == Help::Thorough {
        let tight =
            tight_sums(geometry, &stated).into_iter().map(|equation| Implied { equation, premises: Vec::new() });
        found = found.into_iter().chain(tight).unique_by(|implied| implied.equation.clone()).collect();
    }
    for implied in found {
        if !encoder.has_room_to_spare() {
            return Ok(());
        }
        if encoder.is_certified() {
            derive(encoder, &implied, &mut premises);
        }
        match implied.equation.to_cage(geometry) {
            Some(cage) => {
                let held = set::encode(encoder, &cage)?.held;
                holders.push((cage.cells, held));
            }
            None => adders.require(encoder, &implied.equation.to_sum())?,
        }
    }
    if encoder.has_room_to_spare() {
        holders.iter().try_for_each(|holder| point(encoder, holder))?;
        share_houses(encoder, &holders)?;
    }
    Ok(())
}

/// Shows the proof checker how the sum follows. `named` has the numbers of the premises that it has been shown.
fn derive(encoder: &mut Encoder, implied: &Implied, named: &mut HashMap<Equation, usize>) {
    let geometry = encoder.geometry;
    let term = |&(cell, coefficient): &(usize, i64)| format!(" {coefficient} {}", geometry.name(cell));
    let mut terms = String::new();
    for (premise, factor) in &implied.premises {
        let name = || encoder.name_sum(&premise.terms.iter().map(term).join(""));
        terms += &format!(" {factor} s{}", named.entry(premise.clone()).or_insert_with(name));
    }
    encoder.name_sum(&terms);
}

/// A digit of the set is in no cell that sees all the set's cells.
fn point(encoder: &mut Encoder, (cells, held): &Holder) -> Encoded {
    let geometry = encoder.geometry;
    encoder.spend(geometry.cells() / STEPS_A_LITERAL)?;
    let sees_all = |&other: &usize| cells.iter().all(|&cell| geometry.must_differ(cell, other));
    for other in (0..geometry.cells()).filter(sees_all) {
        for digit in encoder.digits(other) {
            encoder.clause([!held[digit - 1], !encoder.holds(other, digit)])?;
        }
    }
    Ok(())
}

/// Each digit of a house is in one of the sets within it, or in another of its cells.
fn share_houses(encoder: &mut Encoder, holders: &[Holder]) -> Encoded {
    for house in encoder.geometry.units().iter().filter(|unit| unit.is_house) {
        let mut rest = house.cells.iter().map(|&cell| usize::from(cell)).collect_vec();
        let mut within = Vec::new();
        encoder.spend(holders.len())?;
        for (cells, held) in holders {
            if cells.iter().all(|cell| rest.contains(cell)) {
                rest.retain(|cell| !cells.contains(cell));
                within.push(held);
            }
        }
        for digit in (1..=encoder.size()).filter(|_| !within.is_empty()) {
            let places: Vec<Bit> = rest.iter().map(|&cell| encoder.holds(cell, digit)).collect();
            encoder.clause(within.iter().map(|held| held[digit - 1]).chain(places))?;
        }
    }
    Ok(())
}
