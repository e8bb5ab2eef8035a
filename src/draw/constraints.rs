//! Every kind of constraint as SVG, drawn as setters draw it.

use super::cages::Cages;
use super::captions::{are_few, sentences};
use super::lines::{self, BLUE, GREEN, GREY, OLIVE, ORANGE, PEACH, PURPLE, ROSE, STEEL, TEAL};
use super::outline::{Point, pieces, shared_cells};
use super::outside::{OutsideClue, Style, outside_clues};
use super::shapes::{
    INK, OUTLINED, SIDE, centre, chevron, circle, corner, label, labels, path, square, stroke, towards,
};
use super::words::{board_notes, shows_its_grids};
use crate::puzzle::{Cell, Constraint, Geometry, Rules};
use itertools::Itertools;
use std::collections::BTreeMap;

const SHADE: &str = "#dfdfdf";
/// Extra regions take these in turn, so that two that touch can be told apart.
const REGION_SHADES: [&str; 4] = [SHADE, "#dcebf7", "#f7ecd4", "#e2f2de"];
/// For the cells that grids share. Shades are painted in the order of their names, so this one lies lowest.
const SHARED: &str = "#F0F0F0";
const MOST_DIGITS_IN_LABEL: usize = 3;

/// What the constraints add to a picture, from the bottom up.
pub(super) struct Layers {
    geometry: Geometry,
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
    /// What the marks do not show.
    pub captions: Vec<String>,
    /// The clues that need a caption.
    in_words: Vec<Constraint>,
    regions: usize,
    twins: usize,
}

impl Layers {
    pub fn of(rules: &Rules) -> Self {
        let geometry = rules.geometry();
        let mut layers = Self {
            geometry: geometry.clone(),
            shades: BTreeMap::new(),
            lines: String::new(),
            bulbs: String::new(),
            cages: Cages::default(),
            marks: String::new(),
            tags: BTreeMap::new(),
            outside: BTreeMap::new(),
            captions: board_notes(rules),
            in_words: Vec::new(),
            regions: 0,
            twins: 0,
        };
        if shows_its_grids(&geometry) {
            layers.shade(shared_cells(&geometry), SHARED);
        }
        rules.constraints().iter().for_each(|constraint| layers.add(constraint));
        layers.captions.dedup();
        let in_words = std::mem::take(&mut layers.in_words);
        in_words.iter().for_each(|constraint| layers.hint_at(constraint, are_few(&in_words)));
        layers.captions.extend(sentences(&in_words));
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
        let (side, size) = (self.geometry.rows(), self.geometry.digit_count());
        match constraint {
            // They are the picture's candidates.
            Marks { .. } => {}
            Candidates { cell, digits } if !digits.is_empty() && !self.geometry.is_working(*cell) => {}
            _ if constraint.cells().iter().any(|cell| cell.extra_number().is_some()) => {
                self.in_words.push(constraint.clone());
            }
            MainDiagonal {} => self.shade(Cell::new(0, 0).ray(1, 1, side), SHADE),
            AntiDiagonal {} => self.shade(Cell::new(0, side as u8 - 1).ray(1, -1, side), SHADE),
            AntiKnight {} | AntiKing {} | DisjointGroups {} | NoDifference { .. } | NoRatio { .. } | NoXv { .. } => {
                self.captions.push(constraint.phrase());
            }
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
            LittleKiller { sum, .. } => self.outside_clue(constraint, *sum, Style::Arrow),
            Sandwich { sum, .. } => self.outside_clue(constraint, *sum, Style::Bare),
            XSum { sum, .. } => self.outside_clue(constraint, *sum, Style::Circled),
            Skyscraper { count, .. } => self.outside_clue(constraint, *count, Style::Boxed),

            Quadruple { cells, digits } => {
                let ((x, y), rows) = (centre(cells), digits.len().div_ceil(2) as i32);
                let texts = (0..)
                    .zip(digits.chunks(2))
                    .map(|(row, two)| ((x, y + row * 22 - (rows - 1) * 11), two.iter().join(" ")));
                self.marks += &(circle((x, y), 29, OUTLINED) + &labels(if size > 9 { 17 } else { 21 }, "", texts));
            }
            CountingCircles { cells } => cells.iter().for_each(|&cell| self.ring(cell)),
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

            FullRank { rank, ties, .. } => {
                self.outside_clue(constraint, *rank, Style::Rank);
                self.captions.extend(ties.then(|| "a ranked line may tie with another".to_owned()));
            }
            AntiTaxicab {} | NoTies {} | Connected { .. } => self.captions.push(constraint.phrase()),
            Chaos { group, size } => {
                self.captions.push(format!("chaos construction: {group} labels regions of {size}"))
            }
            Candidates { .. }
            | Table { .. }
            | Regex { .. }
            | Automaton { .. }
            | Or { .. }
            | And { .. }
            | EqualSum { .. }
            | Contains { .. }
            | CountDistinct { .. }
            | ChaosCount { .. }
            | ChaosArrow { .. } => self.in_words.push(constraint.clone()),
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
            if let Some(neighbour) = self.geometry.step(cell, down, right).filter(|other| !cells.contains(other)) {
                let [tip, tail] = [tip, tail].map(|along| towards(centre(&[cell]), centre(&[neighbour]), along, 0));
                self.marks += &stroke(&chevron(tip, tail, (9, 11)), INK, 3);
            }
        }
    }

    /// Where another grid takes up its place, it is stated in words.
    fn outside_clue(&mut self, constraint: &Constraint, value: u32, style: Style) {
        let (cells, is_one_grid) = (constraint.cells(), self.geometry.corners().len() == 1);
        let (down, right) = Cell::step_inwards(&cells, self.geometry.columns());
        if self.geometry.step(cells[0], -down, -right).is_some() || cells.len() == 1 && !is_one_grid {
            return self.in_words.push(constraint.clone());
        }
        let target = centre(&cells[..1]);
        let place = (target.0 - right as i32 * SIDE, target.1 - down as i32 * SIDE);
        self.outside.entry(place).or_default().push(OutsideClue { value, style, target });
    }

    fn ring(&mut self, cell: Cell) {
        self.bulbs += &circle(centre(&[cell]), 42, "fill=\"none\" stroke=\"#333\" stroke-width=\"2.5\"");
    }

    /// Marks what can be marked of a constraint that needs words as well.
    fn hint_at(&mut self, constraint: &Constraint, draws_lines: bool) {
        use Constraint::*;
        let is_in_grid = |cells: &[Cell]| cells.iter().all(|cell| cell.extra_number().is_none());
        let touch = |[a, b]: &[Cell; 2]| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1;
        let is_line = |cells: &&[Cell]| draws_lines && is_in_grid(cells) && cells.array_windows().all(touch);
        let beads = |cells: &[Cell]| lines::beaded(cells, STEEL);
        match constraint {
            Table { cells, .. } | Regex { cells, .. } => self.lines.extend(Some(&cells[..]).filter(is_line).map(beads)),
            Automaton { segments, .. } => {
                let segments = segments.iter().map(Vec::as_slice).filter(|cells| !cells.is_empty());
                self.lines.extend(segments.filter(is_line).map(beads));
            }
            EqualSum { groups } if is_in_grid(&groups.concat()) => {
                let letter = self.next_letter();
                groups.iter().for_each(|group| self.cages.add(group, format!("Σ{letter}")));
            }
            Contains { cells, digits, .. }
                if is_in_grid(cells) && digits.len() <= MOST_DIGITS_IN_LABEL && pieces(cells).len() == 1 =>
            {
                self.cages.add(cells, format!("[{}]", digits.iter().join(",")));
            }
            CountDistinct { cell, .. } | ChaosCount { cell, .. } | ChaosArrow { cell, .. } if is_in_grid(&[*cell]) => {
                self.ring(*cell);
            }
            _ => {}
        }
    }
}
