//! Ink without an outline of its own: blots, glare, pale lines, and colour that is no darker than its paper.

use super::{
    findings::{Doubt, Findings, Unread},
    ink::{Contents, Print},
    patch::{MIDDLE, Mark},
    plane::{Area, median, quantile},
    pyramid::{Colour, brightness, difference, hue},
    sheet::{CELL, Sheet},
};
use crate::puzzle::Cell;
use itertools::{Itertools, iproduct};

/// How far a fill must stand out from the paper around it.
const BLOT: f32 = 0.1;
const PALEST_LINE: f32 = 0.12;
/// A line runs at least this far through a cell.
const LONG: usize = 2 * CELL / 3;
/// A camera's noise changes a hue by less.
const OTHER_HUE: f32 = 40.0;

pub(super) fn check(sheet: &Sheet, cells: &[Contents], with_notes: &[Cell], print: &Print, findings: &mut Findings) {
    let blots = Vec::from_iter(cells.iter().filter(|contents| contents.patch.blot > BLOT));
    // Alone on paper, a pale blot is a stain, and a band is the shadow of a fold.
    let is_plain = |contents: &&Contents| contents.patch.blot > 1.4 * BLOT && !contents.patch.is_banded;
    if print.is_clean() || blots.len() >= 2 || blots.iter().any(is_plain) {
        findings.unread(Unread::Shading, blots.iter().map(|contents| contents.cell));
    }

    let light = |contents: &Contents| print.as_dark_on_light(brightness(contents.patch.paper));
    let usual_light = median(cells.iter().map(light)).max(1.0);
    let mut crossed = Vec::new();
    for contents in cells.iter().filter(|contents| contents.solid_figure(print).is_none()) {
        // A blot as dark as the digits, or a whole cell that is, may have one under it.
        let darkness = contents.patch.blot.max(1.0 - light(contents) / usual_light);
        if darkness > (0.75 * print.peak).max(0.65) {
            findings.doubt(Doubt::Hidden, [contents.cell]);
        }
        if !print.is_clean() {
            check_cover(sheet, contents, cells, print, findings);
        }
        if contents.strays.is_empty() && has_other_hue(sheet, contents) {
            findings.doubt(Doubt::Faint, [contents.cell]);
        }
        // In a shadow the same noise is a larger share of the light.
        let noise = print.visible() * (usual_light / light(contents).max(1.0)).max(1.0);
        let lines =
            if with_notes.contains(&contents.cell) { Vec::new() } else { lines(contents, noise.max(PALEST_LINE)) };
        crossed.extend((!lines.is_empty()).then_some(contents.cell));
        findings.unread(Unread::Marks, lines.iter().any(is_ring).then_some(contents.cell));
    }
    // A stain lies in a cell or two. Pale lines and cages cross many.
    if crossed.len() >= 3 {
        findings.unread(Unread::Marks, crossed);
    }
}

/// Glare, a crumb or a coloured disc on a blank cell of a photo. A shadow only darkens the paper.
fn check_cover(sheet: &Sheet, contents: &Contents, cells: &[Contents], print: &Print, findings: &mut Findings) {
    const BURNT_OUT: f32 = 245.0;
    const OTHER_COLOUR: f32 = 0.12;
    let colour = |area: Area| sheet.usual_colour(&area.pixels().map(|it| contents.patch.on_sheet(it)).collect_vec());
    let corner = |(x, y)| colour(Area::pixel((x, y)).widened(1));
    let (middle, corners) = (colour(MIDDLE), iproduct!([7, CELL - 8], [7, CELL - 8]).map(corner).collect_vec());
    let light = brightness(middle);
    // Paper that is merely overexposed still shows digits somewhere.
    let is_dimmer = |other: &&Contents| brightness(other.patch.paper) < 0.95 * light;
    let is_peak = corners.iter().all(|&corner| brightness(corner) < 0.95 * light);
    let is_glare = (light > BURNT_OUT || is_peak)
        && cells.iter().filter(|other| other.solid_figure(print).is_some()).all(|other| is_dimmer(&other))
        && 4 * cells.iter().filter(is_dimmer).count() >= 3 * cells.len();
    let in_same_light = |corner: Colour| corner.map(|level| level * light / brightness(corner).max(1.0));
    if is_glare || corners.iter().all(|&corner| light - brightness(corner) > OTHER_COLOUR * light.max(100.0)) {
        findings.doubt(Doubt::Hidden, [contents.cell]);
    } else if corners.iter().all(|&corner| difference(middle, in_same_light(corner)) > OTHER_COLOUR) {
        findings.unread(Unread::Shading, [contents.cell]);
    }
}

fn lines(contents: &Contents, level: f32) -> Vec<Mark> {
    let is_line = |mark: &Mark| mark.area.extent() >= LONG && !contents.patch.is_fringe(mark);
    contents.patch.marks(level).into_iter().filter(is_line).collect()
}

/// Whether a line goes round the middle of its cell.
fn is_ring(line: &Mark) -> bool {
    line.area.width().min(line.area.height()) >= LONG && line.offset().length() < 0.08
}

/// A red digit on a blue highlight may have the very brightness of its paper.
fn has_other_hue(sheet: &Sheet, contents: &Contents) -> bool {
    let patch = &contents.patch;
    let change = |pixel| (hue(sheet.colour(patch.on_sheet(pixel))) - hue(patch.paper)).length();
    quantile(MIDDLE.pixels().map(change), 0.95) > OTHER_HUE
}
