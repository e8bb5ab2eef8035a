//! Failed-literal probing: a variable is false if supposing it true leads unit propagation to an empty clause.
//!
//! Every variable has a row of bits, and each bit position, a lane, supposes another variable true. One pass over the
//! groups then propagates all those suppositions at once, without a branch that depends on them.

use super::groups::{Groups, Variable};
use super::primitive::bits;
use fearless_simd::{Level, Simd, dispatch, prelude::*, u64x4};

pub(super) const LANES: usize = 256;

/// Stop after this many passes in a row that refute nothing. Stopping early only leaves more for varisat.
const MOST_IDLE_PASSES: u32 = 3;

/// A bit for each lane.
type Row = [u64; LANES / 64];

const NO_LANES: Row = [0; _];
const ALL_LANES: Row = [u64::MAX; _];

/// The lanes in which a variable is known to be true, and those in which it is known to be false.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
struct Value {
    yes: Row,
    no: Row,
}

/// What follows in each lane. Lane `i` supposes variable `first + i`, or nothing if there is no such variable.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Probes {
    first: usize,
    values: Vec<Value>,
    /// The lanes that met a contradiction. Their values mean nothing.
    failed: Row,
}

impl Probes {
    pub fn new(groups: &Groups, first: usize) -> Self {
        let mut values = vec![Value { yes: NO_LANES, no: NO_LANES }; groups.variable_count()];
        for (lane, value) in values[first..].iter_mut().take(LANES).enumerate() {
            value.yes[lane / 64] = 1 << (lane % 64);
        }
        Self { first, values, failed: NO_LANES }
    }

    /// Makes the variable true or false in every lane.
    pub fn assign(&mut self, variable: Variable, truth: bool) {
        let value = &mut self.values[variable as usize];
        *if truth { &mut value.yes } else { &mut value.no } = ALL_LANES;
    }

    /// Keeps what holds in both of two cases.
    pub fn intersect(mut self, other: Self) -> Self {
        for (ours, theirs) in self.values.iter_mut().zip(&other.values) {
            for word in 0..LANES / 64 {
                let both =
                    |ours: Row, theirs: Row| (ours[word] | self.failed[word]) & (theirs[word] | other.failed[word]);
                (ours.yes[word], ours.no[word]) = (both(ours.yes, theirs.yes), both(ours.no, theirs.no));
            }
        }
        self.failed = std::array::from_fn(|word| self.failed[word] & other.failed[word]);
        self
    }

    /// The variables that cannot be true.
    pub fn failed(&self) -> impl Iterator<Item = Variable> + use<> {
        self.supposed_in(self.failed)
    }

    /// False in every lane means false outright, since every solution agrees with the supposition of some lane.
    pub fn is_false(&self, variable: Variable) -> bool {
        self.values[variable as usize].no == ALL_LANES
    }

    /// Whether every lane has failed, or just one variable for each cell is left.
    pub fn is_decided(&self, groups: &Groups) -> bool {
        self.failed == ALL_LANES || count(self.failed) as usize + groups.open_cells() == groups.variable_count()
    }

    /// How many variables make this one false. That is about as many as it would make false itself.
    pub fn reach(&self, variable: Variable) -> u32 {
        let no = self.values[variable as usize].no;
        count(std::array::from_fn(|word| no[word] & !self.failed[word]))
    }

    /// Propagates in all lanes. A variable that fails is false in all of them from then on.
    pub fn propagate(&mut self, groups: &Groups, level: Level) {
        let mut idle = 0;
        while idle < MOST_IDLE_PASSES && !self.is_decided(groups) {
            let failed: Row = dispatch!(level, simd => sweep(simd, groups, &mut self.values).into());
            let fresh: Row = std::array::from_fn(|word| failed[word] & !self.failed[word]);
            self.failed = std::array::from_fn(|word| failed[word] | self.failed[word]);
            self.supposed_in(fresh).for_each(|variable| self.assign(variable, false));
            idle = if fresh == NO_LANES { idle + 1 } else { 0 };
        }
    }

    fn supposed_in(&self, lanes: Row) -> impl Iterator<Item = Variable> + use<> {
        let (first, variables) = (self.first, self.values.len());
        let lanes = (0..LANES)
            .step_by(32)
            .flat_map(move |start| bits((lanes[start / 64] >> (start % 64)) as u32).map(move |bit| start + bit));
        lanes
            .map(move |lane| first + lane)
            .filter(move |&variable| variable < variables)
            .map(|variable| variable as Variable)
    }
}

fn count(lanes: Row) -> u32 {
    lanes.iter().map(|word| word.count_ones()).sum()
}

/// Propagates through every group once, and returns the lanes that met a contradiction.
#[inline(always)]
fn sweep<S: Simd>(simd: S, groups: &Groups, values: &mut [Value]) -> u64x4<S> {
    let mut failed = u64x4::splat(simd, 0);
    for (group, members) in groups.iter() {
        // A known length lets the compiler unroll the loops and keep the values in registers.
        failed |= match members.len() {
            2 => propagate_group(simd, group.is_required, &members[..2], values),
            3 => propagate_group(simd, group.is_required, &members[..3], values),
            4 => propagate_group(simd, group.is_required, &members[..4], values),
            5 => propagate_group(simd, group.is_required, &members[..5], values),
            _ => propagate_group(simd, group.is_required, members, values),
        };
    }
    failed
}

#[inline(always)]
fn propagate_group<S: Simd>(simd: S, is_required: bool, members: &[Variable], values: &mut [Value]) -> u64x4<S> {
    let none = u64x4::splat(simd, 0);
    // A group that may stay empty counts as having two more members, which are never false.
    let spare = if is_required { none } else { !none };
    let (mut one_open, mut two_open, mut one_true, mut two_true) = (spare, spare, none, none);
    for &member in members {
        let (yes, no) = load(simd, &values[member as usize]);
        two_open |= one_open & !no;
        one_open |= !no;
        two_true |= one_true & yes;
        one_true |= yes;
    }
    for &member in members {
        let value = &mut values[member as usize];
        let (yes, no) = load(simd, value);
        let no = no | (one_true & !yes);
        *value = Value { yes: (yes | !(two_open | no)).into(), no: no.into() };
    }
    two_true | !one_open
}

#[inline(always)]
fn load<S: Simd>(simd: S, value: &Value) -> (u64x4<S>, u64x4<S>) {
    (u64x4::simd_from(simd, value.yes), u64x4::simd_from(simd, value.no))
}
