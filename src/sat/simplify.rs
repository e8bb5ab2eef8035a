//! Preprocessing that keeps every solution: it only makes false what unit propagation refutes.

use super::groups::{Groups, Variable};
use super::probe::{Findings, LANES};
use super::propagate::{Board, Refuted, is_open};
use crate::search::Deadline;
use fearless_simd::Level;

/// How many groups are looked into before the rest is left to varisat.
const LOOK_AHEAD_GROUPS: usize = 4;

/// Probing takes time in the square of the variables, so on a larger formula varisat does better than look-ahead.
const LOOK_AHEAD_VARIABLES: usize = 2 * LANES;

/// The last probing of a board, which has since lost the variables that failed.
pub(super) struct Survey {
    groups: Groups,
    reach: Vec<u32>,
}

/// Removes failed literals. There is no survey when that fills the board.
pub(super) fn probe(board: &mut Board, deadline: &Deadline) -> Result<Option<Survey>, Refuted> {
    while !board.is_full() {
        let groups = Groups::of(board);
        let mut findings = Findings::new(&groups);
        for first in (0..groups.variable_count()).step_by(LANES).take_while(|_| !deadline.passed()) {
            findings.probe(&groups, first, Level::new());
        }
        let failed = findings.failed.iter().map(|&variable| groups.meaning(variable));
        board.restrict(failed.map(|(cell, digit)| (cell, !(1 << digit))))?;
        // Lanes that ran side by side have already made use of each other's failures.
        if findings.failed.is_empty() || groups.variable_count() <= LANES {
            return Ok((!board.is_full()).then_some(Survey { groups, reach: findings.reach }));
        }
    }
    Ok(None)
}

/// Probes under each member of a group in turn. One of them is true, so whatever fails under them all is false.
pub(super) fn look_ahead(board: &mut Board, mut survey: Survey, deadline: &Deadline) -> Result<(), Refuted> {
    if survey.groups.variable_count() > LOOK_AHEAD_VARIABLES {
        return Ok(());
    }
    let mut tried = Vec::new();
    for _ in 0..LOOK_AHEAD_GROUPS {
        let Some(members) = survey.most_telling_group(board, &tried) else { break };
        let mut possible = vec![0; board.candidates().len()];
        for (cell, digit) in members.iter().map(|&member| survey.groups.meaning(member)) {
            tried.push((cell, digit));
            if let Ok(mut case) = board.supposing(cell, digit)
                && probe(&mut case, deadline).is_ok()
            {
                possible.iter_mut().zip(case.candidates()).for_each(|(possible, digits)| *possible |= digits);
            }
        }
        board.restrict(possible.into_iter().enumerate())?;
        let Some(next) = probe(board, deadline)? else { break };
        survey = next;
    }
    Ok(())
}

impl Survey {
    /// The required group whose members are few, reach far, and have not been tried.
    fn most_telling_group(&self, board: &Board, tried: &[(usize, usize)]) -> Option<&[Variable]> {
        let cost = |(variable, &reach): (Variable, &u32)| {
            let (cell, digit) = self.groups.meaning(variable);
            match board.candidates()[cell] {
                digits if digits >> digit & 1 == 0 => 0.0,
                digits if !is_open(digits) || tried.contains(&(cell, digit)) => 1.0,
                _ => (reach as f32 + 1.0).powi(-4),
            }
        };
        let costs: Vec<f32> = (0..).zip(&self.reach).map(cost).collect();
        let total = |members: &[Variable]| members.iter().map(|&member| costs[usize::from(member)]).sum::<f32>();
        let required = self.groups.iter().filter(|(group, _)| group.is_required);
        let (_, members) = required.map(|(_, members)| (total(members), members)).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some(members)
    }
}
