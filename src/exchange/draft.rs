//! A puzzle while it is being read, and what the formats have in common.

pub(super) use crate::puzzle::quoted;
use crate::puzzle::{BoardError, Cage, Cell, Constraint, Digits, Geometry, Grid, Puzzle, Rules};
use itertools::Itertools;
use serde_json::Value;

/// An error says where and why, in words.
pub(crate) type Read<T> = Result<T, String>;

/// What a link or string holds.
#[derive(Debug)]
pub(crate) struct Import {
    pub puzzle: Puzzle,
    pub title: Option<String>,
    pub author: Option<String>,
    /// As stated, and unchecked: in `line` form if it is a grid, or else its text as it stands.
    pub solution: Option<String>,
    /// All the text in places for rules, joined by line ends.
    pub prose: Option<String>,
    /// The drawings and unknown keys that may stand for rules, in words.
    pub unread: Vec<String>,
    /// Keys that the format does not have, and that hold no more than a string or a number.
    pub fields: Vec<(String, Value)>,
}

/// One grid, with no extra cells.
pub(super) struct Draft {
    /// The number of columns. On a plain board it is that of rows and of digits too.
    pub size: usize,
    pub geometry: Geometry,
    /// Boxes, regions or neither.
    pub shape: Rules,
    pub constraints: Vec<Constraint>,
    pub unread: Vec<String>,
    givens: Grid,
    marks: Vec<Digits>,
}

impl Draft {
    /// An empty board with the usual boxes, or none if the size is prime.
    pub fn new(size: usize) -> Read<Self> {
        Rules::classic(size).or_else(|_| Rules::latin(size)).map(Self::under).map_err(words)
    }

    /// An empty board with these houses.
    pub fn under(shape: Rules) -> Self {
        let geometry = shape.geometry();
        let (givens, marks) = (Grid::blank(&geometry), vec![geometry.digit_set(); geometry.cell_count()]);
        Self { size: geometry.columns(), geometry, shape, constraints: Vec::new(), unread: Vec::new(), givens, marks }
    }

    pub fn add(&mut self, constraint: Constraint) {
        self.constraints.push(constraint);
    }

    pub fn digit(&self, number: u32) -> Read<u8> {
        let digit = u8::try_from(number).ok().filter(|digit| self.geometry.digits().contains(digit));
        let (lowest, highest) = self.geometry.digits().into_inner();
        digit.ok_or_else(|| format!("{number} is not a digit from {lowest} to {highest}"))
    }

    /// A second, different digit for the same cell leaves the puzzle unsolvable.
    pub fn give(&mut self, cell: Cell, number: u32) -> Read<()> {
        let digit = self.digit(number).map_err(|why| format!("in {cell}, {why}"))?;
        match self.givens.get(cell) {
            Some(given) if given != digit => self.restrict(cell, Digits::only(digit)),
            _ => self.givens.put(cell, Some(digit)).map_err(words)?,
        }
        Ok(())
    }

    pub fn restrict(&mut self, cell: Cell, digits: Digits) {
        let marks = &mut self.marks[cell.index(self.size)];
        *marks = *marks & digits;
    }

    pub fn restricted_cells(&self) -> impl Iterator<Item = Cell> {
        let restricted = self.marks.iter().positions(|&marks| marks != self.geometry.digit_set());
        restricted.map(|index| Cell::at(index, self.size))
    }

    /// Replaces the boxes. There is a label for each cell in row order, or `None` for a cell in no region.
    pub fn set_regions(&mut self, labels: &[Option<usize>]) -> Read<()> {
        let size = self.size;
        if labels.len() != size * size {
            return Err(format!("there are regions for {} cells, not {}", labels.len(), size * size));
        }
        if let Some(labels) = labels.iter().copied().collect::<Option<Vec<usize>>>() {
            let jigsaw = Rules::jigsaw(&labels).map_err(words)?;
            let is_boxes = |&rows: &usize| Rules::jigsaw(&box_labels(rows, size / rows)).as_ref() == Ok(&jigsaw);
            self.shape = match (1..=size).filter(|&rows| size.is_multiple_of(rows)).find(is_boxes) {
                Some(rows) if rows == 1 || rows == size => Rules::latin(size).map_err(words)?,
                Some(rows) => Rules::boxes(rows, size / rows).map_err(words)?,
                None => jigsaw,
            };
            return Ok(());
        }
        self.shape = Rules::latin(size).map_err(words)?;
        for (label, cells) in groups(labels.iter().copied(), size) {
            if cells.len() != size {
                return Err(format!("region {label} has {} cells, but needs {size}", cells.len()));
            }
            self.add(Constraint::Distinct { cells });
        }
        Ok(())
    }

    /// A number for the cell's box or region, if the board has either.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        match self.shape.box_shape() {
            Some((rows, columns)) => Some(cell.row() / rows * rows + cell.column() / columns),
            None => self.shape.regions().map(|regions| regions[cell.index(self.size)].into()),
        }
    }

    /// The row or column that a clue faces, from its place on a frame numbered 0 to n + 1.
    pub fn line_from_frame(&self, row: usize, column: usize) -> Read<Vec<Cell>> {
        let step = |place: usize| isize::from(place == 0) - isize::from(place == self.size + 1);
        let (down, right) = (step(row), step(column));
        let line = if (down == 0) == (right == 0) { None } else { self.ray_from_frame(row, column, down, right) };
        line.ok_or_else(|| format!("r{row}c{column} is not beside a row or column"))
    }

    /// The cells reached by steps from a place on that frame, if the first step enters the grid.
    pub fn ray_from_frame(&self, row: usize, column: usize, down: isize, right: isize) -> Option<Vec<Cell>> {
        let first = cell_on(row.checked_add_signed(down)?, column.checked_add_signed(right)?, &self.geometry).ok()?;
        let ray = std::iter::successors(Some(first), |&cell| self.geometry.step(cell, down, right));
        cell_on(row, column, &self.geometry).is_err().then(|| ray.collect())
    }

    /// The edges that have a dot, or an X or V, of the sort that `is_mark` picks.
    pub fn marked_edges(&self, is_mark: impl Fn(&Constraint) -> bool) -> Vec<[Cell; 2]> {
        let marks = self.constraints.iter().filter(|constraint| is_mark(constraint));
        marks.filter_map(|mark| mark.cells().try_into().ok()).collect()
    }

    /// Minimum or maximum marks that touch exempt each other, so each touching group is one constraint.
    pub fn add_extremes(&mut self, cells: Vec<Cell>, constraint: fn(Vec<Cell>) -> Constraint) {
        let mut touching: Vec<Vec<Cell>> = Vec::new();
        for cell in cells.into_iter().unique() {
            let touches = |group: &mut Vec<Cell>| group.iter().any(|other| other.shares_side_with(cell));
            let joined = touching.extract_if(.., touches).flatten().chain([cell]).collect();
            touching.push(joined);
        }
        self.constraints.extend(touching.into_iter().map(constraint));
    }

    pub fn finish(mut self) -> Read<Import> {
        if self.marks.iter().any(|&marks| marks != self.geometry.digit_set()) {
            self.constraints.push(Constraint::Marks { digits: self.marks });
        }
        let rules = self.shape.with_constraints(self.constraints).map_err(words)?;
        let puzzle = Puzzle::with_rules(self.givens, rules);
        let (puzzle, unread) = (puzzle.map_err(words)?, self.unread.into_iter().unique().collect());
        Ok(Import { puzzle, title: None, author: None, solution: None, prose: None, unread, fields: Vec::new() })
    }
}

/// The cell in that row and column, both from 1.
pub(super) fn cell_at(row: usize, column: usize, size: usize) -> Read<Cell> {
    cell_on(row, column, &Geometry::square(size))
}

/// The same on any one grid.
pub(super) fn cell_on(row: usize, column: usize, geometry: &Geometry) -> Read<Cell> {
    let (rows, columns) = geometry.grid_shape();
    if (1..=rows).contains(&row) && (1..=columns).contains(&column) {
        Ok(Cell::new(row as u8 - 1, column as u8 - 1))
    } else {
        Err(format!("r{row}c{column} is off the {rows}x{columns} board"))
    }
}

/// A total of 0 stands for none, in all these formats.
pub(super) fn cage(sum: u32, cells: Vec<Cell>) -> Constraint {
    if sum == 0 { Constraint::Distinct { cells } } else { Constraint::Cage(Cage::new(sum, cells)) }
}

/// The line starts in the bulb.
pub(super) fn arrow(bulb: &[Cell], line: &[Cell]) -> Read<Constraint> {
    match line.split_first() {
        Some((start, shaft)) if bulb.contains(start) => {
            Ok(Constraint::Arrow { bulb: bulb.to_vec(), cells: shaft.to_vec() })
        }
        _ => Err("an arrow does not start in its bulb".to_owned()),
    }
}

pub(super) fn is_dot(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Difference { .. } | Constraint::Ratio { .. })
}

pub(super) fn is_xv(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Xv { .. })
}

/// The box of each cell in row order.
pub(super) fn box_labels(rows: usize, columns: usize) -> Vec<usize> {
    let size = rows * columns;
    (0..size * size).map(|index| index / size / rows * rows + index % size / columns).collect()
}

/// The cells that have each label, in the order of the labels. There is a label, or none, for each cell in row order.
pub(super) fn groups<L: Ord>(labels: impl Iterator<Item = Option<L>>, size: usize) -> Vec<(L, Vec<Cell>)> {
    let mut groups = std::collections::BTreeMap::<L, Vec<Cell>>::new();
    for (index, label) in labels.enumerate() {
        if let Some(label) = label {
            groups.entry(label).or_default().push(Cell::at(index, size));
        }
    }
    groups.into_iter().collect()
}

pub(super) fn words(error: BoardError) -> String {
    error.to_string()
}
