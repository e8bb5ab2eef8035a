//! The items that lay out the board, wherever in the string they stand, and the names of its cells.

use super::items::{Item, named, number};
use crate::exchange::draft::{Draft, Read, quoted, words};
use crate::puzzle::{Cell, ExtraCells, Geometry, Rules, longer_side, squarest_box};
use itertools::Itertools;

const DEFAULT_SIZE: usize = 9;
/// For the sides and the number of digits. Rows and columns are one character each: 1-9, then a-g.
const LARGEST_SIZE: usize = 16;
/// The extra cells that label the regions of a chaos construction.
pub(super) const LABELS: &str = "CC";
/// The extra cells that hold what each row, each column and each box of a doppelganger lacks.
pub(super) const LACKING: [&str; 3] = ["DGC", "DGR", "DGB"];

/// Which rows and columns may read alike, under `FullRank`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Ties {
    None,
    OnlyUnclued,
    Any,
}

pub(super) struct Board {
    pub geometry: Geometry,
    /// Its houses, with no constraints.
    pub rules: Rules,
    /// Jigsaw pieces and boxes that `rules` has no place for.
    pub pieces: Vec<Vec<Cell>>,
    /// `RegionSize`, if it is stated.
    pub stated_region_size: Option<usize>,
    pub ties: Ties,
}

impl Board {
    pub fn new(items: &[Item<'_>]) -> Read<Self> {
        let shapes: Vec<_> = named(items, "Shape").map(|item| shape(&item.arguments)).try_collect()?;
        if !shapes.iter().all_equal() {
            return Err("the string has two different shapes: is it two puzzles?".into());
        }
        let (grid, is_raw) = shapes.into_iter().next().unwrap_or((Geometry::square(DEFAULT_SIZE), false));
        let stated_region_size = setting(items, "RegionSize", |size| match number(size)? {
            size @ 1..=LARGEST_SIZE => Ok(size),
            _ => Err(format!("it must be from 1 to {LARGEST_SIZE}")),
        })?;
        let ties = setting(items, "FullRankTies", |mode| match mode {
            "none" => Ok(Ties::None),
            "only-unclued" => Ok(Ties::OnlyUnclued),
            "any" => Ok(Ties::Any),
            _ => Err("it must be none, only-unclued or any".into()),
        })?;
        let has_boxes = !is_raw && named(items, "NoBoxes").next().is_none();
        let boxes = squarest_box(&grid, stated_region_size.unwrap_or(longer_side(&grid))).filter(|_| has_boxes);

        let geometry = with_extra_cells(grid, items, boxes.is_some())?;
        let rules =
            if is_raw { Rules::raw_on(geometry.clone()) } else { Rules::latin_on(geometry.clone()).map_err(words)? };
        let ties = ties.unwrap_or(Ties::OnlyUnclued);
        let mut board = Self { geometry, rules, pieces: Vec::new(), stated_region_size, ties };
        match boxes {
            Some(shape) if board.region_size() < longer_side(&board.geometry) => board.pieces = board.tiles(shape),
            Some((rows, columns)) => {
                board.rules = Rules::boxes_on(board.geometry.clone(), rows, columns).map_err(words)?
            }
            None => {}
        }
        for item in named(items, "Jigsaw") {
            let layout = item.arguments.last().ok_or_else(|| item.fault("it has no layout"))?;
            board.add_jigsaw(layout).map_err(|why| item.fault(why))?;
        }
        Ok(board)
    }

    pub fn region_size(&self) -> usize {
        self.stated_region_size.unwrap_or(longer_side(&self.geometry))
    }

    /// The pieces add to the boxes, unless those are switched off. The cells in no piece share one further label.
    fn add_jigsaw(&mut self, layout: &str) -> Read<()> {
        self.needs_lines()?;
        let (labels, size, cells) =
            (Vec::from_iter(layout.chars()), self.region_size(), self.geometry.grid_cell_count());
        if labels.len() != cells {
            return Err(format!("the layout has {} cells, but the grid has {cells}", labels.len()));
        }
        let groups = labels.iter().copied().zip(self.geometry.grid_cells()).into_group_map().into_iter().sorted();
        let (pieces, others): (Vec<_>, Vec<_>) = groups.partition(|(_, cells)| cells.len() == size);
        let is_undivided = self.rules.box_shape().is_none() && self.rules.regions().is_none();
        match (&others[..], self.geometry.plain_size()) {
            ([], Some(side)) if is_undivided && side == size => {
                let mut draft = Draft::new(side)?;
                draft.set_regions(&Vec::from_iter(labels.iter().map(|&label| Some(label as usize))))?;
                self.rules = draft.shape;
            }
            ([], _) if is_undivided => self.rules = Rules::jigsaw_on(self.geometry.clone(), &labels).map_err(words)?,
            ([] | [_], _) => self.pieces.extend(pieces.into_iter().map(|(_, cells)| cells)),
            ([(label, cells), ..], _) => {
                return Err(format!("region {label:?} has {} cells, but needs {size}", cells.len()));
            }
        }
        Ok(())
    }

    pub fn needs_lines(&self) -> Read<()> {
        if self.rules.has_lines() { Ok(()) } else { Err("it needs a Sudoku grid, not a Raw one".into()) }
    }

    /// Whether each row and each column holds exactly the digits 1 to n, as the plain outside clues take for granted.
    pub fn has_plain_lines(&self) -> bool {
        let n = usize::from(self.geometry.highest());
        self.rules.has_lines() && self.geometry.lowest() == 1 && self.geometry.grid_shape() == (n, n)
    }

    /// The rectangles of that shape that tile the grid, in reading order.
    pub fn tiles(&self, (rows, columns): (usize, usize)) -> Vec<Vec<Cell>> {
        let tile = |cell: &Cell| (cell.row() / rows, cell.column() / columns);
        self.geometry.grid_cells().into_group_map_by(tile).into_iter().sorted().map(|(_, cells)| cells).collect()
    }

    pub fn rows(&self) -> Vec<Vec<Cell>> {
        self.tiles((1, self.geometry.columns()))
    }

    pub fn columns(&self) -> Vec<Vec<Cell>> {
        self.tiles((self.geometry.rows(), 1))
    }

    /// This cell and those reached by repeating a step.
    pub fn ray(&self, start: Cell, (down, right): (isize, isize)) -> Vec<Cell> {
        std::iter::successors(Some(start), |&cell| self.geometry.step(cell, down, right)).collect()
    }

    pub fn group(&self, name: &str) -> Vec<Cell> {
        self.geometry.group(name).into_iter().flat_map(|(_, places)| places).map(|at| self.geometry.cell(at)).collect()
    }

    /// `R1C2`, or an extra cell such as `VS12`. The one cell of a group has no number.
    pub fn cell(&self, name: &str) -> Read<Cell> {
        let unknown = || format!("expected a cell, found {}", quoted(name));
        if let Some(['R' | 'r', row, 'C' | 'c', column]) = name.chars().collect_array() {
            let (row, column) = coordinate(row).zip(coordinate(column)).ok_or_else(unknown)?;
            let cell = row.checked_sub(1).zip(column.checked_sub(1)).map(|(row, column)| Cell::new(row, column));
            let (rows, columns) = self.geometry.grid_shape();
            let off = || format!("r{row}c{column} is off the {rows}x{columns} board");
            return cell.filter(|&cell| self.geometry.index(cell).is_some()).ok_or_else(off);
        }
        let prefix = name.trim_end_matches(|character: char| character.is_ascii_digit());
        let (group, mut places) = self.geometry.group(prefix).ok_or_else(unknown)?;
        let number = if prefix == name && group.count() == 1 { Ok(1) } else { name[prefix.len()..].parse::<usize>() };
        let place = number.ok().and_then(|number| places.nth(number.checked_sub(1)?));
        place.map(|at| self.geometry.cell(at)).ok_or_else(unknown)
    }

    /// `R3` from the left, or `C3` from the top.
    pub fn row_or_column(&self, name: &str) -> Read<Vec<Cell>> {
        let from_zero = |character: char| coordinate(character)?.checked_sub(1);
        let start = match name.chars().collect_array() {
            Some(['R' | 'r', row]) => from_zero(row).map(|row| (Cell::new(row, 0), (0, 1))),
            Some(['C' | 'c', column]) => from_zero(column).map(|column| (Cell::new(0, column), (1, 0))),
            _ => None,
        };
        let line =
            start.filter(|&(cell, _)| self.geometry.index(cell).is_some()).map(|(cell, step)| self.ray(cell, step));
        line.ok_or_else(|| format!("expected a row or column of the grid, found {}", quoted(name)))
    }

    pub fn digit(&self, text: &str) -> Read<u8> {
        let number: u32 = number(text)?;
        let digit = u8::try_from(number).ok().filter(|digit| self.geometry.digits().contains(digit));
        digit.ok_or_else(|| {
            format!("{number} is not a digit from {} to {}", self.geometry.lowest(), self.geometry.highest())
        })
    }
}

/// A row's or column's number, from 1.
fn coordinate(character: char) -> Option<u8> {
    character.to_digit(LARGEST_SIZE as u32 + 1).map(|number| number as u8)
}

/// The grid, and whether it is raw.
fn shape(arguments: &[&str]) -> Read<(Geometry, bool)> {
    let refusal = |why: &str| format!("the shape {} {why}", quoted(&arguments.join("~")));
    let argument = |at: usize| arguments.get(at).copied().unwrap_or_default();
    let side = |text: &str| text.parse().ok().filter(|side| (1..=LARGEST_SIZE).contains(side));
    let sides = argument(0).split_once('x').and_then(|(rows, columns)| side(rows).zip(side(columns)));
    let (rows, columns) = sides.ok_or_else(|| refusal("is not from 1x1 to 16x16"))?;
    let mut grid = Geometry::new(rows, columns).map_err(words)?;
    if !argument(1).is_empty() {
        let (lowest, highest) = argument(1).split_once('-').unwrap_or(("1", argument(1)));
        let digits = lowest.parse().ok().zip(highest.parse().ok());
        let ranged = digits.and_then(|(lowest, highest)| grid.with_digits(lowest..=highest).ok());
        let ranged = ranged.filter(|grid| grid.digit_count() <= LARGEST_SIZE);
        grid = ranged.ok_or_else(|| refusal("needs at most 16 digits, from 0 or 1"))?;
    }
    match arguments.get(2..).unwrap_or_default() {
        [] | ["Sudoku"] => Ok((grid, false)),
        ["Raw"] => Ok((grid, true)),
        _ => Err(refusal("is neither Sudoku nor Raw")),
    }
}

/// The one argument of an item that may be repeated but not contradicted.
fn setting<T: PartialEq>(items: &[Item<'_>], name: &str, read: fn(&str) -> Read<T>) -> Read<Option<T>> {
    let mut known = None;
    for item in named(items, name) {
        let [argument] = item.arguments[..] else { return Err(item.fault("it takes one argument")) };
        let value = read(argument).map_err(|why| item.fault(why))?;
        if known.is_some_and(|known| known != value) {
            return Err(item.fault("an earlier one says otherwise"));
        }
        known = Some(value);
    }
    Ok(known)
}

fn with_extra_cells(mut geometry: Geometry, items: &[Item<'_>], has_boxes: bool) -> Read<Geometry> {
    let (cells, width) = (geometry.grid_cell_count(), geometry.columns());
    for item in items {
        let groups = match item.name {
            "Var" => vec![variable(&item.arguments, width).map_err(|why| item.fault(why))?],
            "ChaosConstruction" => vec![ExtraCells::new(LABELS, cells).in_rows_of(width)],
            "Doppelganger" => {
                LACKING.iter().take(if has_boxes { 3 } else { 2 }).map(|&name| ExtraCells::new(name, width)).collect()
            }
            _ => continue,
        };
        for group in groups {
            if !geometry.extra().contains(&group) {
                geometry = geometry.with_extra(group).map_err(|why| item.fault(why))?;
            }
        }
    }
    Ok(geometry)
}

/// `Var~prefix~label~size`. A plain count wraps at the grid's width.
fn variable(arguments: &[&str], width: usize) -> Read<ExtraCells> {
    let prefix = arguments.first().copied().unwrap_or_default();
    if prefix.is_empty() || !prefix.bytes().all(|byte| byte.is_ascii_uppercase()) {
        return Err("its prefix must be capital letters".into());
    }
    let size = arguments.get(2).copied().filter(|size| !size.is_empty()).unwrap_or("1");
    let (count, columns) = match size.split_once('x') {
        Some((rows, columns)) => (number::<usize>(rows)?.saturating_mul(number(columns)?), number(columns)?),
        None => (number(size)?, width),
    };
    Ok(ExtraCells::new(format!("V{prefix}"), count).in_rows_of(columns))
}
