//! A picture as a list of shapes: the board, then its extra cells, then its captions.

use super::captions::wrapped;
use super::constraints::Layers;
use super::contents::{Slots, arrow, cell_marks, contents};
use super::extra::Panels;
use super::medium::Medium;
use super::outline::{pieces, regions};
use super::picture::Picture;
use super::shapes::{Colour, INK, Paint, SIDE, SOFT_INK, Shape, Step, Type, corner, labels, outline, path};
use crate::puzzle::Rules;

const MARGIN: i32 = 6;
/// The room for outside clues on each side.
const FRAME: i32 = 90;
/// The least width of a picture with words in it.
const ROOM_FOR_WORDS: i32 = 4 * SIDE;

/// On paper its measures, in hundredths of a cell, are the same for cells of any size.
pub(super) struct Drawing {
    /// How far it reaches above the board, and to the left of it.
    pub margin: i32,
    pub width: i32,
    pub height: i32,
    /// From the bottom up.
    pub shapes: Vec<Shape>,
}

impl Drawing {
    pub fn of(picture: &Picture, medium: Medium) -> Self {
        let (rules, geometry) = (picture.puzzle.rules(), picture.puzzle.geometry());
        let layers = Layers::of(rules, medium);
        let margin = MARGIN + if layers.has_outside_clues() { FRAME } else { 0 };
        let has_words = !layers.captions.is_empty() || !picture.unread.is_empty() || !geometry.extra().is_empty();
        let wide = (geometry.columns() as i32 * SIDE).max(if has_words { ROOM_FOR_WORDS } else { 0 });
        let (panels, panels_top) = (Panels::of(picture, wide), geometry.rows() as i32 * SIDE + margin);
        let wide = wide.max(panels.reach().0);
        let font_size = (wide / 25).min(30).max(wide / 45);
        let (pitch, letters) = (font_size * 22 / 15, wide * 9 / (font_size * 5));
        let top = panels_top + panels.reach().1 + if geometry.extra().is_empty() { 0 } else { MARGIN };
        let lines =
            layers.captions.iter().chain([&picture.unread]).flat_map(|caption| wrapped(caption, letters as usize));
        let captions = Vec::from_iter((0..).map(|line| (wide / 2, top + line * pitch + pitch / 2)).zip(lines));
        let height = margin + top + captions.len() as i32 * pitch;

        let slots = Slots::new(&geometry, layers.size_of_sums());
        let cells = Vec::from_iter(geometry.grid_cells().map(|cell| (cell, corner(cell))));
        let extra = contents(picture, &panels.cells, &Slots::new(&geometry, None));
        let mut shapes = layers.shading();
        shapes.extend(cell_marks(picture, &cells));
        shapes.extend(layers.under_lattice());
        shapes.extend(lattice(rules, medium));
        shapes.extend(layers.over_lattice());
        shapes.push(region_numbers(rules, medium));
        shapes.extend(picture.links.iter().flat_map(|link| arrow(link, &slots)));
        shapes.extend(contents(picture, &cells, &slots));
        shapes.push(panels.shape(panels_top, cell_marks(picture, &panels.cells), extra));
        shapes.push(labels(Type::new(font_size, SOFT_INK), captions));
        medium.adapt(&mut shapes);
        Self { margin, width: wide + 2 * margin, height, shapes }
    }

    /// The size of its smallest type, if it has any.
    pub fn smallest_type(&self) -> Option<f32> {
        smallest_type(&self.shapes)
    }
}

fn smallest_type(shapes: &[Shape]) -> Option<f32> {
    let size = |shape: &Shape| match shape {
        Shape::Texts(style, texts) if !texts.is_empty() => Some(style.size as f32),
        Shape::Inset { scale, shapes, .. } => Some(smallest_type(shapes)? * scale),
        _ => None,
    };
    shapes.iter().filter_map(size).min_by(f32::total_cmp)
}

fn lattice(rules: &Rules, medium: Medium) -> [Shape; 2] {
    let geometry = rules.geometry();
    let (rows, columns) = geometry.grid_shape();
    let (rows, columns) = (rows as i32, columns as i32);
    let mut thin = Vec::new();
    for (left, top) in geometry.corners().iter().copied().map(corner) {
        for x in (1..columns).map(|line| left + line * SIDE) {
            thin.extend([Step::Move((x, top)), Step::Line((x, top + rows * SIDE))]);
        }
        for y in (1..rows).map(|line| top + line * SIDE) {
            thin.extend([Step::Move((left, y)), Step::Line((left + columns * SIDE, y))]);
        }
    }
    // Large boards are shown with smaller cells.
    let weight = if geometry.rows().max(geometry.columns()) > 9 { 9.0 } else { 6.0 };
    let thick = regions(rules).into_iter().flat_map(|cells| outline(&cells, 0));
    [path(Paint::line(Colour::Ink(0x888888), 1.6), thin), path(Paint::line(INK, medium.border(weight)), thick)]
}

/// Borders cannot show which pieces belong together, so every cell of a scattered region carries its number.
fn region_numbers(rules: &Rules, medium: Medium) -> Shape {
    let scattered = (1..).zip(regions(rules)).filter(|(_, cells)| pieces(cells).len() > 1);
    let size = medium.type_size(18, 26);
    let numbers = scattered.flat_map(|(number, cells)| {
        cells.into_iter().map(corner).map(move |(x, y)| ((x + SIDE - size + 3, y + SIDE - size + 4), number))
    });
    labels(Type::new(size, Colour::Ink(0x555555)), numbers)
}
