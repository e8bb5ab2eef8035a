//! A picture as SVG, in plain shapes and presentation attributes so that layout programs read it as browsers do.

use super::outline::{outlines, pieces, regions};
use super::picture::{Content, Link, Picture, Tone};
use crate::puzzle::{Cell, Rules};
use itertools::Itertools;

/// The side of a cell, large enough for whole numbers to place everything.
const SIDE: i32 = 100;
const MARGIN: i32 = 6;
const CAGE_INSET: i32 = 9;
const INK: &str = "#111";

pub(super) fn render(picture: &Picture) -> String {
    let rules = picture.puzzle.rules();
    let size = rules.size() as i32;
    let (extent, pixels) = (size * SIDE + 2 * MARGIN, size * if size > 9 { 40 } else { 50 });
    let slots = Slots::new(rules);
    [
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" viewBox=\"-{MARGIN} -{MARGIN} {extent} {extent}\" \
             width=\"{pixels}\" height=\"{pixels}\" role=\"img\" aria-label=\"{size} by {size} Sudoku\" \
             font-family=\"Helvetica,Arial,sans-serif\" text-anchor=\"middle\">\
             <path fill=\"#fff\" d=\"M-{MARGIN}-{MARGIN}h{extent}v{extent}h-{extent}z\"/>"
        ),
        diagonal_shading(picture),
        picture.cell_tones.iter().map(|(&cell, &tone)| cell_mark(cell, tone)).collect(),
        lattice(rules),
        cages(rules),
        region_numbers(rules),
        picture.links.iter().map(|link| arrow(link, &slots)).collect(),
        picture.candidate_tones.iter().map(|(&at, &tone)| candidate_mark(picture, at, tone, &slots)).collect(),
        digits(picture, &slots),
        "</svg>".to_owned(),
    ]
    .concat()
}

fn corner(cell: Cell) -> (i32, i32) {
    (cell.column() as i32 * SIDE, cell.row() as i32 * SIDE)
}

fn path(attributes: &str, data: &str) -> String {
    if data.is_empty() { String::new() } else { format!("<path {attributes} d=\"{data}\"/>") }
}

fn square((x, y): (i32, i32), side: i32) -> String {
    format!("M{x} {y}h{side}v{side}h-{side}z")
}

/// Labels in one size and style, each centred on its point.
fn labels(font_size: i32, attributes: &str, labels: impl Iterator<Item = ((i32, i32), u8)>) -> String {
    // Half a digit's height; not every renderer knows `dominant-baseline`.
    let drop = font_size * 36 / 100;
    let texts: String =
        labels.map(|((x, y), label)| format!("<text x=\"{x}\" y=\"{}\">{label}</text>", y + drop)).collect();
    if texts.is_empty() { texts } else { format!("<g font-size=\"{font_size}\" {attributes}>{texts}</g>") }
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

fn diagonal_shading(picture: &Picture) -> String {
    let (diagonals, size) = (picture.puzzle.rules().diagonals(), picture.puzzle.size());
    let shaded = picture.cells().filter(|cell| {
        diagonals.main() && cell.row() == cell.column() || diagonals.anti() && cell.row() + cell.column() + 1 == size
    });
    path("fill=\"#dfdfdf\"", &shaded.map(|cell| square(corner(cell), SIDE)).join(""))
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

fn outline(cells: &[Cell], inset: i32) -> String {
    let mut data = String::new();
    for corners in outlines(cells) {
        let mut last = None;
        for corner in corners {
            let (x, y) = (corner.at.0 * SIDE + corner.inward.0 * inset, corner.at.1 * SIDE + corner.inward.1 * inset);
            data += &match last.replace(x) {
                None => format!("M{x} {y}"),
                Some(last_x) if last_x == x => format!("V{y}"),
                Some(_) => format!("H{x}"),
            };
        }
        data.push('z');
    }
    data
}

/// Dashed outlines with their sums. The pieces of a scattered cage all show its sum and one letter.
fn cages(rules: &Rules) -> String {
    let dashed = rules.cages().iter().map(|cage| outline(cage.cells(), CAGE_INSET)).join("");
    let mut letters = ('a'..='z').cycle();
    let (mut backing, mut sums) = (String::new(), String::new());
    for cage in rules.cages() {
        let (firsts, mut label) = (pieces(cage.cells()), cage.sum().to_string());
        if firsts.len() > 1 {
            label.extend(letters.next());
        }
        for (x, y) in firsts.into_iter().map(corner) {
            backing += &format!("M{} {}h{2}v24h-{2}z", x + 5, y + 5, label.len() * 13 + 5);
            sums += &format!("<text x=\"{}\" y=\"{}\">{label}</text>", x + 7, y + 25);
        }
    }
    if sums.is_empty() {
        return sums;
    }
    path("fill=\"none\" stroke=\"#333\" stroke-width=\"1.8\" stroke-dasharray=\"7 5\"", &dashed)
        + &path("fill=\"#fff\"", &backing)
        + &format!("<g font-size=\"23\" font-weight=\"bold\" text-anchor=\"start\" fill=\"{INK}\">{sums}</g>")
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
    fn new(rules: &Rules) -> Self {
        let columns = (rules.size() - 1).isqrt() + 1;
        let (columns, rows) = (columns as i32, rules.size().div_ceil(columns) as i32);
        let (side, top) = if rules.cages().is_empty() { (7, 7) } else { (14, 28) };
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

fn digits(picture: &Picture, slots: &Slots) -> String {
    let rules = picture.puzzle.rules();
    let (mut givens, mut filled, mut candidates) = (Vec::new(), Vec::new(), Vec::new());
    let (font_size, below_sum) = match (rules.cages().is_empty(), rules.size() > 9) {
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
