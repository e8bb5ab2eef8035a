//! Places that look like one cell: an even patch with four corners.

use super::lattice::Lattice;
use crate::picture::{
    plane::{Plane, Point},
    pyramid::Level,
};
use itertools::Itertools;
use std::ops::RangeInclusive;

/// The sides of the patches that one level offers. Larger ones are left to the next.
const SIDES: RangeInclusive<usize> = 7..=64;
/// The slopes, in grey levels over two pixels, at which a patch ends: for faint lines, and for grainy paper.
const SLOPES: [u8; 3] = [4, 10, 28];

/// Lattices of one cell, the largest first.
pub(super) fn cells(level: &Level) -> Vec<Lattice> {
    let (slopes, width) = (slopes(&level.grey), level.grey.width);
    let mut seeds = Vec::new();
    for steepest in SLOPES {
        let mut open = Vec::from_iter(slopes.iter().map(|&slope| slope < steepest));
        let mut runs = Vec::new();
        for start in 0..open.len() {
            if open[start] {
                flood(&mut open, width, start, &mut runs);
                seeds.extend(quadrilateral(&runs, width).map(|corners| {
                    let [a, b, c, d] = corners.map(|corner| corner * level.scale);
                    Lattice { nodes: vec![vec![a, b], vec![d, c]] }
                }));
            }
        }
    }
    seeds.sort_by(|a, b| b.pitch().total_cmp(&a.pitch()));
    seeds
}

/// The rim counts as steep, so that no patch leaves the plane.
fn slopes(grey: &Plane) -> Vec<u8> {
    let mut slopes = vec![u8::MAX; grey.values.len()];
    let rows = grey.values.chunks_exact(grey.width).tuple_windows();
    for ((above, row, below), slopes) in rows.zip(slopes.chunks_exact_mut(grey.width).skip(1)) {
        for x in 1..grey.width - 1 {
            // Beside a line one pixel wide the slope is steep, and on it there is none. That is enough to end a patch.
            slopes[x] = ((row[x + 1] - row[x - 1]).abs() + (below[x] - above[x]).abs()) as u8;
        }
    }
    slopes
}

/// Closes the open pixels that are joined to `start`, and lists them as runs of a row: first index and last.
fn flood(open: &mut [bool], width: usize, start: usize, runs: &mut Vec<(usize, usize)>) {
    let close_run = |open: &mut [bool], at: usize| {
        let first = at - open[..at].iter().rev().take_while(|&&is_open| is_open).count();
        let last = at + open[at + 1..].iter().take_while(|&&is_open| is_open).count();
        open[first..=last].fill(false);
        (first, last)
    };
    runs.clear();
    runs.push(close_run(open, start));
    let mut done = 0;
    while let Some(&(first, last)) = runs.get(done) {
        for beside in [first - width..last + 1 - width, first + width..last + 1 + width] {
            for at in beside {
                if open[at] {
                    runs.push(close_run(open, at));
                }
            }
        }
        done += 1;
    }
}

/// The corners, clockwise, of a patch that is roughly a square. A digit may have made a hole in it.
fn quadrilateral(runs: &[(usize, usize)], width: usize) -> Option<[Point; 4]> {
    if !(*SIDES.start()..=8 * SIDES.end()).contains(&runs.len()) {
        return None;
    }
    let (top, bottom) = runs.iter().map(|run| run.0 / width).minmax().into_option()?;
    if !SIDES.contains(&(bottom + 1 - top)) {
        return None;
    }
    let mut spans = vec![(usize::MAX, 0); bottom + 1 - top];
    for &(first, last) in runs {
        let span = &mut spans[first / width - top];
        *span = (span.0.min(first % width), span.1.max(last % width + 1));
    }
    let area = spans.iter().map(|(left, right)| right - left).sum::<usize>() as f32;
    let ends =
        |(&(left, right), y): (&(usize, usize), usize)| [left, right].map(|x| Point::new(x as f32, y as f32 + 0.5));
    let outline = Vec::from_iter(spans.iter().zip(top..).flat_map(ends));
    let furthest =
        |measure: &dyn Fn(Point) -> f32| outline.iter().copied().max_by(|&a, &b| measure(a).total_cmp(&measure(b)));

    let centre = outline.iter().fold(Point::default(), |sum, &point| sum + point) * (1.0 / outline.len() as f32);
    let diagonal = furthest(&|point| (point - centre).length())? - centre;
    let (a, c) = (furthest(&|point| diagonal.dot(point))?, furthest(&|point| -diagonal.dot(point))?);
    let (b, d) = (furthest(&|point| -(c - a).cross(point))?, furthest(&|point| (c - a).cross(point))?);

    let (along, down) = (((b - a) + (c - d)) * 0.5, ((d - a) + (c - b)) * 0.5);
    let side = along.cross(down).max(0.0).sqrt();
    let is_square = side >= *SIDES.start() as f32 - 1.0
        && (0.6..1.67).contains(&(along.length() / down.length()))
        && along.dot(down).abs() < 0.45 * side * side
        && ((b - a) - (c - d)).length() < 0.25 * side
        && (0.85..1.35).contains(&(area / (side * side)));
    // The patch ends where the slope of a line begins, about two pixels short of its middle.
    let (middle, reach) = (a.towards(c, 0.5).towards(b.towards(d, 0.5), 0.5), 0.5 + 2.0 / side);
    let corners = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)];
    is_square.then(|| corners.map(|(x, y)| middle + (along * x + down * y) * reach))
}
