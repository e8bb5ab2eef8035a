//! Preprocessing that keeps every solution: it only makes false what unit propagation refutes.

use super::groups::{Groups, Variable};
use super::probe::{LANES, Probes};
use super::propagate::{Board, Refuted};
use crate::search::Deadline;
use fearless_simd::Level;

/// How many groups are looked into before the rest is left to varisat.
const LOOK_AHEAD_GROUPS: usize = 6;

/// Look-ahead probes one batch of lanes, which on a larger formula is too small a share to pay.
const LOOK_AHEAD_VARIABLES: usize = LANES + LANES / 2;

/// Where probing stopped, for look-ahead to go on from.
pub(super) struct Survey {
    groups: Groups,
    /// Those for the first variables.
    probes: Probes,
}

/// Removes failed literals. There is no survey when the board is full or the time is up.
pub(super) fn probe(board: &mut Board, deadline: &Deadline, level: Level) -> Result<Option<Survey>, Refuted> {
    while !board.is_full() {
        let groups = Groups::of(board.geometry, board.candidates());
        let (mut failed, mut last) = (Vec::with_capacity(groups.variable_count()), None);
        for first in (0..groups.variable_count()).step_by(LANES).rev() {
            if deadline.passed() {
                return Ok(None);
            }
            let probes = last.insert(Probes::new(&groups, first));
            failed.iter().for_each(|&variable| probes.assign(variable, false));
            probes.propagate(&groups, level);
            failed.extend(probes.failed());
        }
        remove(board, &groups, failed.iter().copied())?;
        // Lanes that ran side by side have already made use of each other's failures.
        if failed.is_empty() || groups.variable_count() <= LANES {
            return Ok(last.filter(|_| !board.is_full()).map(|probes| Survey { groups, probes }));
        }
    }
    Ok(None)
}

/// Probes under each member of a group in turn. One of them is true, so whatever follows from them all is so.
pub(super) fn look_ahead(
    board: &mut Board,
    Survey { groups, mut probes }: Survey,
    level: Level,
) -> Result<(), Refuted> {
    if groups.variable_count() > LOOK_AHEAD_VARIABLES {
        return Ok(());
    }
    let mut tried = vec![false; groups.variable_count()];
    for _ in 0..LOOK_AHEAD_GROUPS {
        let Some(members) = most_telling_group(&groups, &probes, &tried) else { break };
        let cases = members.iter().filter(|&&member| !probes.is_false(member)).map(|&member| {
            tried[member as usize] = true;
            let mut case = probes.clone();
            case.assign(member, true);
            case.propagate(&groups, level);
            case
        });
        probes = cases.reduce(Probes::intersect).ok_or(Refuted)?;
        probes.propagate(&groups, level);
        if probes.is_decided(&groups) {
            break;
        }
    }
    remove(board, &groups, probes.failed())
}

fn remove(board: &mut Board, groups: &Groups, failed: impl Iterator<Item = Variable>) -> Result<(), Refuted> {
    board.restrict(failed.map(|variable| groups.meaning(variable)).map(|(cell, digit)| (cell, !(1 << digit))))
}

/// The required group whose members are few, reach far, and have not been tried.
fn most_telling_group<'a>(groups: &'a Groups, probes: &Probes, tried: &[bool]) -> Option<&'a [Variable]> {
    let cost = |(variable, &tried): (Variable, &bool)| match (probes.is_false(variable), tried) {
        (true, _) => 0.0,
        (false, true) => 1.0,
        (false, false) => (probes.reach(variable) as f32 + 1.0).powi(-4),
    };
    let costs: Vec<f32> = (0..).zip(tried).map(cost).collect();
    let total = |members: &[Variable]| members.iter().map(|&member| costs[member as usize]).sum::<f32>();
    let required = groups.iter().filter(|(group, _)| group.is_required);
    let (_, members) = required.map(|(_, members)| (total(members), members)).min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(members)
}
