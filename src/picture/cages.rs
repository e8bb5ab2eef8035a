//! The traces of cages. Their lines are thin, and so close to the grid's that they would pass for its fringe.

use super::{
    findings::{Findings, Unread},
    ink::{Contents, Print},
    patch::Mark,
    plane::median,
    pyramid::brightness,
    sheet::{CELL, Sheet},
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// The changes between light and dark along three dashes, and across two lines.
const DASHED: usize = 5;
const DOUBLED: usize = 4;

pub(super) fn check(sheet: &Sheet, cells: &[Contents], with_notes: &[Cell], print: &Print, findings: &mut Findings) {
    let sides = sheet.sides();
    let mut caged = Vec::from_iter(cells.iter().filter(|it| has_sum(it, print)).map(|contents| contents.cell));
    let mut doubled = Vec::new();
    for &side in &sides {
        let level = |level: f32| print.as_dark_on_light(level);
        let along = |into: isize| Vec::from_iter((7..CELL - 7).map(|at| level(sheet.grey[side.pixel(at, into)])));
        let papers = [side.0, side.1].map(|cell| level(brightness(cells[sheet.index(cell)].patch.paper)));
        let paper = papers[0].min(papers[1]);
        let least = print.visible() * paper.max(100.0);
        for (cell, depths) in [(side.0, [-5, -6, -7]), (side.1, [4, 5, 6])] {
            let is_dashed = depths.into_iter().any(|into| swings(&along(into), 1.3 * least) >= DASHED);
            caged.extend(is_dashed.then_some(cell));
        }
        // Sharpening gives a dark line light halos, and a light line dark ones. Neither is a second line.
        let across = Vec::from_iter((-9..9).map(|into| median(along(into))));
        let is_dark = across.iter().map(|level| level - paper).max_by(|a, b| a.abs().total_cmp(&b.abs())) < Some(0.0);
        // It also lightens the core of a thick line, though not halfway to the paper.
        let halfway = (paper + across.iter().copied().fold(paper, f32::min)) / 2.0;
        let darkness = Vec::from_iter(across.iter().map(|level| level.clamp(halfway, paper)));
        doubled.extend((is_dark && swings(&darkness, 0.6 * least) >= DOUBLED).then_some(side.0));
    }
    caged.retain(|cell| !with_notes.contains(cell));
    // An app may outline the chosen cell, or every cell.
    if (6..sides.len() * 7 / 10).contains(&doubled.len()) {
        caged.extend(doubled);
    }
    if caged.iter().unique().count() >= 2 {
        findings.unread(Unread::Marks, caged);
    }
}

/// How often the levels rise or fall by `least`, by turns.
fn swings(levels: &[f32], least: f32) -> usize {
    let count = |mut sign: f32| {
        let (mut count, mut turn) = (0, levels[0]);
        for &level in levels {
            if sign * (level - turn) < 0.0 {
                turn = level;
            } else if sign * (level - turn) >= least {
                (count, sign, turn) = (count + 1, -sign, level);
            }
        }
        count
    };
    count(1.0).max(count(-1.0))
}

/// Whether a mark of a small number's size stands in the top left corner. Blur leaves it pale and illegible.
fn has_sum(contents: &Contents, print: &Print) -> bool {
    let is_sum = |mark: &Mark| {
        mark.offset().x.max(mark.offset().y) < -0.2
            && (4..CELL / 3).contains(&mark.area.height())
            && (4..CELL / 2).contains(&mark.area.width())
            && mark.pixels >= 12
    };
    contents.patch.marks(print.visible().max(0.2 * print.peak)).iter().any(is_sum)
}
