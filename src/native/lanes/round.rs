//! One round: 256 nodes in, the same nodes out with fewer candidates, and a report on how each stands.

use super::choose::branch_cell;
use super::node::{CHOICE, Node};
use super::planes::{Bits, LANES, Planes};
use super::sweep::{Summary, eliminate, survey_cells, survey_digits};
use fearless_simd::prelude::*;

/// The same for every round, so that a node's fate does not depend on its neighbours. From 4 to 6 costs much the same.
const SWEEPS: usize = 5;

/// Compiles a stage as a function of its own, which gives it all the registers and keeps the build quick.
macro_rules! apart {
    ($simd:expr, $stage:expr) => {
        out_of_line(
            $simd,
            #[inline(always)]
            || $stage,
        )
    };
}

/// A set of lanes.
pub(super) type LaneSet = [u32; LANES / 32];

/// A lane in none of these sets is still finding singles.
pub(super) struct Report {
    pub dead: LaneSet,
    pub solved: LaneSet,
    pub stalled: LaneSet,
}

pub(super) struct Round<S: Simd> {
    planes: Planes<S>,
    summaries: [Summary<S>; 3],
}

impl<S: Simd> Round<S> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        Self { planes: Planes::new(simd), summaries: [Summary::new(simd); 3] }
    }

    #[inline(always)]
    pub fn run(&mut self, simd: S, nodes: &mut [Node], lanes: &[u32; LANES]) -> Report {
        let Self { planes, summaries } = self;
        let none = Bits::splat(simd, 0);
        apart!(simd, planes.load(simd, nodes, lanes));
        for (band, summary) in summaries.iter_mut().enumerate() {
            apart!(simd, survey_digits(planes, band, summary));
            apart!(simd, survey_cells(simd, planes, band, summary));
        }
        let (mut dead, mut progress, mut was_open) = (none, none, none);
        for sweep in 1..=SWEEPS {
            if sweep == SWEEPS {
                (was_open, progress) = (any_open(none, summaries), none);
            }
            for band in 0..3 {
                let bands = [band, (band + 1) % 3, (band + 2) % 3];
                let [own, next, last] = summaries.get_disjoint_mut(bands).expect("the bands differ");
                dead |= apart!(simd, eliminate(simd, planes, band, own, [next, last]));
                let (contradicted, found) = apart!(simd, survey_cells(simd, planes, band, own));
                (dead, progress) = (dead | contradicted, progress | found);
            }
        }
        let cell = apart!(simd, branch_cell(simd, planes, summaries));
        planes.words[CHOICE][..cell.len()].copy_from_slice(&cell);
        apart!(simd, planes.store(simd, nodes, lanes));
        Report {
            dead: dead.to_array(),
            // A board is only known to be right once it has been through a whole sweep while full.
            solved: (!was_open & !dead).to_array(),
            stalled: (any_open(none, summaries) & !progress & !dead).to_array(),
        }
    }
}

#[inline(always)]
fn any_open<S: Simd>(mut open: Bits<S>, summaries: &[Summary<S>; 3]) -> Bits<S> {
    for summary in summaries {
        for &cell in &summary.open {
            open |= cell;
        }
    }
    open
}

#[inline(never)]
fn out_of_line<S: Simd, T>(simd: S, work: impl FnOnce() -> T) -> T {
    simd.vectorize(work)
}
