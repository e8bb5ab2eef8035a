//! A picture as SVG, in plain shapes and presentation attributes so that layout programs read it as browsers do.

use super::constraints::Layers;
use super::outline::{pieces, regions};
use super::picture::{Content, Link, Picture, Tone};
use super::shapes::{INK, SIDE, corner, labels, outline, path, square};
use crate::puzzle::{Cell, Rules};
use itertools::Itertools;

const MARGIN: i32 = 6;
/// The room for outside clues on each side.
const FRAME: i32 = 90;
const CAPTION_LINE: i32 = 44;

impl Picture {
    /// One `<svg>` element that stands alone as a file, and has no ids or styles to clash inside a page.
    pub fn svg(&self) -> String {
        render(self)
    }
}

fn render(picture: &Picture) -> String {
    let rules = picture.puzzle.rules();
    let (size, mut layers) = (rules.size() as i32, Layers::of(rules));
    layers.captions.extend(caption_lines(&picture.unread));
    let margin = MARGIN + if layers.has_outside_clues() { FRAME } else { 0 };
    let width = size * SIDE + 2 * margin;
    let height = width + layers.captions.len() as i32 * CAPTION_LINE;
    let pixels = |length: i32| length * size * if size > 9 { 40 } else { 50 } / (size * SIDE + 2 * MARGIN);
    let slots = Slots::new(rules, layers.has_cages());
    let captions = (0..).zip(&layers.captions).map(|(line, caption)| {
        ((size * SIDE / 2, size * SIDE + margin + line * CAPTION_LINE + CAPTION_LINE / 2), caption)
    });
    [
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-{margin} -{margin} {width} {height}\" \
             width=\"{}\" height=\"{}\" role=\"img\" aria-label=\"{size} by {size} Sudoku\" \
             font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\">\
             <path fill=\"#fff\" d=\"M-{margin}-{margin}h{width}v{height}h-{width}z\"/>",
            pixels(width),
            pixels(height),
        ),
        layers.shading(),
        picture.cell_tones.iter().map(|(&cell, &tone)| cell_mark(cell, tone)).collect(),
        layers.under_lattice(),
        lattice(rules),
        layers.over_lattice(),
        region_numbers(rules),
        picture.links.iter().map(|link| arrow(link, &slots)).collect(),
        picture.candidate_tones.iter().map(|(&at, &tone)| candidate_mark(picture, at, tone, &slots)).collect(),
        digits(picture, &slots, layers.has_cages()),
        labels((size * 4).min(30), "fill=\"#333\"", captions),
        "</svg>".to_owned(),
    ]
    .concat()
}

/// A user's text, escaped, in lines that fit under any grid.
fn caption_lines(text: &str) -> Vec<String> {
    const LETTERS: usize = 44;
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < LETTERS) {
            Some(line) => line.extend([" ", word]),
            None => lines.push(word.into()),
        }
    }
    lines.iter().map(|line| maud::html! { (line) }.into_string()).collect()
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

fn cell_mark(cell: Cell, tone: Tone) -> String {
    let ((x, y), (strong, pale)) = (corner(cell), colours(tone));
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
    let (size, length) = (rules.size() as i32, rules.size() as i32 * SIDE);
    let thin = (1..size).map(|line| format!("M{0} 0V{length}M0 {0}H{length}", line * SIDE)).join("");
    // Large boards are printed with smaller cells.
    let weight = if size > 9 { 9 } else { 6 };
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
    columns: i32,
    origin: (i32, i32),
    pitch: (i32, i32),
    font_size: i32,
}

impl Slots {
    fn new(rules: &Rules, has_cages: bool) -> Self {
        let columns = (rules.size() - 1).isqrt() + 1;
        let (columns, rows) = (columns as i32, rules.size().div_ceil(columns) as i32);
        let (side, top) = if has_cages { (14, 28) } else { (7, 7) };
        let pitch = ((SIDE - 2 * side) / columns, (SIDE - top - side.min(10)) / rows);
        let origin = ((SIDE - pitch.0 * (columns - 1)) / 2, top + pitch.1 / 2 + 1);
        let font_size = (pitch.0 * if rules.size() > 9 { 76 } else { 90 } / 100).min(pitch.1 * 95 / 100).min(30);
        Self { columns, origin, pitch, font_size }
    }

    fn centre(&self, (cell, digit): (Cell, u8)) -> (i32, i32) {
        let ((x, y), slot) = (corner(cell), i32::from(digit) - 1);
        (x + self.origin.0 + slot % self.columns * self.pitch.0, y + self.origin.1 + slot / self.columns * self.pitch.1)
    }

    fn radius(&self) -> i32 {
        (self.pitch.0.min(self.pitch.1) / 2).min(18)
    }
}

fn candidate_mark(picture: &Picture, candidate: (Cell, u8), tone: Tone, slots: &Slots) -> String {
    if !matches!(picture.content(candidate.0), Content::Candidates(_)) {
        return String::new();
    }
    let ((x, y), r, (strong, pale)) = (slots.centre(candidate), slots.radius(), colours(tone));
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
    let [from, to] = [link.from, link.to].map(|end| slots.centre(end)).map(|(x, y)| (f64::from(x), f64::from(y)));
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

fn digits(picture: &Picture, slots: &Slots, has_cages: bool) -> String {
    let rules = picture.puzzle.rules();
    let (mut givens, mut filled, mut candidates) = (Vec::new(), Vec::new(), Vec::new());
    let (font_size, below_sum) = match (!has_cages, rules.size() > 9) {
        (true, false) => (64, 0),
        (true, true) => (58, 0),
        (false, false) => (56, 5),
        (false, true) => (50, 6),
    };
    for cell in picture.cells() {
        let (x, y) = corner(cell);
        let centre = (x + SIDE / 2, y + SIDE / 2 + below_sum);
        match picture.content(cell) {
            Content::Given(digit) => givens.push((centre, digit)),
            Content::Filled(digit) => filled.push((centre, digit)),
            Content::Candidates(set) => candidates.extend(set.iter().map(|digit| (slots.centre((cell, digit)), digit))),
        }
    }
    // Weight tells givens from the rest on a black-and-white printer.
    let weight = if filled.is_empty() { "" } else { " font-weight=\"bold\"" };
    labels(font_size, &format!("fill=\"{INK}\"{weight}"), givens.into_iter())
        + &labels(font_size, "fill=\"#35598f\"", filled.into_iter())
        + &labels(slots.font_size, "fill=\"#333\"", candidates.into_iter())
}
