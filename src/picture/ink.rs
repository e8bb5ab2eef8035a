//! Sorts the ink of a grid by size and darkness, against the grid's own digits: figures, smaller marks, and grain.

use super::{
    glyph::{Glyph, OUTLINE},
    patch::{self, DIMMEST, MIDDLE, Mark, Patch},
    plane::{median, quantile},
    sheet::{CELL, Sheet},
};
use crate::puzzle::Cell;
use itertools::Itertools;

/// Nothing paler is ink, even on a screen.
const PALEST: f32 = 0.05;

/// A digit that has faded to this may still be known by its shape.
const TRACE: f32 = 0.03;
/// In a photo, paler ink than this share of the digits' may be a stain, or print that shows through.
pub(super) const SOLID: f32 = 0.45;
/// No photo of paper has less grain.
const CLEANEST: f32 = 0.008;
/// Pencil marks have less than this share of the digits' height.
pub(super) const SHORTEST_FIGURE: f32 = 0.62;

/// What is usual in one grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Print {
    /// Whether the digits are lighter than their paper.
    pub is_light: bool,
    /// The darkest ink of a digit, and its height in pixels.
    pub peak: f32,
    pub height: f32,
    /// The darkest ink of a blank cell.
    pub grain: f32,
}

impl Print {
    /// Whether the paper is as even as only a screen or a drawing is.
    pub fn is_clean(&self) -> bool {
        self.grain < CLEANEST
    }

    /// A level as it would be if the digits were dark on light paper.
    pub fn as_dark_on_light(&self, level: f32) -> f32 {
        if self.is_light { 255.0 - level } else { level }
    }

    /// A change of level on paper of that level, as the share of its light that [`Patch::ink`] would give.
    pub fn as_ink(&self, change: f32, paper: f32) -> f32 {
        change / self.as_dark_on_light(paper).max(DIMMEST)
    }

    /// Ink that is surely more than grain.
    pub fn visible(&self) -> f32 {
        (3.0 * self.grain).max(PALEST)
    }

    /// Ink that is surely more than a stain, or print that shows through.
    pub fn solid(&self) -> f32 {
        if self.is_clean() { self.visible() } else { (SOLID * self.peak).max(PALEST) }
    }
}

/// A mark of a digit's size in the middle of a cell.
pub(super) struct Figure {
    pub mark: Mark,
    pub glyph: Glyph,
}

pub(super) struct Contents {
    pub cell: Cell,
    pub patch: Patch,
    pub figure: Option<Figure>,
    /// The solid ink that is not the figure's.
    pub strays: Vec<Mark>,
}

impl Contents {
    pub fn solid_figure(&self, print: &Print) -> Option<&Figure> {
        self.figure.as_ref().filter(|figure| figure.mark.peak >= print.solid())
    }
}

/// `None` if no cell holds anything like a digit.
pub(super) fn sort(sheet: &Sheet) -> Option<(Print, Vec<Contents>)> {
    let extremes = sheet.cells().map(|cell| patch::extremes(sheet, Sheet::area(cell)));
    let is_light = extremes.map(|(darker, lighter)| lighter - darker).sum::<f32>() > 0.0;
    let patches = Vec::from_iter(sheet.cells().map(|cell| Patch::new(sheet, Sheet::area(cell), is_light)));
    let middles = Vec::from_iter(patches.iter().map(middle_mark));

    let tall = Vec::from_iter(middles.iter().flatten().filter(|mark| mark.area.height() >= CELL / 4));
    let dark = tall.iter().map(|mark| mark.peak).sorted_by(|a, b| b.total_cmp(a)).take(3).next_back()?;
    let strong = Vec::from_iter(tall.into_iter().filter(|mark| mark.peak >= dark / 2.0));
    // Pencil marks may outnumber the digits, but they are not taller.
    let heights = || strong.iter().map(|mark| mark.area.height() as f32);
    let tallest = quantile(heights(), 0.85);
    let height = median(heights().filter(|&height| height >= 0.65 * tallest));
    let peak = median(strong.iter().map(|mark| mark.peak));
    let grain = median(patches.iter().map(|patch| grain(patch, peak)));
    let print = Print { is_light, peak, height, grain };

    let cells = itertools::izip!(sheet.cells(), patches, middles);
    Some((print, cells.map(|(cell, patch, middle)| contents(cell, patch, middle, &print)).collect()))
}

/// How dark the paper's own ink gets. Around a digit, its blur must be left out.
fn grain(patch: &Patch, digit_peak: f32) -> f32 {
    let share = if patch.peak() < 0.3 * digit_peak { 0.95 } else { 0.55 };
    quantile(patch.ink.values_in(MIDDLE.widened(4).within(patch.inside)), share)
}

/// The largest mark that reaches the middle of the cell, with the pieces that hairlines have parted from it.
fn middle_mark(patch: &Patch) -> Option<Mark> {
    let peak = Some(patch.peak()).filter(|&peak| peak >= TRACE)?;
    let mut marks = patch.marks(OUTLINE * peak);
    marks.retain(|mark| mark.area.meets(MIDDLE.widened(3)) && !patch.is_fringe(mark));
    let largest = marks.iter().position_max_by_key(|mark| (mark.area.meets(MIDDLE), mark.pixels))?;
    let mut whole = marks.swap_remove(largest);
    // Where the paper is bare, the hairlines themselves can be followed.
    let is_bare = quantile(patch.ink.values_in(patch.inside), 0.7) < CLEANEST;
    let faint = if is_bare { patch.marks(OUTLINE * peak / 3.0) } else { Vec::new() };
    let joined = faint.into_iter().find(|mark| mark.area.contains(whole.area)).map_or(whole.area, |mark| mark.area);
    let is_piece = |mark: &Mark, whole: Mark| mark.area.meets(whole.area.widened(2)) || joined.contains(mark.area);
    while let Some(piece) = marks.iter().position(|mark| is_piece(mark, whole)) {
        whole = whole.joined(marks.swap_remove(piece));
    }
    Some(whole)
}

fn contents(cell: Cell, patch: Patch, middle: Option<Mark>, print: &Print) -> Contents {
    let is_figure = |mark: &Mark| {
        mark.area.height() as f32 >= SHORTEST_FIGURE * print.height
            && mark.peak >= (2.0 * print.grain).min(print.solid())
    };
    let figure = middle.filter(is_figure).map(|mark| Figure { mark, glyph: Glyph::cut(&patch.ink, mark.area) });
    let solid = figure.as_ref().map(|figure| figure.mark).filter(|mark| mark.peak >= print.solid());
    // JPEG leaves ripples around strong ink.
    let level = print.solid().max(0.2 * patch.ink.highest(patch.inside));
    let mut strays = patch.marks(level);
    strays.retain(|mark| {
        let is_figure = solid.is_some_and(|figure| {
            mark.area.meets(figure.area) && (figure.area.widened(4).contains(mark.area) || !print.is_clean())
        });
        let is_speck = mark.area.extent() <= if print.is_clean() { 2 } else { 6 };
        !is_figure && !is_speck && !patch.is_fringe(mark)
    });
    Contents { cell, patch, figure, strays }
}
