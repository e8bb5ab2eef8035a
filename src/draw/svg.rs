//! A picture as SVG, in plain shapes and presentation attributes so that layout programs read it as browsers do.

use super::captions::wrapped;
use super::constraints::Layers;
use super::extra::Panels;
use super::outline::{Point, pieces, regions};
use super::picture::{Content, Link, Picture, Tone};
use super::shapes::{INK, SIDE, corner, labels, outline, path, square};
use crate::puzzle::{Cell, Geometry, Rules};
use itertools::Itertools;

const MARGIN: i32 = 6;
/// The room for outside clues on each side.
const FRAME: i32 = 90;
/// The least width of a picture with words in it.
const ROOM_FOR_WORDS: i32 = 4 * SIDE;

impl Picture {
    /// One `<svg>` element that stands alone as a file, and has no ids or styles to clash inside a page.
    pub fn svg(&self) -> String {
        render(self)
    }

    /// How many cells would span the longer side of the board with all that stands below it.
    pub(super) fn span(&self) -> usize {
        if self.puzzle.is_plain() {
            return self.puzzle.size();
        }
        let frame = Frame::of(self, &Layers::of(self.puzzle.rules()));
        (frame.width.max(frame.height) / SIDE) as usize
    }
}

/// The measures of a picture: the board, then its extra cells, then its captions.
struct Frame {
    margin: i32,
    width: i32,
    height: i32,
    panels: Panels,
    panels_top: i32,
    font_size: i32,
    captions: Vec<(Point, String)>,
}

impl Frame {
    fn of(picture: &Picture, layers: &Layers) -> Self {
        let geometry = picture.puzzle.geometry();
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
        let (width, height) = (wide + 2 * margin, margin + top + captions.len() as i32 * pitch);
        Self { margin, width, height, panels, panels_top, font_size, captions }
    }
}

fn render(picture: &Picture) -> String {
    let (rules, geometry) = (picture.puzzle.rules(), picture.puzzle.geometry());
    let (rows, columns, layers) = (geometry.rows(), geometry.columns(), Layers::of(rules));
    let Frame { margin, width, height, panels, panels_top, font_size, captions } = Frame::of(picture, &layers);
    let side = rows.max(columns) as i64;
    let pixels = |length: i32| {
        i64::from(length) * side * if side > 9 { 40 } else { 50 } / (side * i64::from(SIDE) + 2 * i64::from(MARGIN))
    };
    let slots = Slots::new(&geometry, layers.has_cages());
    let cells = Vec::from_iter(geometry.grid_cells().map(|cell| (cell, corner(cell))));
    let extra = contents(picture, &panels.cells, &Slots::new(&geometry, false), false);
    [
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-{margin} -{margin} {width} {height}\" \
             width=\"{}\" height=\"{}\" role=\"img\" aria-label=\"{rows} by {columns} Sudoku\" \
             font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\">\
             <path fill=\"#fff\" d=\"M-{margin}-{margin}h{width}v{height}h-{width}z\"/>",
            pixels(width),
            pixels(height),
        ),
        layers.shading(),
        cell_marks(picture, &cells),
        layers.under_lattice(),
        lattice(rules),
        layers.over_lattice(),
        region_numbers(rules),
        picture.links.iter().map(|link| arrow(link, &slots)).collect(),
        contents(picture, &cells, &slots, layers.has_cages()),
        panels.svg(panels_top, &cell_marks(picture, &panels.cells), &extra),
        labels(font_size, "fill=\"#333\"", captions.into_iter()),
        "</svg>".to_owned(),
    ]
    .concat()
}

/// A tone's strong and pale colours.
fn colours(tone: Tone) -> (&'static str, &'static str) {
    match tone {
        Tone::Focus => ("#1d5fbf", "#d6e6ff"),
        Tone::Alternate => ("#a86400", "#ffe9b8"),
        Tone::Placed => ("#17753a", "#cff0d8"),
        Tone::Wrong => ("#c4202b", "#ffdad8"),
    }
}

fn cell_marks(picture: &Picture, cells: &[(Cell, Point)]) -> String {
    cells.iter().filter_map(|(cell, corner)| Some(cell_mark(*corner, *picture.cell_tones.get(cell)?))).collect()
}

fn cell_mark((x, y): Point, tone: Tone) -> String {
    let (strong, pale) = colours(tone);
    let ring = |shape: &str| {
        format!(
            "<rect x=\"{}\" y=\"{}\" width=\"88\" height=\"88\" fill=\"none\" stroke=\"{strong}\" {shape}/>",
            x + 6,
            y + 6
        )
    };
    path(&format!("fill=\"{pale}\""), &square((x, y), SIDE))
        + &match tone {
            Tone::Focus => String::new(),
            Tone::Alternate => ring("stroke-width=\"2\" stroke-dasharray=\"3 5\""),
            Tone::Placed => ring("stroke-width=\"3\" rx=\"18\""),
            Tone::Wrong => ring("stroke-width=\"5\""),
        }
}

fn lattice(rules: &Rules) -> String {
    let geometry = rules.geometry();
    let (rows, columns) = geometry.grid_shape();
    let (rows, columns) = (rows as i32, columns as i32);
    let mut thin = String::new();
    for (x, y) in geometry.corners().iter().copied().map(corner) {
        for line in 1..rows.max(columns) {
            thin.extend((line < columns).then(|| format!("M{} {y}V{}", x + line * SIDE, y + rows * SIDE)));
            thin.extend((line < rows).then(|| format!("M{x} {}H{}", y + line * SIDE, x + columns * SIDE)));
        }
    }
    // Large boards are printed with smaller cells.
    let weight = if geometry.rows().max(geometry.columns()) > 9 { 9 } else { 6 };
    let thick = regions(rules).iter().map(|cells| outline(cells, 0)).join("");
    path("fill=\"none\" stroke=\"#888\" stroke-width=\"1.6\"", &thin)
        + &path(&format!("fill=\"none\" stroke=\"{INK}\" stroke-width=\"{weight}\""), &thick)
}

/// Borders cannot show which pieces belong together, so every cell of a scattered region carries its number.
fn region_numbers(rules: &Rules) -> String {
    let scattered = (1..).zip(regions(rules)).filter(|(_, cells)| pieces(cells).len() > 1);
    let numbers = scattered.flat_map(|(number, cells)| {
        cells.into_iter().map(corner).map(move |(x, y)| ((x + SIDE - 15, y + SIDE - 14), number))
    });
    labels(18, "fill=\"#555\" font-style=\"italic\"", numbers)
}

/// Where each candidate sits within its cell.
struct Slots {
    lowest: u8,
    columns: i32,
    origin: (i32, i32),
    pitch: (i32, i32),
    font_size: i32,
}

impl Slots {
    fn new(geometry: &Geometry, has_cages: bool) -> Self {
        let columns = (geometry.digit_count() - 1).isqrt() + 1;
        let (columns, rows) = (columns as i32, geometry.digit_count().div_ceil(columns) as i32);
        let (side, top) = if has_cages { (14, 28) } else { (7, 7) };
        let pitch = ((SIDE - 2 * side) / columns, (SIDE - top - side.min(10)) / rows);
        let origin = ((SIDE - pitch.0 * (columns - 1)) / 2, top + pitch.1 / 2 + 1);
        let font_size = (pitch.0 * if geometry.highest() > 9 { 76 } else { 90 } / 100).min(pitch.1 * 95 / 100).min(30);
        Self { lowest: geometry.lowest(), columns, origin, pitch, font_size }
    }

    /// Of a digit in the cell with that corner.
    fn centre(&self, (x, y): Point, digit: u8) -> Point {
        let slot = i32::from(digit - self.lowest);
        (x + self.origin.0 + slot % self.columns * self.pitch.0, y + self.origin.1 + slot / self.columns * self.pitch.1)
    }

    fn radius(&self) -> i32 {
        (self.pitch.0.min(self.pitch.1) / 2).min(18)
    }
}

fn candidate_mark((x, y): Point, tone: Tone, slots: &Slots) -> String {
    let (r, (strong, pale)) = (slots.radius(), colours(tone));
    let paint = |width: i32| format!("fill=\"{pale}\" stroke=\"{strong}\" stroke-width=\"{width}\"");
    let circle = |width| format!("<circle cx=\"{x}\" cy=\"{y}\" r=\"{r}\" {}/>", paint(width));
    let slant = r * 7 / 10;
    match tone {
        Tone::Focus => circle(2),
        Tone::Alternate => path(&paint(2), &square((x - r + 1, y - r + 1), 2 * r - 2)),
        Tone::Placed => circle(5),
        Tone::Wrong => circle(2) + &path(&paint(2), &format!("M{} {}l{2}-{2}", x - slant, y + slant, 2 * slant)),
    }
}

/// Bowed, so that it misses the candidates in line with its ends and the link that comes back the other way.
fn arrow(link: &Link, slots: &Slots) -> String {
    let ends = [link.from, link.to].map(|(cell, digit)| slots.centre(corner(cell), digit));
    let [from, to] = ends.map(|(x, y)| (f64::from(x), f64::from(y)));
    let towards = |a: (f64, f64), b: (f64, f64)| {
        let length = (b.0 - a.0).hypot(b.1 - a.1);
        ((b.0 - a.0) / length, (b.1 - a.1) / length, length)
    };
    let (dx, dy, length) = towards(from, to);
    let bow = (length / 8.0).clamp(30.0, 50.0);
    let control = (from.0.midpoint(to.0) + dy * bow, from.1.midpoint(to.1) - dx * bow);
    let point = |end: (f64, f64), along: f64, aside: f64| {
        let ((dx, dy, _), along) = (towards(end, control), along + f64::from(slots.radius()));
        format!("{:.0} {:.0}", end.0 + dx * along - dy * aside, end.1 + dy * along + dx * aside)
    };
    let dashes = if link.strong { "" } else { " stroke-dasharray=\"9 6\"" };
    let shaft = format!("M{}Q{:.0} {:.0} {}", point(from, 0.0, 0.0), control.0, control.1, point(to, 10.0, 0.0));
    let head = format!("M{}L{}L{}z", point(to, 0.0, 0.0), point(to, 14.0, 6.0), point(to, 14.0, -6.0));
    path(&format!("fill=\"none\" stroke=\"#7a3db8\" stroke-width=\"3\"{dashes}"), &shaft)
        + &path("fill=\"#7a3db8\"", &head)
}

/// The digits and the candidates of these cells, each of which comes with its corner.
fn contents(picture: &Picture, cells: &[(Cell, Point)], slots: &Slots, has_cages: bool) -> String {
    let (mut givens, mut filled, mut candidates, mut marks) = (Vec::new(), Vec::new(), Vec::new(), String::new());
    let (font_size, below_sum) = match (!has_cages, picture.puzzle.geometry().highest() > 9) {
        (true, false) => (64, 0),
        (true, true) => (58, 0),
        (false, false) => (56, 5),
        (false, true) => (50, 6),
    };
    for &(cell, (x, y)) in cells {
        let centre = (x + SIDE / 2, y + SIDE / 2 + below_sum);
        match picture.content(cell) {
            Content::Given(digit) => givens.push((centre, digit)),
            Content::Filled(digit) => filled.push((centre, digit)),
            Content::Candidates(set) => {
                for digit in set.iter() {
                    let (slot, tone) = (slots.centre((x, y), digit), picture.candidate_tones.get(&(cell, digit)));
                    marks.extend(tone.map(|&tone| candidate_mark(slot, tone, slots)));
                    candidates.push((slot, digit));
                }
            }
        }
    }
    // Weight tells givens from the rest on a black-and-white printer.
    let weight = if filled.is_empty() { "" } else { " font-weight=\"bold\"" };
    marks
        + &labels(font_size, &format!("fill=\"{INK}\"{weight}"), givens.into_iter())
        + &labels(font_size, "fill=\"#35598f\"", filled.into_iter())
        + &labels(slots.font_size, "fill=\"#333\"", candidates.into_iter())
}
