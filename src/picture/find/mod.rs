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

/// Seeds are not sought in finer detail than this.
const MOST_PIXELS: usize = 2_300_000;
/// How often the same place is traced before it is given up.
const TRIES: usize = 4;

/// A grid with this share of its sides on lines is not traced again.
const GOOD_FIT: f32 = 0.95;
/// Lines of text can pass for rows, with fewer true sides than this.
const LEAST_FIT: f32 = 0.5;

struct Traced {
    lattice: Lattice,
    fit: f32,
}

impl Traced {
    /// A smaller square may be a piece of a grid whose lines were lost.
    fn is_whole(&self) -> bool {
        self.lattice.rows() == self.lattice.columns() && self.lattice.rows() >= 9 && self.fit >= 0.7
    }

    /// Cells beat the boxes that they lie in, but halves of cells, which fit badly, do not beat the cells.
    fn merit(&self) -> f32 {
        let squared = self.fit * self.fit;
        (self.lattice.rows() * self.lattice.columns()) as f32 * squared * squared
    }
}

/// The lattices of at least four cells each way, upright to within an eighth of a turn. None lies on another.
/// `None` if the picture is too busy to be searched to the end.
pub(super) fn lattices(pyramid: &Pyramid) -> Option<Vec<Lattice>> {
    let prober = Prober::new(pyramid);
    let mut traced: Vec<Traced> = Vec::new();
    for level in pyramid.levels.iter().rev().filter(|level| level.grey.values.len() <= MOST_PIXELS) {
        for seed in seeds::cells(level) {
            if prober.is_spent() {
                return None;
            }
            if !is_settled(&seed, &traced) {
                let grown = trace::grow(&prober, seed);
                traced.extend(grown.map(|lattice| Traced { fit: trace::fit(&prober, &lattice), lattice }));
            }
        }
    }
    traced.retain(|it| it.fit >= LEAST_FIT);
    traced.sort_by(|a, b| b.is_whole().cmp(&a.is_whole()).then(b.merit().total_cmp(&a.merit())));
    let mut kept: Vec<Lattice> = Vec::new();
    for Traced { lattice, .. } in traced {
        if !kept.iter().any(|better| better.contains(lattice.centre()) || lattice.contains(better.centre())) {
            kept.push(lattice);
        }
    }
    // Some apps draw the boxes alone. A much smaller 3x3 beside a grid is a keypad or a logo.
    let side = |lattice: &Lattice| lattice.pitch() * lattice.rows().min(lattice.columns()) as f32;
    let largest = kept.iter().map(side).fold(0.0, f32::max);
    let with_cells = |lattice: Lattice| match lattice.shape() {
        (3, 3) if side(&lattice) > largest / 2.0 => trace::settled(&prober, lattice.divided(3)),
        _ => lattice,
    };
    let grids = kept.into_iter().map(with_cells).filter(|it| it.rows().min(it.columns()) >= 4);
    Some(grids.map(Lattice::upright).collect())
}

fn is_settled(seed: &Lattice, traced: &[Traced]) -> bool {
    let around = Vec::from_iter(traced.iter().filter(|it| it.lattice.contains(seed.centre())));
    let is_alike = |it: &Traced| (0.7..1.6).contains(&(it.lattice.pitch() / seed.pitch()));
    around.iter().any(|it| it.is_whole() && (it.fit >= GOOD_FIT || !is_alike(it)))
        || around.iter().filter(|it| is_alike(it)).count() >= TRIES
}
