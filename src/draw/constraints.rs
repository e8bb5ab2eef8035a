//! Every kind of constraint as SVG, drawn as setters draw it.

use super::cages::Cages;
use super::lines::{self, BLUE, GREEN, GREY, OLIVE, ORANGE, PEACH, PURPLE, ROSE, STEEL, TEAL};
use super::outline::Point;
use super::shapes::{INK, SIDE, centre, chevron, circle, corner, labels, path, square, stroke, towards};
use crate::puzzle::{Cell, Constraint, Rules};
use itertools::Itertools;
use std::collections::BTreeMap;
use std::fmt::Display;

const SHADE: &str = "#dfdfdf";
/// Extra regions take these in turn, so that two that touch can be told apart.
const REGION_SHADES: [&str; 4] = [SHADE, "#dcebf7", "#f7ecd4", "#e2f2de"];
const OUTLINED: &str = "fill=\"#fff\" stroke=\"#111\" stroke-width=\"2.5\"";

/// What the constraints add to a picture, from the bottom up.
#[derive(Default)]
pub(super) struct Layers {
    size: usize,
    shades: BTreeMap<&'static str, Vec<Cell>>,
    lines: String,
    /// Bulbs and ends, which cover the lines that lead to them.
    bulbs: String,
    cages: Cages,
    marks: String,
    /// Small notes in the bottom left corners of cells.
    tags: BTreeMap<Cell, Vec<String>>,
    /// The clues at each place outside the grid.
    outside: BTreeMap<Point, Vec<OutsideClue>>,
    /// The rules that hold for the whole grid and have no picture.
    pub captions: Vec<String>,
    regions: usize,
    twins: usize,
}

#[derive(Clone, Copy)]
struct OutsideClue {
    value: u32,
    style: Style,
    /// The centre of the first cell that it looks at.
    target: Point,
}

#[derive(Clone, Copy)]
enum Style {
    Bare,
    Circled,
    Boxed,
    Arrow,
}

impl Layers {
    pub fn of(rules: &Rules) -> Self {
        let mut layers = Self { size: rules.size(), ..Self::default() };
        rules.constraints().iter().for_each(|constraint| layers.add(constraint));
        layers.captions.dedup();
        layers
    }

    pub fn has_cages(&self) -> bool {
        !self.cages.is_empty()
    }

    pub fn has_outside_clues(&self) -> bool {
        !self.outside.is_empty()
    }

    pub fn shading(&self) -> String {
        let squares = |cells: &[Cell]| cells.iter().sorted().dedup().map(|&cell| square(corner(cell), SIDE)).join("");
        self.shades.iter().map(|(colour, cells)| path(&format!("fill=\"{colour}\""), &squares(cells))).collect()
    }

    pub fn under_lattice(&self) -> String {
        [&self.lines[..], &self.bulbs].concat()
    }

    pub fn over_lattice(&self) -> String {
        let tags =
            self.tags.iter().map(|(&cell, tags)| ((corner(cell).0 + 12, corner(cell).1 + SIDE - 20), tags.join(" ")));
        let outside = self.outside.iter().map(|(&place, clues)| outside_clues(place, clues));
        self.cages.svg()
            + &self.marks
            + &labels(19, "fill=\"#444\" text-anchor=\"start\"", tags)
            + &String::from_iter(outside)
    }

    fn add(&mut self, constraint: &Constraint) {
        use Constraint::*;
        let size = self.size;
        match constraint {
            MainDiagonal {} => self.shade(Cell::new(0, 0).ray(1, 1, size), SHADE),
            AntiDiagonal {} => self.shade(Cell::new(0, size as u8 - 1).ray(1, -1, size), SHADE),
            AntiKnight {} | AntiKing {} | DisjointGroups {} | NoDifference { .. } | NoRatio { .. } | NoXv { .. } => {
                self.captions.push(constraint.phrase());
            }
            // They are the picture's candidates.
            Marks { .. } => {}
            Distinct { cells } if cells.len() == size => {
                self.shade(cells.iter().copied(), REGION_SHADES[self.regions % REGION_SHADES.len()]);
                self.regions += 1;
                self.cages.add(cells, String::new());
            }
            Distinct { cells } => self.cages.add(cells, String::new()),
            Cage(cage) => self.cages.add(cage.cells(), cage.sum().to_string()),
            Odd { cell } => self.bulbs += &circle(centre(&[*cell]), 36, &format!("fill=\"{GREY}\"")),
            Even { cell } => {
                let (x, y) = corner(*cell);
                self.bulbs += &path(&format!("fill=\"{GREY}\""), &square((x + 16, y + 16), SIDE - 32));
            }

            Difference { cells, difference } => self.dot(cells, ["#fff", INK], Some(*difference).filter(|&by| by != 1)),
            Ratio { cells, ratio } => self.dot(cells, [INK, "#fff"], Some(*ratio).filter(|&ratio| ratio != 2)),
            Xv { cells, sum } => {
                let name = [(5, "V"), (10, "X"), (15, "XV")].into_iter().find(|(known, _)| known == sum);
                self.marks += &circle(centre(cells), 17, "fill=\"#fff\"");
                self.marks +=
                    &label(centre(cells), 32, INK, name.map_or_else(|| sum.to_string(), |(_, name)| name.to_owned()));
            }
            GreaterThan { cells } => {
                let tip = towards(centre(cells), centre(&cells[1..]), 8, 0);
                let sign = chevron(tip, centre(&cells[..1]), (16, 14));
                self.marks += &(circle(centre(cells), 15, "fill=\"#fff\"") + &stroke(&sign, INK, 4));
            }

            Thermo { cells } => self.lines += &lines::thermo(cells),
            SlowThermo { cells } => self.lines += &lines::slow_thermo(cells),
            Whisper { cells, difference } => match size.div_ceil(2).checked_sub(*difference as usize) {
                Some(0) => self.lines += &lines::plain(cells, GREEN),
                Some(1) => self.lines += &lines::plain(cells, ORANGE),
                _ => {
                    self.lines += &lines::plain(cells, GREEN);
                    self.tag(cells[0], format!("≥{difference}"));
                }
            },
            Renban { cells } => self.lines += &lines::plain(cells, PURPLE),
            Nabner { cells } => self.lines += &lines::plain(cells, OLIVE),
            Palindrome { cells } => self.lines += &lines::plain(cells, GREY),
            RegionSum { cells } => self.lines += &lines::plain(cells, BLUE),
            Entropic { cells } => self.lines += &lines::plain(cells, PEACH),
            Zipper { cells } => self.lines += &lines::zipper(cells),
            Modular { cells, modulus } => {
                self.lines += &lines::plain(cells, TEAL);
                if *modulus != 3 {
                    self.tag(cells[0], format!("mod {modulus}"));
                }
            }
            Between { cells } => self.line_with_ends(cells, GREY, &lines::round_ends(cells, GREY)),
            DoubleArrow { cells } => self.line_with_ends(cells, ROSE, &lines::round_ends(cells, ROSE)),
            Lockout { cells, difference } => {
                self.line_with_ends(cells, STEEL, &lines::diamond_ends(cells));
                if *difference as usize != size / 2 {
                    self.tag(cells[0], format!("≥{difference}"));
                }
            }
            Pairs { cells, .. } => self.lines += &lines::beaded(cells, ORANGE),
            AllPairs { cells, .. } => self.lines += &lines::beaded(cells, TEAL),

            Arrow { bulb, cells } => {
                self.lines += &lines::shaft(bulb, cells);
                self.bulbs += &lines::bulb(bulb);
            }
            Sum { cells, sum, coefficients } => {
                self.cages.add(cells, format!("Σ{sum}"));
                let terms = cells.iter().enumerate().map(|(at, &cell)| (cell, *coefficients.get(at).unwrap_or(&1)));
                for (cell, weight) in terms.into_grouping_map().sum().into_iter().filter(|&(_, weight)| weight != 1) {
                    self.tag(cell, format!("×{weight}"));
                }
            }
            LittleKiller { cells, sum } => self.outside_clue(cells, *sum, Style::Arrow),
            Sandwich { cells, sum } => self.outside_clue(cells, *sum, Style::Bare),
            XSum { cells, sum } => self.outside_clue(cells, *sum, Style::Circled),
            Skyscraper { cells, count } => self.outside_clue(cells, *count, Style::Boxed),

            Quadruple { cells, digits } => {
                let ((x, y), rows) = (centre(cells), digits.len().div_ceil(2) as i32);
                let texts = (0..)
                    .zip(digits.chunks(2))
                    .map(|(row, two)| ((x, y + row * 22 - (rows - 1) * 11), two.iter().join(" ")));
                self.marks += &(circle((x, y), 29, OUTLINED) + &labels(if size > 9 { 17 } else { 21 }, "", texts));
            }
            CountingCircles { cells } => {
                let ring =
                    |&cell: &Cell| circle(centre(&[cell]), 42, "fill=\"none\" stroke=\"#333\" stroke-width=\"2.5\"");
                self.bulbs.extend(cells.iter().map(ring));
            }
            Minimum { cells } => self.extremes(cells, (36, 45)),
            Maximum { cells } => self.extremes(cells, (45, 36)),
            Clone { cells, copy } => {
                let letter = self.next_letter();
                for (number, (&cell, &twin)) in (1..).zip(cells.iter().zip(copy)) {
                    self.shade([cell, twin], SHADE);
                    [cell, twin].into_iter().for_each(|cell| self.tag(cell, format!("{letter}{number}")));
                }
            }
            SameValues { groups } => {
                let letter = self.next_letter();
                for (number, group) in (1..).zip(groups) {
                    self.shade(group.iter().copied(), "#fff3c4");
                    group.iter().for_each(|&cell| self.tag(cell, format!("{{{letter}{number}}}")));
                }
            }
            ColumnIndex { cell } => self.indexer(*cell, "#ffdada", "C"),
            RowIndex { cell } => self.indexer(*cell, "#d6ecff", "R"),
            BoxIndex { cell } => self.indexer(*cell, "#d9f5d6", "B"),
            crate::puzzle::general_kind!() => {} // TODO(D)
        }
    }

    fn shade(&mut self, cells: impl IntoIterator<Item = Cell>, colour: &'static str) {
        self.shades.entry(colour).or_default().extend(cells);
    }

    fn tag(&mut self, cell: Cell, text: String) {
        self.tags.entry(cell).or_default().push(text);
    }

    /// For cells that belong together without touching.
    fn next_letter(&mut self) -> char {
        self.twins += 1;
        ('A'..='Z').cycle().nth(self.twins - 1).unwrap_or('A')
    }

    fn indexer(&mut self, cell: Cell, colour: &'static str, letter: &str) {
        self.shade([cell], colour);
        self.tag(cell, letter.to_owned());
    }

    fn dot(&mut self, edge: &[Cell; 2], [fill, ink]: [&str; 2], value: Option<u32>) {
        let paint = format!("fill=\"{fill}\" stroke=\"{INK}\" stroke-width=\"2.5\"");
        self.marks += &circle(centre(edge), if value.is_some() { 15 } else { 11 }, &paint);
        self.marks.extend(value.map(|value| label(centre(edge), 21, ink, value)));
    }

    fn line_with_ends(&mut self, cells: &[Cell], colour: &str, ends: &str) {
        self.lines += &lines::thin(cells, colour);
        self.bulbs += ends;
    }

    /// A chevron on each side that leads out of the cells, with its tip and its tail that far from the centre.
    fn extremes(&mut self, cells: &[Cell], (tip, tail): (i32, i32)) {
        self.shade(cells.iter().copied(), SHADE);
        for (&cell, (down, right)) in cells.iter().cartesian_product([(0, 1), (1, 0), (0, -1), (-1, 0)]) {
            if let Some(neighbour) = cell.offset(down, right, self.size).filter(|other| !cells.contains(other)) {
                let [tip, tail] = [tip, tail].map(|along| towards(centre(&[cell]), centre(&[neighbour]), along, 0));
                self.marks += &stroke(&chevron(tip, tail, (9, 11)), INK, 3);
            }
        }
    }

    fn outside_clue(&mut self, cells: &[Cell], value: u32, style: Style) {
        let (target, (down, right)) = (centre(&cells[..1]), Cell::step_inwards(cells, self.size));
        let place = (target.0 - right as i32 * SIDE, target.1 - down as i32 * SIDE);
        self.outside.entry(place).or_default().push(OutsideClue { value, style, target });
    }
}

fn label(at: Point, font_size: i32, colour: &str, text: impl Display) -> String {
    labels(font_size, &format!("fill=\"{colour}\""), std::iter::once((at, text)))
}

/// The clues that share a place stand side by side, at half the size.
fn outside_clues((x, y): Point, clues: &[OutsideClue]) -> String {
    let count = clues.len() as i32;
    let radius = if count == 1 { 32 } else { 48 / count.min(4) };
    let draw = |(number, clue): (i32, &OutsideClue)| {
        let at = (x + (2 * number + 1 - count) * radius, y);
        let frame = match clue.style {
            Style::Bare => String::new(),
            Style::Circled => circle(at, radius, OUTLINED),
            Style::Boxed => path(OUTLINED, &square((at.0 - radius + 4, at.1 - radius + 4), 2 * radius - 8)),
            Style::Arrow => {
                let [tail, tip] = [34, 62].map(|along| towards((x, y), clue.target, along, 0));
                stroke(&[tail, tip], INK, 3) + &stroke(&chevron(tip, tail, (11, 7)), INK, 3)
            }
        };
        frame + &label(at, radius * 5 / 4, INK, clue.value)
    };
    (0..).zip(clues).map(draw).collect()
}
