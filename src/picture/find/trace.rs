//! From one cell to its whole grid, a row at a time. All work is done on the bottom row, and the lattice is turned.

use super::{
    lattice::Lattice,
    probe::{Line, Prober},
};
use crate::picture::{
    plane::{Point, mean, median, quantile},
    pyramid::Pyramid,
};
use itertools::Itertools;

/// Enough for a Samurai, and for a grid of 25 to be named as one.
const MOST_ROWS: usize = 26;
/// How far from its expected place, in cells, a line may run on.
const DRIFT: f32 = 0.16;

/// The lattice that the cell is part of, if that has at least three cells each way.
pub(super) fn grow(prober: &Prober, mut lattice: Lattice) -> Option<Lattice> {
    let mut strengths = Vec::new();
    for _ in 0..4 {
        let (top, bottom) = (&lattice.nodes[0], &lattice.nodes[1]);
        let down = bottom[0] - top[0];
        let side = prober.line(bottom[0], bottom[1], down)?;
        lattice.nodes[1].iter_mut().for_each(|node| *node = *node + down * side.offset);
        strengths.push(side.strength);
        lattice = lattice.turned();
    }
    let mut failures = 0;
    while failures < 4 {
        let has_grown = lattice.rows() < MOST_ROWS && extend(prober, &mut lattice, &mut strengths);
        failures = if has_grown { 0 } else { failures + 1 };
        if has_grown && lattice.shape() == (2, 2) {
            lattice = settled(prober, lattice);
        }
        lattice = lattice.turned();
    }
    if lattice.rows().min(lattice.columns()) < 3 {
        return None;
    }
    lattice = settled(prober, lattice);
    // While the lattice was narrow, two or three lines were enough to add a row.
    for _ in 0..4 {
        while lattice.rows() > 2 && !is_row(&spokes(prober, &lattice, faintest(&strengths))) {
            lattice.nodes.pop();
        }
        lattice = lattice.turned();
    }
    Some(settled(prober, settled(prober, lattice)))
}

/// The share of the lattice's sides that lie on a line.
pub(super) fn fit(prober: &Prober, lattice: &Lattice) -> f32 {
    let both_ways = [lattice.clone(), lattice.turned()];
    let sides = both_ways.iter().flat_map(|lattice| (0..=lattice.rows()).flat_map(|row| sides(prober, lattice, row)));
    mean(sides.map(|side| f32::from(side.is_some_and(|line| line.offset.abs() < 0.05))))
}

/// Whether cells go on past one of the lattice's sides, as where the grids of a Samurai overlap.
pub(in crate::picture) fn runs_on(pyramid: &Pyramid, lattice: &Lattice) -> bool {
    let prober = Prober::new(pyramid);
    std::iter::successors(Some(lattice.clone()), |lattice| Some(lattice.turned())).take(4).any(|mut lattice| {
        let mut is_joined = vec![true; lattice.columns()];
        // A keypad or a caption may look like one more row, but not like two.
        for _ in 0..2 {
            lattice.nodes.push(next_line(&lattice));
            let (spokes, ends) = (spokes(&prober, &lattice, 0.0), sides(&prober, &lattice, lattice.rows()));
            for (column, is_joined) in is_joined.iter_mut().enumerate() {
                let lines = [spokes[column], spokes[column + 1], ends[column]];
                *is_joined &= lines.iter().all(|line| line.is_some_and(|line| line.offset.abs() < DRIFT));
            }
        }
        is_joined.windows(3).any(|cells| cells == [true; 3])
    })
}

/// Below this a line is the paper's grain, or print that shows through.
fn faintest(strengths: &[f32]) -> f32 {
    0.15 * quantile(strengths.iter().copied(), 0.25)
}

fn next_line(lattice: &Lattice) -> Vec<Point> {
    let (rows, back) = (lattice.rows(), lattice.rows().min(2));
    let onwards = |(&last, &earlier): (&Point, &Point)| last + (last - earlier) * (1.0 / back as f32);
    lattice.nodes[rows].iter().zip(&lattice.nodes[rows - back]).map(onwards).collect()
}

/// Adds a row if the columns' lines run on. It needs no line of its own at the far side: not every grid has a frame.
fn extend(prober: &Prober, lattice: &mut Lattice, strengths: &mut Vec<f32>) -> bool {
    lattice.nodes.push(next_line(lattice));
    let spokes = spokes(prober, lattice, faintest(strengths));
    if !is_row(&spokes) {
        lattice.nodes.pop();
        return false;
    }
    let rows = lattice.rows();
    strengths.extend(spokes.iter().flatten().map(|spoke| spoke.strength));
    let (above, expected) = (lattice.nodes[rows - 1].clone(), lattice.nodes[rows].clone());
    let step =
        |column: usize| Some(expected[column] - above[column] + step_along(&above, column) * spokes[column]?.offset);
    for column in 0..above.len() {
        // A line that was lost, as in a fold, goes the way of its nearest neighbour.
        let nearest = (0..above.len()).sorted_by_key(|other| other.abs_diff(column)).find_map(step);
        lattice.nodes[rows][column] = above[column] + nearest.unwrap_or_default();
    }
    snap(prober, lattice, rows);
    true
}

/// One cell's step along a line at that crossing.
fn step_along(line: &[Point], at: usize) -> Point {
    let (before, after) = (at.saturating_sub(1), (at + 1).min(line.len() - 1));
    (line[after] - line[before]) * (1.0 / (after - before) as f32)
}

/// The lines that part the cells of the bottom row.
fn spokes(prober: &Prober, lattice: &Lattice, faintest: f32) -> Vec<Option<Line>> {
    let (top, bottom) = (&lattice.nodes[lattice.rows() - 1], &lattice.nodes[lattice.rows()]);
    let spoke = |column: usize| prober.line(top[column], bottom[column], step_along(top, column));
    (0..top.len()).map(|at| spoke(at).filter(|line| line.offset.abs() < DRIFT && line.strength >= faintest)).collect()
}

fn is_row(spokes: &[Option<Line>]) -> bool {
    // The outer two may be a missing frame, or the walls of a panel that holds more than the grid.
    let telling = if spokes.len() > 4 { &spokes[1..spokes.len() - 1] } else { spokes };
    5 * telling.iter().flatten().count() >= 3 * telling.len()
}

/// One cell's step down at a crossing.
fn step_down(lattice: &Lattice, row: usize, column: usize) -> Point {
    let (above, below) = (row.saturating_sub(1), (row + 1).min(lattice.rows()));
    (lattice.nodes[below][column] - lattice.nodes[above][column]) * (1.0 / (below - above) as f32)
}

/// The pieces of one line across the lattice.
fn sides(prober: &Prober, lattice: &Lattice, row: usize) -> Vec<Option<Line>> {
    let pieces = lattice.nodes[row].iter().tuple_windows().enumerate();
    pieces.map(|(column, (&from, &to))| prober.line(from, to, step_down(lattice, row, column))).collect()
}

/// Moves one line's crossings onto the ink, if enough of it is seen.
fn snap(prober: &Prober, lattice: &mut Lattice, row: usize) {
    // The middles of the pieces cannot show a zigzag, so it is ironed out first.
    let line = lattice.nodes[row].clone();
    for (column, (&before, &node, &after)) in line.iter().tuple_windows().enumerate() {
        let (chord, down) = (after - before, step_down(lattice, row, column + 1));
        let bulge = chord.cross(node - before) / chord.cross(down).max(1.0);
        lattice.nodes[row][column + 1] = node - down * (bulge / 2.0);
    }
    let sides = sides(prober, lattice, row);
    let seen = Vec::from_iter(sides.iter().enumerate().filter_map(|(at, side)| Some((at, (*side)?))));
    // Where a frame is missing, a caption's baseline may lie nearby.
    let is_far = median(seen.iter().map(|(_, line)| line.offset.abs())) > 0.12;
    if 5 * seen.len() < if is_far { 4 } else { 2 } * sides.len() {
        return;
    }
    let offset = |piece: usize| {
        let nearest = Vec::from_iter(seen.iter().sorted_by_key(|(at, _)| at.abs_diff(piece)).take(3).map(|it| it.1));
        // Paper may bend sharply, but a weak edge that leaves the line is something else.
        let is_strong = nearest[0].strength > 0.6 * median(nearest.iter().map(|line| line.strength));
        if is_strong { nearest[0].offset } else { median(nearest.iter().map(|line| line.offset)) }
    };
    let offsets = Vec::from_iter((0..sides.len()).map(offset));
    let last = offsets.len() - 1;
    for column in 0..line.len() {
        let shift = match column {
            0 => 1.5 * offsets[0] - 0.5 * offsets[last.min(1)],
            _ if column > last => 1.5 * offsets[last] - 0.5 * offsets[last.saturating_sub(1)],
            _ => (offsets[column - 1] + offsets[column]) / 2.0,
        };
        lattice.nodes[row][column] = lattice.nodes[row][column] + step_down(lattice, row, column) * shift;
    }
}

/// With every line snapped.
pub(super) fn settled(prober: &Prober, mut lattice: Lattice) -> Lattice {
    for _ in 0..2 {
        (0..=lattice.rows()).for_each(|row| snap(prober, &mut lattice, row));
        lattice = lattice.turned();
    }
    lattice
}
