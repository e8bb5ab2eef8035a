//! The keys, columns and attributes that state boxes, regions, cages, marks and constraints.

use super::{
    general,
    keys::{self, Caution},
    places::{self, expected},
    syntax::{Member, Node},
    value,
};
use crate::format::{
    board::Look,
    cells,
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, quoted},
    maps::{self, Map},
    options::ReadOptions,
    vocabulary,
};
use crate::prose::Variant;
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
}

fn key(name: &str) -> Option<Key> {
    Some(match name {
        "box" | "boxshape" | "boxsize" | "blocksize" => Key::Box,
        "boxrows" | "boxheight" | "blockrows" | "blockheight" | "subheight" | "boxh" => Key::BoxRows,
        "boxcols" | "boxcolumns" | "boxwidth" | "blockcols" | "blockwidth" | "subwidth" | "boxw" => Key::BoxColumns,
        "regions" | "regionmap" | "regionids" | "jigsaw" | "areas" | "zones" | "shapes" => Key::Regions,
        "cages" | "killercage" | "killercages" | "cage" => Key::Cages,
        "marks" => Key::Marks,
        _ => return None,
    })
}

/// Whether a key or column of this (normal) name can state a rule.
pub(in crate::format) fn is_rule(name: &str) -> bool {
    key(name).is_some() || general::key(name).is_some() || vocabulary::is_kind(name) || Variant::named(name).is_some()
}

/// Whether the member says anything about rules.
pub(super) fn may_state_rule(member: &Member) -> bool {
    let mut stated = Stated::default();
    stated.add(member, Caution::Usual).is_err() || stated.has_lists() || !stated.leftovers.is_empty()
}

/// Whether the puzzle's own JSON form says all that the member does.
pub(super) fn is_restated(member @ Member { name, node, .. }: &Member) -> bool {
    let is_list = node.scalar().is_none() && vocabulary::is_rule_list(name);
    key(name).is_some() || is_list || name == "diagonals" || general::is_stated(member)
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
    values: [Option<&'n Node<'a>>; Key::Marks as usize + 1],
    constraints: Vec<&'n Node<'a>>,
    /// The keys of a board that is no plain square.
    general: Vec<&'n Member<'a>>,
    size: Option<usize>,
    leftovers: Vec<Leftover>,
}

impl<'n, 'a> Stated<'n, 'a> {
    pub fn add(&mut self, member: &'n Member<'a>, caution: Caution) -> Result<(), Invalid> {
        let (name, node) = (&*member.name, &member.node);
        let is_slight = node.scalar().is_some_and(|text| text.len() < 16);
        let is_constraint = |item: &Node| item.get(&["type"]).is_some();
        match (key(name), node.members(), node.items()) {
            (Some(Key::Box), ..) if node.scalar() == Some(NO_BOXES) => self.values[Key::Box as usize] = Some(node),
            _ if general::is_stated(member) => self.general.push(member),
            _ if node.is_nothing() => {}
            // Elsewhere a region may be a country, marks a score, and `jigsaw` a flag.
            _ if caution > Caution::Usual && general::key(name).is_some() => self.general.push(member),
            (Some(Key::Regions | Key::Marks), ..) if is_slight && (caution == Caution::Usual || name == "jigsaw") => {
                self.leftovers.extend(keys::leftovers(member, Caution::Nested));
            }
            (Some(key), ..) if self.values[key as usize].replace(node).is_some() => {
                return Err(Invalid::at(node.raw, format!("the rule {} is stated twice", quoted(&member.key))));
            }
            (Some(_), ..) => {}
            (_, Some(members), _) if vocabulary::is_kind(name) => {
                let caution = if vocabulary::is_rule_list(name) { Caution::Total } else { caution };
                return members.iter().try_for_each(|inner| self.add(inner, caution));
            }
            (_, _, Some(items)) if vocabulary::is_rule_list(name) && items.iter().any(is_constraint) => {
                self.constraints.extend(items);
            }
            _ if name == "size" => self.size = node.number(),
            _ if name == "enforced" => self.leftovers.push(Leftover::new(Kind::Enforced(node.text().into()), node.raw)),
            _ => self.leftovers.extend(keys::leftovers(member, caution)),
        }
        Ok(())
    }

    fn has_lists(&self) -> bool {
        self.values.iter().any(Option::is_some) || !self.constraints.is_empty() || !self.general.is_empty()
    }

    fn has_shape(&self) -> bool {
        self.values[..=Key::Regions as usize].iter().any(Option::is_some)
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
            self.leftovers.push(Leftover::unknown(&member.key, member.node.raw));
        } else if regions(&member.node, size, options).ok() != boxes || boxes.is_none() {
            let twice = Invalid::at(member.node.raw, "the regions are stated twice");
            return self.values[Key::Regions as usize].replace(&member.node).map_or(Ok(()), |_| Err(twice));
        }
        Ok(())
    }

    fn get(&self, key: Key) -> Option<&'n Node<'a>> {
        self.values[key as usize]
    }

    /// The draft that these rules and the givens make. `read` is what the givens are if they hold a whole record.
    pub fn draft(mut self, givens: Option<&Node>, read: Option<Draft>, whole: &str, decoder: &mut Decoder) -> Draft {
        let cells = givens.filter(|node| {
            node.scalar().is_some_and(|text| !text.contains(['~', ':', '{', '<'])) || node.items().is_some()
        });
        self.simplify(cells);
        if !self.general.is_empty() && (cells.is_some() || givens.is_none() && read.is_none()) {
            let board = self.keys().and_then(|keys| general::puzzle(cells, keys, whole));
            return Draft { is_shape_stated: true, ..board.into() }.beside(self.leftovers);
        }
        let read = read.or_else(|| givens.map(|node| value::read(node, true, self.size, decoder)));
        let mut draft = read.unwrap_or_else(|| self.no_givens(whole, &decoder.options).into());
        let is_general = |base: &&Puzzle| {
            base.geometry().plain_size().is_none() || !base.rules().has_lines() || !self.general.is_empty()
        };
        if let Some(base) = draft.board.as_ref().ok().filter(is_general).filter(|_| self.has_lists()) {
            draft.board = self.keys().and_then(|keys| general::extended(base, keys, whole));
        } else if self.has_lists() {
            // Some sizes have no usual boxes, so their givens are no puzzle by themselves.
            let base = match (draft.board, givens) {
                (Err(_), Some(node)) if self.has_shape() && !node.text().contains(['~', ':', '{', '<']) => {
                    value::grid(node, self.size, decoder).and_then(|grid| latin(grid, whole))
                }
                (board, _) => board,
            };
            draft.board = base.and_then(|base| {
                let rules = self.shaped(base.rules(), draft.is_shape_stated, whole, &decoder.options)?;
                maps::with_rules(base.givens().clone(), self.constrained(rules)?, whole)
            });
            draft.is_shape_stated |= self.has_shape();
        }
        draft.beside(self.leftovers)
    }

    /// Drops a lone key that the cells do not need: the dimensions of a square, or the arrangement of which they are one grid.
    fn simplify(&mut self, cells: Option<&Node>) {
        let [Member { node, .. }] = self.general[..] else { return };
        let count = cells.and_then(value::rows).map(|rows| rows.concat().len());
        let side = node.items().and_then(|sides| sides.iter().map(Node::number).all_equal_value().ok()?);
        if let Some(side) =
            side.filter(|&side| self.general[0].name == "dimensions" && count.and_then(cells::size_of) == Some(side))
        {
            self.size = Some(side);
            self.general.clear();
        } else if self.general[0].name == "arrangement" && count == Some(81) && general::is_stated(self.general[0]) {
            self.leftovers.extend(self.general.pop().into_iter().flat_map(keys::outside));
        }
    }

    /// The rules as the keys of our own JSON. A constraint of an unknown type is a rule that was not read.
    fn keys(&mut self) -> Result<serde_json::Map<String, serde_json::Value>, Invalid> {
        let names = ["box", "box_rows", "box_columns", "regions", "cages", "marks"];
        let lists = names.into_iter().zip(self.values).filter_map(|(name, node)| Some((name, node?)));
        let mut keys = serde_json::Map::new();
        for (name, node) in lists.chain(self.general.iter().filter_map(|it| Some((general::key(&it.name)?, &it.node))))
        {
            if keys.insert(name.into(), node.to_json()).is_some_and(|earlier| earlier != keys[name]) {
                return Err(Invalid::at(node.raw, format!("the rule {name:?} is stated twice, and differently")));
            }
        }
        let mut known = Vec::new();
        for node in &self.constraints {
            let json = serde_json::Value::from(vec![node.to_json()]);
            match constraints_from_json(&json) {
                Err(why) if why.to_string().ends_with("is unknown") => self.leftovers.push(unknown_type(node)),
                _ => known.push(json[0].clone()),
            }
        }
        keys.insert("constraints".into(), known.into());
        Ok(keys)
    }

    /// The base's constraints, in the boxes or regions that are stated.
    fn shaped(&self, base: &Rules, is_stated: bool, whole: &str, options: &ReadOptions) -> Result<Rules, Invalid> {
        let shape = match self.get(Key::Regions) {
            Some(node) => Some(regions(node, base.size(), options)?),
            None => self.boxes(base.size()).filter(|_| options.box_shape.is_none()).transpose()?,
        };
        let Some(shape) = shape else { return Ok(base.clone()) };
        let bare = base.retaining(|_| false);
        if is_stated && bare != shape && Rules::classic(base.size()).as_ref() != Ok(&bare) {
            return Err(Invalid::at(whole, "the boxes or regions are stated twice, and differently"));
        }
        shape.with_constraints(base.constraints().iter().cloned()).map_err(|error| Invalid::at(whole, error))
    }

    /// Adds the cages, the marks and our own `constraints`. One of an unknown type is a rule that was not read.
    fn constrained(&mut self, rules: Rules) -> Result<Rules, Invalid> {
        let mut stated: Vec<(Constraint, &Node)> = Vec::new();
        if let Some(node) = self.get(Key::Cages) {
            let cages = cages_apart(places::cages(node, rules.size())?, rules.size());
            stated.extend(cages.map_err(|error| Invalid::at(node.raw, error))?.into_iter().map(|cage| (cage, node)));
        }
        if let Some(node) = self.get(Key::Marks) {
            stated.push((Constraint::Marks { digits: marks(node)? }, node));
        }
        for (number, &node) in (1..).zip(&self.constraints) {
            match constraints_from_json(&vec![node.to_json()].into()).map_err(|error| error.to_string()) {
                Ok(read) => stated.extend(read.into_iter().map(|constraint| (constraint, node))),
                Err(why) if why.ends_with("is unknown") => self.leftovers.push(unknown_type(node)),
                Err(why) => return Err(Invalid::at(node.raw, why.replacen(" 1", &format!(" {number}"), 1))),
            }
        }
        rules.clone().with_constraints(stated.iter().map(|(it, _)| it.clone())).map_err(|error: BoardError| {
            let culprit = stated.iter().find(|(it, _)| rules.clone().with_constraints([it.clone()]).is_err());
            Invalid::at(culprit.map_or("", |(_, node)| node.raw), error)
        })
    }

    fn no_givens(&self, whole: &str, options: &ReadOptions) -> Result<Puzzle, Invalid> {
        let marked = self.get(Key::Marks).and_then(|node| marks(node).ok()).map(|marks| marks.len());
        let mapped = || Some(labels(self.get(Key::Regions)?, options).ok()?.len());
        let length = |cage: &Node| Some(cage.get(&["cells"])?.items()?.len());
        let caged = || Some(self.get(Key::Cages)?.items()?.iter().filter_map(length).sum());
        let count = self.size.map(|size| size.min(MAX_SIZE + 1).pow(2)).or(marked).or_else(mapped).or_else(caged);
        let grid = Grid::from_cells(&vec![0; count.unwrap_or(0)]);
        let grid = grid.map_err(|_| Invalid::at(whole, "there are no \"givens\", and nothing else tells the size"))?;
        if self.has_shape() && options.box_shape.is_none() {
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

fn unknown_type(constraint: &Node) -> Leftover {
    Leftover::unknown(constraint.get(&["type"]).unwrap_or(constraint).text(), constraint.raw)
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
