//! Finding grids. Any one cell of a grid is a seed, from which its lines are followed for as far as they run.
//!
//! That needs no frame, no straight lines and no particular colours, and it counts the rows and columns, so a grid that
//! is cut off, or of another size, is never taken for a 9x9.

mod lattice;
mod probe;
mod seeds;
mod trace;

pub(super) use lattice::Lattice;
pub(super) use trace::runs_on;

use super::pyramid::Pyramid;
use probe::Prober;
use std::cmp::Reverse;

/// Seeds are not sought in finer detail than this.
const MOST_PIXELS: usize = 2_300_000;
/// How often the same place is traced before it is given up.
const TRIES: usize = 3;

/// The lattices of at least four cells each way, upright to within an eighth of a turn. None lies on another.
pub(super) fn lattices(pyramid: &Pyramid) -> Vec<Lattice> {
    let prober = Prober::new(pyramid);
    let mut traced: Vec<Lattice> = Vec::new();
    for level in pyramid.levels.iter().rev().filter(|level| level.grey.values.len() <= MOST_PIXELS) {
        for seed in seeds::cells(level) {
            if !prober.is_spent() && !is_settled(&seed, &traced) {
                traced.extend(trace::grow(&prober, seed));
            }
        }
    }
    traced.sort_by_key(|lattice| Reverse((is_whole(lattice), lattice.rows() * lattice.columns())));
    let mut kept: Vec<Lattice> = Vec::new();
    for lattice in traced {
        if !kept.iter().any(|better| better.contains(lattice.centre()) || lattice.contains(better.centre())) {
            kept.push(lattice);
        }
    }
    // Some apps draw the boxes alone.
    let with_cells = |lattice: Lattice| if lattice.shape() == (3, 3) { lattice.divided(3) } else { lattice };
    kept.into_iter().map(with_cells).filter(|it| it.rows().min(it.columns()) >= 4).map(Lattice::upright).collect()
}

/// A smaller square may be a piece of a grid whose lines were lost.
fn is_whole(lattice: &Lattice) -> bool {
    lattice.rows() == lattice.columns() && lattice.rows() >= 9
}

fn is_settled(seed: &Lattice, traced: &[Lattice]) -> bool {
    let around = Vec::from_iter(traced.iter().filter(|lattice| lattice.contains(seed.centre())));
    let is_alike = |lattice: &&&Lattice| (0.7..1.6).contains(&(lattice.pitch() / seed.pitch()));
    around.iter().any(|lattice| is_whole(lattice)) || around.iter().filter(is_alike).count() >= TRIES
}
