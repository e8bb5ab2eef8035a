//! Finds the lattices among the lines of a page.

use super::{
    lattice::{Lattice, Place, extent},
    rules::{TOUCH, flip, flipped, joined, runs},
};
use crate::pdf::{
    ink::{Index, Line, Sheet, overlaps},
    limits::{Budget, Refusal},
};
use itertools::{Itertools, iproduct};
use kurbo::Rect;

/// Lines this far apart, in points, may still be of one grid whose cells or boxes are drawn one by one.
const LOOSE: f64 = 4.5;
/// More cells each way than any board has.
const MOST_CELLS: usize = 64;

pub(in crate::pdf) fn lattices(sheet: &Sheet, budget: &mut Budget) -> Result<Vec<Lattice>, Refusal> {
    let (mut lines, mut found) = (joined(&sheet.lines), Vec::new());
    for mut group in groups(&lines, sheet.paper, LOOSE, budget)? {
        let frame = implied_frame(&group);
        lines.extend(frame.iter().flatten());
        group.extend(frame.into_iter().flatten());
        let loose = among(&group, &lines, budget)?;
        // Grids that stand very close together look like one, or like none.
        let mut tight = Vec::new();
        if !matches!(&loose[..], [only] if only.rows() == only.columns() && only.rows() < 12) {
            for group in groups(&group, sheet.paper, 2.0 * TOUCH, budget)? {
                tight.extend(among(&group, &lines, budget)?);
            }
        }
        let are_grids =
            tight.len() > loose.len() && tight.iter().all(|it| loose.is_empty() || it.rows().min(it.columns()) >= 6);
        found.extend(if are_grids { tight } else { loose });
    }
    Ok(found)
}

/// The sets of lines that hang together, if they are enough for a grid.
fn groups(lines: &[Line], paper: Rect, reach: f64, budget: &mut Budget) -> Result<Vec<Vec<Line>>, Refusal> {
    let mut index = Index::new(paper);
    lines.iter().enumerate().try_for_each(|(number, line)| index.insert(number, line.bounds, budget))?;
    let (mut is_taken, mut groups) = (vec![false; lines.len()], Vec::new());
    for first in 0..lines.len() {
        if std::mem::replace(&mut is_taken[first], true) {
            continue;
        }
        let (mut group, mut done) = (vec![lines[first]], 0);
        while let Some(around) = group.get(done).map(|line| line.bounds.inflate(reach, reach)) {
            for other in index.near(around, budget)? {
                if !is_taken[other] && overlaps(around, lines[other].bounds) {
                    is_taken[other] = true;
                    group.push(lines[other]);
                }
            }
            done += 1;
        }
        groups.extend((group.len() >= 10).then_some(group));
    }
    Ok(groups)
}

/// The frame of a grid that is drawn without one: its lines end one cell past the outer rules on every side.
fn implied_frame(group: &[Line]) -> Option<[Line; 4]> {
    let hull = group.iter().map(|line| line.bounds).reduce(|all, one| all.union(one))?;
    let is_open = |lines: &[Line], hull: Rect| {
        let Ok(run) = runs(lines).into_iter().exactly_one() else { return false };
        let (first, last) = (run[0].middle(), run[run.len() - 1].middle());
        let pitch = (last - first) / (run.len() - 1) as f64;
        [first - hull.y0, hull.y1 - last].iter().all(|margin| (margin / pitch - 1.0).abs() < 0.1)
    };
    let sides = [
        Rect { y1: hull.y0, ..hull },
        Rect { y0: hull.y1, ..hull },
        Rect { x1: hull.x0, ..hull },
        Rect { x0: hull.x1, ..hull },
    ];
    let line = |side: Rect| Line { bounds: side.inflate(TOUCH, TOUCH), contrast: u8::MAX, is_dashed: false };
    (is_open(group, hull) && is_open(&flip(group), flipped(hull))).then(|| sides.map(line))
}

fn among(group: &[Line], page: &[Line], budget: &mut Budget) -> Result<Vec<Lattice>, Refusal> {
    let mut found = Vec::new();
    for (level, upright) in iproduct!(runs(group), runs(&flip(group))) {
        budget.glance(page.len())?;
        let (rows, columns) = (level.len() - 1, upright.len() - 1);
        let frame = extent(&level, &upright);
        let (width, height) = (frame.width() / columns as f64, frame.height() / rows as f64);
        // The cells of a table are much wider than they are high.
        if width.max(height) > width.min(height) * if rows == columns { 2.5 } else { 1.5 }
            || rows.max(columns) > MOST_CELLS
        {
            continue;
        }
        let whole = Lattice::new(&level, &upright, page, budget)?;
        let span = |line: fn(Place) -> usize| whole.cells().map(line).minmax().into_option();
        let Some(((top, bottom), (left, right))) = span(|place| place.0).zip(span(|place| place.1)) else { continue };
        if whole.cells().count() * 4 < rows * columns {
            continue;
        }
        // The box of a title may stand on a grid, and be as high as a row.
        let is_boxed_in = bottom - top == right - left && right - left >= 3 && rows != columns;
        found.push(match is_boxed_in {
            true => Lattice::new(&level[top..=bottom + 1], &upright[left..=right + 1], page, budget)?,
            false => whole,
        });
    }
    Ok(found)
}
