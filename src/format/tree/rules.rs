//! The keys, columns and attributes that state rules.

use super::{
    places::{self, expected},
    syntax::{Member, Node},
    value,
};
use crate::format::{
    board::Look,
    cells::{self, names_cell},
    decoder::Decoder,
    error::{Invalid, quoted},
    maps::{self, Map},
    options::ReadOptions,
    record::Found,
    unread::{self, Doubt},
    vocabulary,
};
use crate::puzzle::{
    BoardError, Cell, Constraint, Digits, Grid, MAX_SIZE, Puzzle, Rules, cages_apart,
    json::{NO_BOXES, constraints_from_json},
};
use itertools::Itertools;

#[derive(Clone, Copy, PartialEq)]
enum Key {
    Box,
    BoxRows,
    BoxColumns,
    Regions,
    Cages,
    Marks,
    Diagonals,
}

fn key(name: &str) -> Option<Key> {
    Some(match name {
        "box" | "boxshape" | "boxsize" | "blocksize" => Key::Box,
        "boxrows" | "boxheight" | "blockrows" | "blockheight" | "subheight" | "boxh" => Key::BoxRows,
        "boxcols" | "boxcolumns" | "boxwidth" | "blockcols" | "blockwidth" | "subwidth" | "boxw" => Key::BoxColumns,
        "regions" | "regionmap" | "regionids" | "jigsaw" | "areas" | "zones" | "shapes" => Key::Regions,
        "cages" | "killercage" | "killercages" | "cage" => Key::Cages,
        "marks" => Key::Marks,
        "diagonals" | "diagonal" | "isdiagonal" | "sudokux" | "xsudoku" => Key::Diagonals,
        _ => return None,
    })
}

/// Whether a key or column of this (normal) name can state a rule.
pub(in crate::format) fn is_rule(name: &str) -> bool {
    key(name).is_some() || vocabulary::is_kind(name) || vocabulary::variant_named(name).is_some()
}

/// Whether the member states a rule, or may.
pub(super) fn may_state_rule(member: &Member) -> bool {
    let is_odd = || unread::of_key(&member.key, &member.name, member.node.text()).is_some();
    !member.node.is_nothing() && (is_rule(&member.name) || is_odd())
}

/// Whether the member can make a puzzle even without givens.
pub(super) fn poses_puzzle(member: &Member) -> bool {
    let is_constraint = |item: &Node| member.name == "constraints" && item.get(&["type"]).is_some();
    let first = member.node.items().and_then(<[_]>::first);
    first.is_some_and(|item| matches!(key(&member.name), Some(Key::Cages | Key::Marks)) || is_constraint(item))
}

/// The rules of one record, each with the value that states it.
#[derive(Default)]
pub(super) struct Stated<'n, 'a> {
    values: [Option<&'n Node<'a>>; Key::Diagonals as usize],
    constraints: Vec<&'n Node<'a>>,
    diagonals: (bool, bool),
    size: Option<usize>,
    doubts: Vec<Doubt>,
}

/// How readily a key that we do not know is taken for a rule.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub(super) enum Caution {
    Usual,
    /// Beside our own `givens`: any flag, list or object.
    Strict,
    /// Within a list of rules: any key.
    Total,
}

impl<'n, 'a> Stated<'n, 'a> {
    pub fn add(&mut self, member: &'n Member<'a>, caution: Caution) -> Result<(), Invalid> {
        let (name, node) = (&*member.name, &member.node);
        let is_slight = node.scalar().is_some_and(|text| text.len() < 16);
        match key(name) {
            Some(Key::Box) if node.scalar() == Some(NO_BOXES) => self.values[Key::Box as usize] = Some(node),
            _ if node.is_nothing() => {}
            Some(Key::Diagonals) => return self.add_diagonals(member),
            Some(Key::Regions) if name == "jigsaw" && is_slight => self.doubts.push(unread::claim("jigsaw", node.raw)),
            // Elsewhere a region may be a country, and marks a score.
            Some(Key::Regions | Key::Marks) if is_slight && caution == Caution::Usual => {}
            Some(key) if self.values[key as usize].replace(node).is_some() => {
                return Err(Invalid::at(node.raw, format!("the rule {} is stated twice", quoted(&member.key))));
            }
            Some(_) => {}
            None if vocabulary::is_kind(name) => return self.add_kind(member, caution),
            None if name == "size" => self.size = node.number(),
            None if vocabulary::is_title(name) => {
                self.doubts.extend(unread::mentions(node.text(), "a title or description"))
            }
            None => {
                let is_shaped = node.is_true() || node.scalar().is_none_or(names_cell);
                let is_odd = caution == Caution::Total || caution == Caution::Strict && is_shaped;
                let is_classic = || unread::prose(&member.key, "").is_none() && node.is_true();
                let unknown = || {
                    (is_odd && !unread::is_ordinary(name) && !is_classic())
                        .then(|| unread::unknown(&member.key, node.raw))
                };
                self.doubts.extend(unread::of_key(&member.key, name, node.text()).or_else(unknown));
            }
        }
        Ok(())
    }

    /// Takes a map for the regions, whatever its key is called, unless it only spells out the usual boxes.
    pub fn add_map(
        &mut self,
        member: &'n Member<'a>,
        look: Option<Look>,
        options: &ReadOptions,
    ) -> Result<(), Invalid> {
        let size = labels(&member.node, options).map_or(0, |labels| labels.len().isqrt());
        let boxes = Rules::classic(size).ok().and_then(|rules| rules.box_shape()).and_then(|(rows, columns)| {
            let cells = (0..size * size).map(|index| Cell::at(index, size));
            Rules::jigsaw(&cells.map(|cell| cell.row() / rows * rows + cell.column() / columns).collect_vec()).ok()
        });
        if look != Some(Look::Map(Map::Regions)) {
            self.doubts.push(unread::unknown(&member.key, member.node.raw));
        } else if regions(&member.node, size, options).ok() != boxes || boxes.is_none() {
            let twice = Invalid::at(member.node.raw, "the regions are stated twice");
            return self.values[Key::Regions as usize].replace(&member.node).map_or(Ok(()), |_| Err(twice));
        }
        Ok(())
    }

    fn add_diagonals(&mut self, member: &Member) -> Result<(), Invalid> {
        let node = &member.node;
        let is_on = node.is_true() || node.number() == Some(1);
        let (main, anti) = match (member.key.chars().last(), node.text().to_ascii_lowercase().as_str()) {
            (Some('+'), _) if is_on => (false, true),
            (Some('-'), _) if is_on => (true, false),
            (_, "main") => (true, false),
            (_, "anti") => (false, true),
            (_, text) if is_on || text == "both" => (true, true),
            _ => return Err(expected(node, "true, false, \"main\" or \"anti\" for the diagonals")),
        };
        self.diagonals = (self.diagonals.0 || main, self.diagonals.1 || anti);
        Ok(())
    }

    /// A key such as `type` or `rules`, which may name a variant, describe it or hold its rules.
    fn add_kind(&mut self, member: &'n Member<'a>, caution: Caution) -> Result<(), Invalid> {
        let is_list = vocabulary::is_rule_list(&member.name);
        if let Some(members) = member.node.members() {
            return members.iter().try_for_each(|it| self.add(it, if is_list { Caution::Total } else { caution }));
        }
        for item in member.node.items().unwrap_or(std::slice::from_ref(&member.node)) {
            let name = vocabulary::normal(item.text());
            match item.scalar() {
                None if is_list && item.get(&["type"]).is_some() => self.constraints.push(item),
                None => self.doubts.push(unread::unknown(item.raw, item.raw)),
                Some(_) if name == "x" || vocabulary::variant_named(&name) == Some("diagonal") => {
                    self.diagonals = (true, true)
                }
                Some(text) => {
                    self.doubts.extend(unread::of_kind(&member.name, text, item.raw, caution > Caution::Usual))
                }
            }
        }
        Ok(())
    }

    fn get(&self, key: Key) -> Option<&'n Node<'a>> {
        self.values[key as usize]
    }

    /// The record that these rules and the givens make. `read` is what the givens are if they hold a whole record.
    pub fn found(mut self, givens: Option<&Node>, read: Option<Found>, whole: &str, decoder: &mut Decoder) -> Found {
        let constraints = self.constraints.clone().into_iter().filter_map(|node| self.constraint(node).transpose());
        let constraints: Result<Vec<_>, _> = constraints.collect();
        let read = read.or_else(|| givens.map(|node| value::read(node, true, self.size, decoder)));
        let mut found = read.unwrap_or_else(|| self.no_givens(whole, &decoder.options).into());
        if self.values.iter().any(Option::is_some) || !self.constraints.is_empty() || self.diagonals != (false, false) {
            // Some sizes have no usual boxes, so their givens are no puzzle by themselves.
            let base = match (found.board, givens) {
                (Err(_), Some(node))
                    if self.values[..Key::Cages as usize].iter().any(Option::is_some)
                        && !node.text().contains(['~', ':', '{', '<']) =>
                {
                    value::grid(node, self.size, decoder).and_then(|grid| latin(grid, whole))
                }
                (board, _) => board,
            };
            found.board = base.and_then(|base| self.puzzle(&base, constraints?, whole, decoder));
        }
        found.weighed(self.doubts, decoder)
    }

    /// An entry of our own `constraints`. One of an unknown type is a rule that was not read.
    fn constraint(&mut self, node: &Node) -> Result<Option<(Constraint, usize)>, Invalid> {
        let number = self.constraints.iter().position(|other| std::ptr::eq(other.raw, node.raw)).unwrap_or(0);
        match constraints_from_json(&vec![node.to_json()].into()).map_err(|error| error.to_string()) {
            Ok(mut read) => Ok(read.pop().map(|constraint| (constraint, number))),
            Err(why) if why.ends_with("is unknown") => {
                self.doubts.push(unread::unknown(node.get(&["type"]).unwrap_or(node).text(), node.raw));
                Ok(None)
            }
            Err(why) => {
                Err(Invalid::at(node.raw, why.replacen("constraint 1", &format!("constraint {}", number + 1), 1)))
            }
        }
    }

    fn puzzle(
        &self,
        base: &Puzzle,
        constraints: Vec<(Constraint, usize)>,
        whole: &str,
        decoder: &Decoder,
    ) -> Result<Puzzle, Invalid> {
        let at =
            |node: Option<&'n Node>| move |error: BoardError| Invalid::at(node.map_or(whole, |node| node.raw), error);
        let size = base.size();
        let shape = match self.get(Key::Regions) {
            Some(node) => Some(regions(node, size, &decoder.options)?),
            None => self.boxes(size).filter(|_| decoder.options.box_shape.is_none()).transpose()?,
        };
        let reshaped = shape.map(|shape| shape.with_constraints(base.rules().constraints().iter().cloned()));
        let mut rules = reshaped.unwrap_or_else(|| Ok(base.rules().clone())).map_err(at(None))?;
        if let Some(node) = self.get(Key::Cages) {
            let cages = places::cages(node, size)?;
            rules = cages_apart(cages, size).and_then(|cages| rules.with_constraints(cages)).map_err(at(Some(node)))?;
        }
        if let Some(node) = self.get(Key::Marks) {
            rules = rules.with_constraints([Constraint::Marks { digits: marks(node)? }]).map_err(at(Some(node)))?;
        }
        let diagonals = [
            self.diagonals.0.then_some(Constraint::MainDiagonal {}),
            self.diagonals.1.then_some(Constraint::AntiDiagonal {}),
        ];
        rules = rules.with_constraints(diagonals.into_iter().flatten()).map_err(at(None))?;
        let all = constraints.iter().map(|(constraint, _)| constraint.clone());
        let rules = rules.clone().with_constraints(all).map_err(|error| {
            let culprit = constraints.iter().find(|(it, _)| rules.clone().with_constraints([it.clone()]).is_err());
            at(culprit.map(|(_, number)| self.constraints[*number]))(error)
        })?;
        maps::with_rules(base.givens().clone(), rules, whole)
    }

    fn no_givens(&self, whole: &str, options: &ReadOptions) -> Result<Puzzle, Invalid> {
        let marked = self.get(Key::Marks).and_then(|node| marks(node).ok()).map(|marks| marks.len());
        let mapped = || Some(labels(self.get(Key::Regions)?, options).ok()?.len());
        let length = |cage: &Node| Some(cage.get(&["cells"])?.items()?.len());
        let caged = || Some(self.get(Key::Cages)?.items()?.iter().filter_map(length).sum());
        let count = self.size.map(|size| size.min(MAX_SIZE + 1).pow(2)).or(marked).or_else(mapped).or_else(caged);
        let grid = Grid::from_cells(&vec![0; count.unwrap_or(0)]);
        let grid = grid.map_err(|_| Invalid::at(whole, "there are no \"givens\", and nothing else tells the size"))?;
        let is_shaped = self.values[..Key::Cages as usize].iter().any(Option::is_some);
        if is_shaped && options.box_shape.is_none() {
            latin(grid, whole)
        } else {
            Decoder::new(options.clone()).classic(grid, whole)
        }
    }

    fn boxes(&self, size: usize) -> Option<Result<Rules, Invalid>> {
        let node = self.get(Key::Box).or(self.get(Key::BoxRows)).or(self.get(Key::BoxColumns))?;
        let apart = |rows: Option<&Node>, columns: Option<&Node>| {
            let (rows, columns) = (rows.and_then(Node::number), columns.and_then(Node::number));
            Some((rows.or(size.checked_div(columns.unwrap_or(0)))?, columns.or(size.checked_div(rows.unwrap_or(0)))?))
        };
        let shape = match (self.get(Key::Box), node.items(), node.scalar()) {
            (None, ..) => apart(self.get(Key::BoxRows), self.get(Key::BoxColumns)),
            (_, _, Some(NO_BOXES)) => return Some(Rules::latin(size).map_err(|error| Invalid::at(node.raw, error))),
            (_, Some([rows, columns]), _) => rows.number().zip(columns.number()),
            (_, _, Some(text)) => {
                let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
                vocabulary::count(rows).zip(vocabulary::count(columns))
            }
            _ => apart(node.get(&["rows", "height", "h"]), node.get(&["columns", "cols", "width", "w"])),
        };
        let Some((rows, columns)) = shape else {
            return Some(Err(expected(node, "the rows and columns of a box, as in [2,3]")));
        };
        let misfit =
            || Invalid::at(node.raw, format!("the grid is {size}x{size}, which boxes of {rows}x{columns} do not fit"));
        Some(Rules::boxes(rows, columns).ok().filter(|rules| rules.size() == size).ok_or_else(misfit))
    }
}

/// The givens with neither boxes nor regions, until those are added.
fn latin(givens: Grid, whole: &str) -> Result<Puzzle, Invalid> {
    let rules = Rules::latin(givens.size()).map_err(|error| Invalid::at(whole, error))?;
    maps::with_rules(givens, rules, whole)
}

fn labels<'n>(node: &'n Node, options: &ReadOptions) -> Result<Vec<&'n str>, Invalid> {
    let rows: Option<Vec<&str>> = node.items().and_then(|items| items.iter().map(Node::scalar).collect());
    match (node.scalar(), rows, value::array(node, options)) {
        (Some(text), ..) => Ok(value::labels(text)),
        (_, Some(rows), _) if rows.iter().all(|row| row.len() >= rows.len()) => {
            Ok(rows.into_iter().flat_map(cells::words).flat_map(cells::characters).collect())
        }
        (_, _, Some(board)) => board.fault.map_or(Ok(board.cells), Err),
        (_, rows, _) => rows.ok_or_else(|| expected(node, "a region's label for every cell")),
    }
}

fn regions(node: &Node, size: usize, options: &ReadOptions) -> Result<Rules, Invalid> {
    if let Some(owners) = places::owners(node, size) {
        return Rules::jigsaw(&owners?).map_err(|error| Invalid::at(node.raw, error));
    }
    match labels(node, options)? {
        labels if labels.len() == size * size => maps::regions(&labels, node.raw),
        labels => {
            Err(Invalid::at(node.raw, format!("the region map has {} cells, expected {}", labels.len(), size * size)))
        }
    }
}

/// The marks of each cell, whether the cells are in rows or not.
fn marks(node: &Node) -> Result<Vec<Digits>, Invalid> {
    let digits = |node: &Node| {
        let numbers: Option<Vec<usize>> = match node.items() {
            Some(items) => items.iter().map(Node::number).collect(),
            None => {
                node.text().chars().map(|c| Some(c.to_digit(26).filter(|_| node.raw != "null")? as usize)).collect()
            }
        };
        let numbers = numbers.ok_or_else(|| expected(node, "the digits that a cell may hold, as in [1,2]"))?;
        Ok(numbers.into_iter().map(|number| u8::try_from(number).unwrap_or(0)).collect())
    };
    let items = node.items().ok_or_else(|| expected(node, "a list of digits for every cell"))?;
    let is_cell = |cell: &Node| cell.items().is_some() || cell.raw.starts_with('"');
    let is_row =
        |item: &Node| item.items().is_some_and(|cells| cells.len() == items.len() && cells.iter().all(is_cell));
    if items.iter().all(is_row) {
        items.iter().filter_map(Node::items).flatten().map(digits).collect()
    } else {
        items.iter().map(digits).collect()
    }
}
