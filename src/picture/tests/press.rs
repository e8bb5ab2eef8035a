//! Draws puzzles in DejaVu, which the network has never seen.

use ab_glyph_rasterizer::{Point, Rasterizer, point};
use image::{Rgb, RgbImage};
use itertools::iproduct;
use skrifa::{
    FontRef, MetadataProvider,
    instance::{LocationRef, Size},
    outline::OutlinePen,
};

pub type Colour = [u8; 3];
pub const BLACK: Colour = [20, 20, 20];
pub const WHITE: Colour = [255, 255, 255];

pub fn fonts() -> [&'static [u8]; 8] {
    [
        dejavu::sans::regular(),
        dejavu::sans::bold(),
        dejavu::serif::regular(),
        dejavu::serif::bold(),
        dejavu::sans_mono::regular(),
        dejavu::sans_condensed::regular(),
        dejavu::serif_condensed::regular(),
        dejavu::sans::extra_light(),
    ]
}

#[derive(Clone, Copy)]
pub struct Type {
    pub font: &'static [u8],
    /// In cells.
    pub size: f32,
    pub colour: Colour,
}

impl Default for Type {
    fn default() -> Self {
        Self { font: dejavu::sans::regular(), size: 0.7, colour: BLACK }
    }
}

/// Places are in cells from the first grid's top left corner, across and then down.
pub struct Page {
    pub picture: RgbImage,
    cell: f32,
    margin: f32,
}

impl Page {
    pub fn new((across, down): (usize, usize), cell: f32, margin: f32, paper: Colour) -> Self {
        let pixels = |cells: usize| ((cells as f32 + 2.0 * margin) * cell) as u32;
        Self { picture: RgbImage::from_pixel(pixels(across), pixels(down), Rgb(paper)), cell, margin }
    }

    /// Black on white, over whatever `beneath` draws.
    pub fn plain(puzzle: &str, boxes: (usize, usize), beneath: impl FnOnce(&mut Self)) -> Self {
        let size = boxes.0 * boxes.1;
        let mut page = Self::new((size, size), 40.0, 1.2, WHITE);
        beneath(&mut page);
        page.rule((0.0, 0.0), boxes, BLACK, true);
        page.digits((0.0, 0.0), puzzle, Type::default());
        page
    }

    fn mix(&mut self, x: u32, y: u32, colour: Colour, cover: f32) {
        let Some(pixel) = self.picture.get_pixel_mut_checked(x, y) else { return };
        for (level, ink) in pixel.0.iter_mut().zip(colour) {
            *level = (f32::from(*level) + (f32::from(ink) - f32::from(*level)) * cover.clamp(0.0, 1.0)).round() as u8;
        }
    }

    fn pixels(&self, (x, y): (f32, f32)) -> (f32, f32) {
        ((x + self.margin) * self.cell, (y + self.margin) * self.cell)
    }

    /// With round ends, so a line of no length is a disc.
    pub fn line(&mut self, from: (f32, f32), to: (f32, f32), width: f32, colour: Colour) {
        let ((left, top), (right, bottom), radius) = (self.pixels(from), self.pixels(to), width * self.cell / 2.0);
        let span = |a: f32, b: f32| (a.min(b) - radius - 1.0) as u32..(a.max(b) + radius + 2.0) as u32;
        let (across, down) = (right - left, bottom - top);
        for (x, y) in iproduct!(span(left, right), span(top, bottom)) {
            let (dx, dy) = (x as f32 + 0.5 - left, y as f32 + 0.5 - top);
            let along = ((dx * across + dy * down) / (across * across + down * down).max(1e-6)).clamp(0.0, 1.0);
            self.mix(x, y, colour, radius + 0.5 - (dx - along * across).hypot(dy - along * down));
        }
    }

    /// The cell at that index of a 9x9.
    pub fn fill(&mut self, index: usize, colour: Colour) {
        let (left, top) = self.pixels(((index % 9) as f32, (index / 9) as f32));
        let span = |start: f32| start.round() as u32..(start + self.cell).round() as u32;
        iproduct!(span(left), span(top)).for_each(|(x, y)| self.mix(x, y, colour, 1.0));
    }

    pub fn rule(&mut self, (x, y): (f32, f32), boxes: (usize, usize), colour: Colour, is_framed: bool) {
        let size = boxes.0 * boxes.1;
        for line in (0..=size).filter(|line| is_framed || line % size != 0) {
            let width = |period: usize| if line % period == 0 { 0.075 } else { 0.025 };
            let (at, end) = (line as f32, size as f32);
            self.line((x, y + at), (x + end, y + at), width(boxes.0), colour);
            self.line((x + at, y), (x + at, y + end), width(boxes.1), colour);
        }
    }

    pub fn digits(&mut self, (x, y): (f32, f32), puzzle: &str, style: Type) {
        let size = puzzle.len().isqrt();
        for (index, symbol) in puzzle.chars().enumerate().filter(|&(_, symbol)| symbol != '.') {
            self.symbol((x + (index % size) as f32 + 0.5, y + (index / size) as f32 + 0.5), symbol, style);
        }
    }

    pub fn symbol(&mut self, centre: (f32, f32), symbol: char, style: Type) {
        let (font, em) = (FontRef::new(style.font).unwrap(), style.size * self.cell);
        let (glyph, size, side) = (font.charmap().map(symbol).unwrap(), Size::new(em), 2 * em as usize + 2);
        let advance = font.glyph_metrics(size, LocationRef::default()).advance_width(glyph).unwrap();
        let (x, y) = self.pixels(centre);
        let (left, top) = ((x - em) as u32, (y - em) as u32);
        let origin = point(x - left as f32 - advance / 2.0, y - top as f32 + 0.365 * em);
        let mut pen = Pen { ink: Rasterizer::new(side, side), origin, start: origin, last: origin };
        font.outline_glyphs().get(glyph).unwrap().draw(size, &mut pen).unwrap();
        pen.ink.for_each_pixel_2d(|x, y, cover| self.mix(left + x, top + y, style.colour, cover));
    }
}

struct Pen {
    ink: Rasterizer,
    origin: Point,
    start: Point,
    last: Point,
}

impl Pen {
    fn at(&self, x: f32, y: f32) -> Point {
        point(self.origin.x + x, self.origin.y - y)
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        (self.start, self.last) = (self.at(x, y), self.at(x, y));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.ink.draw_line(self.last, self.at(x, y));
        self.last = self.at(x, y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.ink.draw_quad(self.last, self.at(control_x, control_y), self.at(x, y));
        self.last = self.at(x, y);
    }

    fn curve_to(&mut self, _: f32, _: f32, _: f32, _: f32, _: f32, _: f32) {
        unreachable!("TrueType has no cubic curves")
    }

    fn close(&mut self) {
        self.ink.draw_line(self.last, self.start);
    }
}
