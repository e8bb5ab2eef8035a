//! Failed-literal probing: a variable is false if supposing it true leads unit propagation to an empty clause.
//!
//! Every variable has a row of bits, and each bit position, a lane, supposes another variable true. One pass over the
//! groups then propagates all those suppositions at once, without a branch that depends on them.

use super::groups::{Groups, Variable};
use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

pub(super) const LANES: usize = 256;

/// Stop after this many passes in a row that refute nothing. Stopping early only leaves more for varisat.
const PATIENCE: u32 = 4;

/// What probing has found so far.
pub(super) struct Findings {
    /// Variables that cannot be true.
    pub failed: Vec<Variable>,
    /// For each variable, how many others made it false. That is about as many as it would make false itself.
    pub reach: Vec<u32>,
}

impl Findings {
    pub fn new(groups: &Groups) -> Self {
        let variables = groups.variable_count();
        Self { failed: Vec::with_capacity(variables), reach: vec![0; variables] }
    }

    /// Probes the variables from `first` on, [`LANES`] at most.
    pub fn probe(&mut self, groups: &Groups, first: usize, level: Level) {
        dispatch!(level, simd => probe(simd, groups, first, self));
    }
}

/// The lanes in which a variable is known to be true, and those in which it is known to be false.
#[derive(Clone, Copy)]
struct Value<S: Simd> {
    yes: u64x4<S>,
    no: u64x4<S>,
}

#[inline(always)]
fn probe<S: Simd>(simd: S, groups: &Groups, first: usize, findings: &mut Findings) {
    let none = u64x4::splat(simd, 0);
    let mut values = vec![Value { yes: none, no: none }; groups.variable_count()];
    for (lane, value) in values[first..].iter_mut().take(LANES).enumerate() {
        value.yes[lane / 64] = 1 << (lane % 64);
    }
    for &variable in &findings.failed {
        values[usize::from(variable)].no = !none;
    }
    let needless = groups.variable_count() - groups.open_cells();
    let (mut failed, mut idle) = (none, 0);
    while idle < PATIENCE && findings.failed.len() < needless {
        let fresh = sweep(simd, groups, &mut values) & !failed;
        failed |= fresh;
        idle += 1;
        for word in 0..LANES / 64 {
            let mut lanes = fresh[word];
            while lanes != 0 {
                let variable = first + word * 64 + lanes.trailing_zeros() as usize;
                lanes &= lanes - 1;
                // The last lanes may suppose nothing.
                let Some(value) = values.get_mut(variable) else { break };
                value.no = !none;
                findings.failed.push(variable as Variable);
                idle = 0;
            }
        }
    }
    for (reach, value) in findings.reach.iter_mut().zip(&values) {
        let lanes = value.no & !failed;
        *reach += lanes[0].count_ones() + lanes[1].count_ones() + lanes[2].count_ones() + lanes[3].count_ones();
    }
}

/// Propagates through every group once, and returns the lanes that met a contradiction.
#[inline(always)]
fn sweep<S: Simd>(simd: S, groups: &Groups, values: &mut [Value<S>]) -> u64x4<S> {
    let mut failed = u64x4::splat(simd, 0);
    for (group, members) in groups.iter() {
        // A known length lets the compiler unroll the loops and keep the values in registers.
        failed |= match members.len() {
            2 => propagate(simd, group.is_required, &members[..2], values),
            3 => propagate(simd, group.is_required, &members[..3], values),
            4 => propagate(simd, group.is_required, &members[..4], values),
            5 => propagate(simd, group.is_required, &members[..5], values),
            _ => propagate(simd, group.is_required, members, values),
        };
    }
    failed
}

#[inline(always)]
fn propagate<S: Simd>(simd: S, is_required: bool, members: &[Variable], values: &mut [Value<S>]) -> u64x4<S> {
    let none = u64x4::splat(simd, 0);
    // A group that may stay empty counts as having two more members, which are never false.
    let spare = if is_required { none } else { !none };
    let (mut one_open, mut two_open, mut one_true, mut two_true) = (spare, spare, none, none);
    for &member in members {
        let Value { yes, no } = values[usize::from(member)];
        two_open |= one_open & !no;
        one_open |= !no;
        two_true |= one_true & yes;
        one_true |= yes;
    }
    for &member in members {
        let value = &mut values[usize::from(member)];
        value.no |= one_true & !value.yes;
        value.yes |= !(two_open | value.no);
    }
    two_true | !one_open
}
