//! Every kind of constraint as shapes, drawn as setters draw it.

use super::cages::Cages;
use super::captions::{are_few, are_stated_in_full, sentences};
use super::lines::{self, BLUE, GREEN, GREY, OLIVE, ORANGE, PEACH, PURPLE, ROSE, STEEL, TEAL};
use super::medium::Medium;
use super::outline::{Point, pieces, shared_cells};
use super::outside::{OutsideClue, Style, outside_clues};
use super::shapes::Colour::{self, Tint};
use super::shapes::{INK, OUTLINED, Paint, SIDE, SOFT_INK, Shape, Type, WHITE};
use super::shapes::{centre, chevron, circle, corner, label, labels, path, square, stroke, towards};
use super::words::{board_notes, shows_its_grids};
use crate::prose::{has_too_many_tables, lettered_lines};
use crate::puzzle::{Cell, Constraint, Geometry, Rules};
use itertools::Itertools;
use std::collections::BTreeMap;

const SHADE: Colour = Tint(0xdfdfdf);
/// Extra regions take these in turn, so that two that touch can be told apart.
const REGION_SHADES: [Colour; 4] = [SHADE, Tint(0xdcebf7), Tint(0xf7ecd4), Tint(0xe2f2de)];
/// For the cells that grids share.
const SHARED: Colour = Tint(0xf0f0f0);
const MOST_DIGITS_IN_LABEL: usize = 3;

/// What the constraints add to a picture, from the bottom up.
pub(super) struct Layers {
    geometry: Geometry,
    medium: Medium,
    shades: BTreeMap<Colour, Vec<Cell>>,
    lines: Vec<Shape>,
    /// Bulbs and ends, which cover the lines that lead to them.
    bulbs: Vec<Shape>,
    cages: Cages,
    marks: Vec<Shape>,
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

/// Whether a book's marks and words tell a player every one of these rules.
pub(crate) fn can_be_played_from_print(rules: &Rules) -> bool {
    !has_too_many_tables(rules) && are_stated_in_full(&Layers::of(rules, Medium::Screen).in_words)
}

impl Layers {
    pub fn of(rules: &Rules, medium: Medium) -> Self {
        let geometry = rules.geometry();
        let mut layers = Self {
            geometry,
            medium,
            shades: BTreeMap::new(),
            lines: Vec::new(),
            bulbs: Vec::new(),
            cages: Cages::default(),
            marks: Vec::new(),
            tags: BTreeMap::new(),
            outside: BTreeMap::new(),
            captions: board_notes(rules),
            in_words: Vec::new(),
            regions: 0,
            twins: 0,
        };
        rules.constraints().iter().for_each(|constraint| layers.add(constraint));
        if medium != Medium::Screen {
            let lettered = lettered_lines(rules).into_iter();
            layers.marks.extend(lettered.flat_map(|(line, letter)| lines::letter(&line.cells(), letter)));
        }
        layers.captions.dedup();
        let in_words = std::mem::take(&mut layers.in_words);
        in_words.iter().for_each(|constraint| layers.hint_at(constraint, are_few(&in_words)));
        layers.captions.extend(sentences(&in_words));
        Self { in_words, ..layers }
    }

    /// The size of the type in the corners of cages, if there are any.
    pub fn size_of_sums(&self) -> Option<i32> {
        self.cages.size_of_sums(self.medium)
    }

    pub fn has_outside_clues(&self) -> bool {
        !self.outside.is_empty()
    }

    /// On paper a grey would be taken for a rule, so the cells that grids share have none there.
    pub fn shading(&self) -> Vec<Shape> {
        let shade = |colour: Colour, cells: &[Cell]| {
            path(Paint::fill(colour), cells.iter().sorted().dedup().flat_map(|&cell| square(corner(cell), SIDE)))
        };
        let shows_shared = self.medium == Medium::Screen && shows_its_grids(&self.geometry);
        let shared = shows_shared.then(|| shade(SHARED, &shared_cells(&self.geometry).collect_vec()));
        shared.into_iter().chain(self.shades.iter().map(|(&colour, cells)| shade(colour, cells))).collect()
    }

    pub fn under_lattice(&self) -> Vec<Shape> {
        [&self.lines[..], &self.bulbs].concat()
    }

    pub fn over_lattice(&self) -> Vec<Shape> {
        let tags =
            self.tags.iter().map(|(&cell, tags)| ((corner(cell).0 + 12, corner(cell).1 + SIDE - 20), tags.join(" ")));
        let mut shapes = self.cages.shapes(self.medium);
        shapes.extend(self.marks.iter().cloned());
        shapes.push(labels(Type::new(self.medium.type_size(19, 26), SOFT_INK).flush_left(), tags));
        shapes.extend(self.outside.iter().flat_map(|(&place, clues)| outside_clues(place, clues)));
        shapes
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
            // A book says under "how to play" what the lack of a mark means.
            NoDifference { except, .. } | NoRatio { except, .. } | NoXv { except, .. }
                if self.medium != Medium::Screen && !except.is_empty() => {}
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
            Odd { cell } => self.bulbs.push(circle(centre(&[*cell]), 36, Paint::fill(GREY))),
            Even { cell } => {
                let (x, y) = corner(*cell);
                self.bulbs.push(path(Paint::fill(GREY), square((x + 16, y + 16), SIDE - 32)));
            }

            Difference { cells, difference } => self.dot(cells, [WHITE, INK], Some(*difference).filter(|&by| by != 1)),
            Ratio { cells, ratio } => self.dot(cells, [INK, WHITE], Some(*ratio).filter(|&ratio| ratio != 2)),
            Xv { cells, sum } => {
                let name = [(5, "V"), (10, "X"), (15, "XV")].into_iter().find(|(known, _)| known == sum);
                self.marks.push(circle(centre(cells), 17, Paint::fill(WHITE)));
                let name = name.map_or_else(|| sum.to_string(), |(_, name)| name.to_owned());
                self.marks.push(label(centre(cells), 32, INK, name));
            }
            GreaterThan { cells } => {
                let tip = towards(centre(cells), centre(&cells[1..]), 8, 0);
                let sign = chevron(tip, centre(&cells[..1]), (16, 14));
                self.marks.extend([circle(centre(cells), 15, Paint::fill(WHITE)), stroke(&sign, INK, 4)]);
            }

            Thermo { cells } => self.lines.extend(lines::thermo(cells)),
            SlowThermo { cells } => self.lines.extend(lines::slow_thermo(cells)),
            Whisper { cells, difference } => match size.div_ceil(2).checked_sub(*difference as usize) {
                Some(0) => self.lines.push(lines::plain(cells, GREEN)),
                Some(1) => self.lines.push(lines::plain(cells, ORANGE)),
                _ => {
                    self.lines.push(lines::plain(cells, GREEN));
                    self.tag(cells[0], format!("≥{difference}"));
                }
            },
            Renban { cells } => self.lines.push(lines::plain(cells, PURPLE)),
            Nabner { cells } => self.lines.push(lines::plain(cells, OLIVE)),
            Palindrome { cells } => self.lines.push(lines::plain(cells, GREY)),
            RegionSum { cells } => self.lines.push(lines::plain(cells, BLUE)),
            Entropic { cells } => self.lines.push(lines::plain(cells, PEACH)),
            Zipper { cells } => self.lines.extend(lines::zipper(cells)),
            Modular { cells, modulus } => {
                self.lines.push(lines::plain(cells, TEAL));
                if *modulus != 3 {
                    self.tag(cells[0], format!("mod {modulus}"));
                }
            }
            Between { cells } => self.line_with_ends(cells, GREY, lines::round_ends(cells, GREY)),
            DoubleArrow { cells } => self.line_with_ends(cells, ROSE, lines::round_ends(cells, ROSE)),
            Lockout { cells, difference } => {
                self.line_with_ends(cells, STEEL, lines::diamond_ends(cells));
                if *difference as usize != size / 2 {
                    self.tag(cells[0], format!("≥{difference}"));
                }
            }
            Pairs { cells, .. } => self.lines.extend(lines::beaded(cells, ORANGE)),
            AllPairs { cells, .. } => self.lines.extend(lines::beaded(cells, TEAL)),

            Arrow { bulb, cells } => {
                self.lines.extend(lines::shaft(bulb, cells));
                self.bulbs.extend(lines::bulb(bulb));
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
                let type_size = self.medium.type_size(21, 27);
                let ((x, y), rows) = (centre(cells), digits.len().div_ceil(2) as i32);
                let texts = (0..)
                    .zip(digits.chunks(2))
                    .map(|(row, two)| ((x, y + (2 * row + 1 - rows) * (type_size + 1) / 2), two.iter().join(" ")));
                let style = Type::new(if size > 9 { type_size * 17 / 21 } else { type_size }, INK);
                self.marks.extend([circle((x, y), type_size * 29 / 21, OUTLINED), labels(style, texts)]);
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
                    self.shade(group.iter().copied(), Tint(0xfff3c4));
                    group.iter().for_each(|&cell| self.tag(cell, format!("{{{letter}{number}}}")));
                }
            }
            ColumnIndex { cell } => self.indexer(*cell, Tint(0xffdada), "C"),
            RowIndex { cell } => self.indexer(*cell, Tint(0xd6ecff), "R"),
            BoxIndex { cell } => self.indexer(*cell, Tint(0xd9f5d6), "B"),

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

    fn shade(&mut self, cells: impl IntoIterator<Item = Cell>, colour: Colour) {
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

    fn indexer(&mut self, cell: Cell, colour: Colour, letter: &str) {
        self.shade([cell], colour);
        self.tag(cell, letter.to_owned());
    }

    fn dot(&mut self, edge: &[Cell; 2], [fill, ink]: [Colour; 2], value: Option<u32>) {
        let paint = OUTLINED.on(fill);
        let size = self.medium.type_size(21, 30);
        self.marks.push(circle(centre(edge), if value.is_some() { size * 15 / 21 } else { 11 }, paint));
        self.marks.extend(value.map(|value| label(centre(edge), size, ink, value)));
    }

    fn line_with_ends(&mut self, cells: &[Cell], colour: Colour, ends: [Shape; 2]) {
        self.lines.push(lines::thin(cells, colour));
        self.bulbs.extend(ends);
    }

    /// A chevron on each side that leads out of the cells, with its tip and its tail that far from the centre.
    fn extremes(&mut self, cells: &[Cell], (tip, tail): (i32, i32)) {
        self.shade(cells.iter().copied(), SHADE);
        for (&cell, (down, right)) in cells.iter().cartesian_product([(0, 1), (1, 0), (0, -1), (-1, 0)]) {
            if let Some(neighbour) = self.geometry.step(cell, down, right).filter(|other| !cells.contains(other)) {
                let [tip, tail] = [tip, tail].map(|along| towards(centre(&[cell]), centre(&[neighbour]), along, 0));
                self.marks.push(stroke(&chevron(tip, tail, (9, 11)), INK, 3));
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
        self.bulbs.push(circle(centre(&[cell]), 42, Paint::line(SOFT_INK, 2.5)));
    }

    /// Marks what can be marked of a constraint that needs words as well.
    fn hint_at(&mut self, constraint: &Constraint, draws_lines: bool) {
        use Constraint::*;
        let is_in_grid = |cells: &[Cell]| cells.iter().all(|cell| cell.extra_number().is_none());
        let touch = |[a, b]: &[Cell; 2]| a.row().abs_diff(b.row()).max(a.column().abs_diff(b.column())) == 1;
        let is_line = |cells: &&[Cell]| draws_lines && is_in_grid(cells) && cells.array_windows().all(touch);
        let beads = |cells: &[Cell]| lines::beaded(cells, STEEL);
        match constraint {
            Table { cells, .. } | Regex { cells, .. } => {
                self.lines.extend([&cells[..]].into_iter().filter(is_line).flat_map(beads))
            }
            Automaton { segments, .. } => {
                let segments = segments.iter().map(Vec::as_slice).filter(|cells| !cells.is_empty());
                self.lines.extend(segments.filter(is_line).flat_map(beads));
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
