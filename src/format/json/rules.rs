//! The keys that state rules: those of our own form, and of f-puzzles. A rule that we do not know is refused.

use super::{
    board::{self, Square},
    places,
    syntax::{Member, Node},
};
use crate::format::{Invalid, cells, decoder::Decoder, embedded, error::quoted, maps, record::Found, vocabulary};
use crate::puzzle::{BoardError, Cell, Diagonals, Digits, Grid, Puzzle, Rules};

const BOX: &[&str] = &["box", "boxshape", "boxsize", "blocksize"];
const BOX_ROWS: &[&str] = &["boxrows", "boxheight", "blockrows", "blockheight", "subheight", "boxh"];
const BOX_COLUMNS: &[&str] = &["boxcols", "boxcolumns", "boxwidth", "blockcols", "blockwidth", "subwidth", "boxw"];
const REGIONS: &[&str] = &["regions", "regionmap", "regionids", "jigsaw", "areas", "zones", "shapes"];
const CAGES: &[&str] = &["cages", "killercage", "killercages", "cage"];
const DIAGONALS: &[&str] = &["diagonals", "diagonal", "isdiagonal", "sudokux", "xsudoku"];
const MARKS: &[&str] = &["marks"];
/// Keys that hold `true` or a list, and say nothing about what a solution must obey.
const DESCRIPTIVE: &[&str] = &[
    "tags",
    "meta",
    "metadata",
    "info",
    "fields",
    "stats",
    "unique",
    "minimal",
    "symmetric",
    "symmetry",
    "valid",
    "verified",
    "published",
    "techniques",
    "steps",
    "hints",
    "notes",
    "candidates",
    "difficulty",
    "rating",
    "source",
    "author",
    "authors",
    "id",
    "title",
    "name",
    "comment",
    "comments",
    "description",
    "ruleset",
    "size",
    "engines",
    "conflict",
    "differing",
    "error",
    "suggestions",
    "disabledlogic",
    "truecandidatesoptions",
    "highlightconflicts",
];

/// Whether a key or column of this (normal) name can state a rule.
pub(in crate::format) fn is_rule(name: &str) -> bool {
    [BOX, BOX_ROWS, BOX_COLUMNS, REGIONS, CAGES, DIAGONALS, MARKS].iter().any(|names| names.contains(&name))
        || vocabulary::is_kind(name)
        || vocabulary::variant_named(name).is_some()
}

pub(super) fn is_descriptive(name: &str) -> bool {
    DESCRIPTIVE.contains(&name)
}

pub(super) fn states_rule(member: &Member) -> bool {
    is_rule(&member.name) && !member.node.is_nothing()
}

/// Whether the member can make a puzzle even without givens.
pub(super) fn poses_puzzle(member: &Member) -> bool {
    let is_list = member.node.items().is_some_and(|items| !items.is_empty());
    is_list && (CAGES.contains(&member.name.as_str()) || MARKS.contains(&member.name.as_str()))
}

/// The rules of one record, each with the value that states it.
#[derive(Default)]
pub(super) struct Stated<'n, 'a> {
    shape: Option<&'n Node<'a>>,
    box_rows: Option<&'n Node<'a>>,
    box_columns: Option<&'n Node<'a>>,
    regions: Option<&'n Node<'a>>,
    cages: Option<&'n Node<'a>>,
    marks: Option<&'n Node<'a>>,
    size: Option<usize>,
    diagonals: (bool, bool),
    /// Variants that the record claims to be, whose rules must then be there.
    claims: Vec<(&'static str, &'n Node<'a>)>,
}

impl<'n, 'a> Stated<'n, 'a> {
    /// Notes what a member says. In a `strict` record, any key that could be a rule must be one that we know.
    pub fn add(&mut self, member: &'n Member<'a>, strict: bool) -> Result<(), Invalid> {
        let (name, node) = (member.name.as_str(), &member.node);
        let is_slight = node.scalar().is_some_and(|text| text.len() < 16);
        let slot = match name {
            _ if node.is_nothing() => return Ok(()),
            _ if DIAGONALS.contains(&name) => return self.add_diagonals(member),
            _ if vocabulary::is_kind(name) => return self.add_kind(member, strict),
            // Elsewhere a region may be a country, and marks a score.
            _ if is_slight && !strict && name != "jigsaw" && (REGIONS.contains(&name) || MARKS.contains(&name)) => {
                return Ok(());
            }
            _ if BOX.contains(&name) => &mut self.shape,
            _ if BOX_ROWS.contains(&name) => &mut self.box_rows,
            _ if BOX_COLUMNS.contains(&name) => &mut self.box_columns,
            _ if REGIONS.contains(&name) && !(name == "jigsaw" && node.is_true()) => &mut self.regions,
            _ if CAGES.contains(&name) => &mut self.cages,
            _ if MARKS.contains(&name) => &mut self.marks,
            _ => return self.add_other(member, strict),
        };
        match slot.replace(node) {
            Some(_) => Err(Invalid::at(node.raw, format!("the rule {} is stated twice", quoted(&member.key)))),
            None => Ok(()),
        }
    }

    fn add_diagonals(&mut self, member: &Member) -> Result<(), Invalid> {
        let node = &member.node;
        let (main, anti) = match (member.key.chars().last(), node.scalar()) {
            (Some('+'), _) if node.is_true() => (false, true),
            (Some('-'), _) if node.is_true() => (true, false),
            (_, Some("main")) => (true, false),
            (_, Some("anti")) => (false, true),
            (_, Some("both" | "1")) => (true, true),
            _ if node.is_true() => (true, true),
            _ => return Err(expected(node, "true, false, \"main\" or \"anti\" for the diagonals")),
        };
        self.diagonals = (self.diagonals.0 || main, self.diagonals.1 || anti);
        Ok(())
    }

    /// A key such as `type` or `rules`, which may name a variant or hold rules.
    fn add_kind(&mut self, member: &'n Member<'a>, strict: bool) -> Result<(), Invalid> {
        if let Some(members) = member.node.members() {
            return members.iter().try_for_each(|member| self.add(member, strict));
        }
        for item in member.node.items().unwrap_or(std::slice::from_ref(&member.node)) {
            let (text, name) =
                (item.scalar().unwrap_or(item.raw), vocabulary::normal(item.scalar().unwrap_or_default()));
            let is_classic = ["classic", "standard", "normal", "regular", "vanilla", "row", "col", "box"]
                .iter()
                .any(|word| name.starts_with(word))
                || name == "sudoku";
            let must_be_known =
                strict && !matches!(member.name.as_str(), "type" | "kind" | "mode") || item.scalar().is_none();
            match vocabulary::variant_in(text) {
                _ if name == "x" || vocabulary::variant_named(&name) == Some("diagonal") => {
                    self.diagonals = (true, true)
                }
                Some(variant) => self.claims.push((variant, item)),
                None if member.name == "rules" && vocabulary::goes_beyond_classic(text) => {
                    return Err(unknown(text, item));
                }
                None if must_be_known && !is_classic => return Err(unknown(text, item)),
                None => {}
            }
        }
        Ok(())
    }

    fn add_other(&mut self, member: &'n Member<'a>, strict: bool) -> Result<(), Invalid> {
        let (name, node) = (member.name.as_str(), &member.node);
        if name == "size" {
            self.size = node.number();
        }
        match vocabulary::variant_named(name) {
            Some(variant @ ("killer" | "jigsaw")) if node.is_true() => self.claims.push((variant, node)),
            Some(_) => return Err(unknown(&member.key, node)),
            None if !strict
                || is_descriptive(name)
                || vocabulary::is_solution(name)
                || vocabulary::puzzle_rank(name).is_some() => {}
            None if node.is_true()
                || node.scalar().is_none_or(|text| cells::words(text).any(|word| word.parse::<Cell>().is_ok())) =>
            {
                return Err(
                    unknown(&member.key, node).hinting("if it only describes the puzzle, move it under \"meta\"")
                );
            }
            None => {}
        }
        Ok(())
    }

    /// The puzzle that these rules and the givens make.
    pub fn found(&self, givens: Option<&Node>, named: bool, whole: &str, decoder: &mut Decoder) -> Found {
        let square = givens.filter(|givens| givens.raw.contains('{')).and_then(Square::of);
        let in_cells =
            square.filter(|square| square.nodes.iter().any(|node| node.get(&["region", "givenpencilmarks"]).is_some()));
        let stated = [self.shape, self.box_rows, self.box_columns, self.regions, self.cages, self.marks];
        let mut found = match givens {
            Some(givens) if stated.iter().all(Option::is_none) && in_cells.is_none() => {
                board::read(givens, named, decoder)
            }
            _ => self.puzzle(givens, in_cells, whole, decoder).into(),
        };
        found.board = found.board.and_then(|puzzle| self.conclude(puzzle, whole, decoder));
        found
    }

    fn conclude(&self, puzzle: Puzzle, whole: &str, decoder: &Decoder) -> Result<Puzzle, Invalid> {
        let diagonals = match self.diagonals {
            (false, false) => None,
            (true, false) => Some(Diagonals::Main),
            (false, true) => Some(Diagonals::Anti),
            (true, true) => Some(Diagonals::Both),
        };
        let puzzle = decoder.with_diagonals(match diagonals {
            Some(diagonals) => {
                maps::with_rules(puzzle.givens().clone(), puzzle.rules().clone().with_diagonals(diagonals), whole)?
            }
            None => puzzle,
        });
        match self.claims.iter().find(|(variant, _)| !vocabulary::obeys(&puzzle, variant)) {
            Some((variant, node)) => {
                Err(Invalid::at(node.raw, format!("this is {variant} Sudoku, but no such rule could be read")))
            }
            None => Ok(puzzle),
        }
    }

    fn puzzle(
        &self,
        givens: Option<&Node>,
        in_cells: Option<Square>,
        whole: &str,
        decoder: &mut Decoder,
    ) -> Result<Puzzle, Invalid> {
        let at = |node: &'n Node| move |error: BoardError| Invalid::at(node.raw, error.to_string());
        let givens = match givens {
            Some(givens) => board::grid(givens, decoder)?,
            None => self.no_givens(whole)?,
        };
        let size = givens.size();
        let mut rules = match (self.regions, self.boxes(size, decoder)?) {
            (Some(node), _) => regions(node, size)?,
            (None, Some(rules)) => rules,
            (None, None) if in_cells.is_some() && Rules::classic(size).is_err() => {
                Rules::boxes(1, size).map_err(|error| Invalid::at(whole, error.to_string()))?
            }
            (None, None) => decoder.rules(size, whole)?,
        };
        if let Some(square) = in_cells {
            rules = cell_rules(&square, rules, whole)?;
        }
        if let Some(node) = self.cages {
            rules = rules.with_cages(places::cages(node, size)?).map_err(at(node))?;
        }
        if let Some(node) = self.marks {
            rules = rules.with_marks(marks(node)?).map_err(at(node))?;
        }
        maps::with_rules(givens, rules, self.regions.or(self.shape).map_or(whole, |node| node.raw))
    }

    fn no_givens(&self, whole: &str) -> Result<Grid, Invalid> {
        let marked = self.marks.and_then(|node| marks(node).ok()).map(|marks| marks.len());
        let caged =
            || Some(self.cages?.items()?.iter().filter_map(|cage| Some(cage.get(&["cells"])?.items()?.len())).sum());
        let count = self.size.map(|size| size.min(100).pow(2)).or(marked).or_else(caged).unwrap_or(0);
        Grid::from_cells(&vec![0; count])
            .map_err(|_| Invalid::at(whole, "there are no \"givens\", and nothing else tells the size"))
    }

    fn boxes(&self, size: usize, decoder: &Decoder) -> Result<Option<Rules>, Invalid> {
        let Some(node) =
            self.shape.or(self.box_rows).or(self.box_columns).filter(|_| decoder.options.box_shape.is_none())
        else {
            return Ok(None);
        };
        let apart = |rows: Option<&Node>, columns: Option<&Node>| {
            let (rows, columns) = (rows.and_then(Node::number), columns.and_then(Node::number));
            Some((rows.or(size.checked_div(columns.unwrap_or(0)))?, columns.or(size.checked_div(rows.unwrap_or(0)))?))
        };
        let shape = match (self.shape, node.items(), node.scalar()) {
            (None, ..) => apart(self.box_rows, self.box_columns),
            (_, Some([rows, columns]), _) => rows.number().zip(columns.number()),
            (_, _, Some(text)) => {
                let (rows, columns) = text.split_once(['x', 'X', '×']).unwrap_or((text, text));
                vocabulary::count(rows).zip(vocabulary::count(columns))
            }
            _ => apart(node.get(&["rows", "height", "h"]), node.get(&["columns", "cols", "width", "w"])),
        };
        let (rows, columns) = shape.ok_or_else(|| expected(node, "the rows and columns of a box, as in [2,3]"))?;
        let misfit =
            || Invalid::at(node.raw, format!("the grid is {size}x{size}, which boxes of {rows}x{columns} do not fit"));
        Rules::boxes(rows, columns).ok().filter(|rules| rules.size() == size).map(Some).ok_or_else(misfit)
    }
}

pub(super) fn expected(node: &Node, what: &str) -> Invalid {
    Invalid::at(node.raw, format!("found {}, expected {what}", quoted(node.scalar().unwrap_or(node.raw))))
}

pub(super) fn unknown(rule: &str, node: &Node) -> Invalid {
    Invalid::at(
        node.raw,
        format!("unknown rule {}: the known ones are box, regions, diagonals, cages and marks", quoted(rule)),
    )
}

fn regions(node: &Node, size: usize) -> Result<Rules, Invalid> {
    if let Some(owners) = places::owners(node, size) {
        return Rules::jigsaw(&owners?).map_err(|error| Invalid::at(node.raw, error.to_string()));
    }
    let scalars: Option<Vec<&str>> = node.items().and_then(|items| items.iter().map(Node::scalar).collect());
    let labels = match (node.scalar(), scalars) {
        (Some(text), _) => {
            embedded::labels(text).unwrap_or_else(|| cells::words(text).flat_map(cells::characters).collect())
        }
        (_, Some(rows)) if rows.len() == size => {
            rows.into_iter().flat_map(cells::words).flat_map(cells::characters).collect()
        }
        _ => {
            let square = Square::of(node).ok_or_else(|| expected(node, "a region's label for every cell"))?;
            square.fault(node.raw).map_or(Ok(square.cells(false)), Err)?
        }
    };
    if labels.len() != size * size {
        return Err(Invalid::at(
            node.raw,
            format!("the region map has {} cells, expected {}", labels.len(), size * size),
        ));
    }
    maps::regions(&labels, node.raw)
}

fn digits(node: &Node) -> Result<Digits, Invalid> {
    let numbers: Option<Vec<usize>> = match (node.items(), node.scalar()) {
        (Some(items), _) => items.iter().map(Node::number).collect(),
        (_, Some(text)) => text.chars().map(|c| Some(c.to_digit(26)? as usize)).collect(),
        _ => None,
    };
    let numbers = numbers
        .filter(|_| node.raw != "null")
        .ok_or_else(|| expected(node, "the digits that a cell may hold, as in [1,2]"))?;
    Ok(numbers.into_iter().map(|number| u8::try_from(number).unwrap_or(0)).collect())
}

/// The marks of each cell, whether the cells are in rows or not.
fn marks(node: &Node) -> Result<Vec<Digits>, Invalid> {
    let items = node.items().ok_or_else(|| expected(node, "a list of digits for every cell"))?;
    let is_row = |item: &Node| {
        item.items().is_some_and(|cells| {
            cells.len() == items.len() && cells.iter().all(|cell| cell.items().is_some() || cell.raw.starts_with('"'))
        })
    };
    if items.iter().all(is_row) {
        return items.iter().filter_map(Node::items).flatten().map(digits).collect();
    }
    items.iter().map(digits).collect()
}

/// The rules that f-puzzles keeps in the cells: the region of a cell that has left its box, and given marks.
fn cell_rules(square: &Square, mut rules: Rules, whole: &str) -> Result<Rules, Invalid> {
    let size = rules.size();
    let failed = |error: BoardError| Invalid::at(whole, error.to_string());
    if let Some((rows, columns)) =
        rules.box_shape().filter(|_| square.nodes.iter().any(|node| node.get(&["region"]).is_some()))
    {
        let usual = |index: usize| box_of(index, rows, columns);
        let region = |(index, node): (usize, &&Node)| match node.get(&["region"]) {
            Some(region) => region.number().ok_or_else(|| expected(region, "the number of a region")),
            None => Ok(usual(index)),
        };
        let regions: Vec<usize> = square.nodes.iter().enumerate().map(region).collect::<Result<_, _>>()?;
        if regions.iter().enumerate().any(|(index, &region)| region != usual(index)) {
            rules = Rules::jigsaw(&regions).map_err(failed)?;
        }
    }
    let given = || square.nodes.iter().map(|node| node.get(&["givenpencilmarks"]).filter(|marks| !marks.is_nothing()));
    if given().any(|marks| marks.is_some()) {
        let marks: Vec<Digits> =
            given().map(|marks| marks.map_or(Ok(Digits::all(size)), digits)).collect::<Result<_, _>>()?;
        rules = rules.with_marks(marks).map_err(failed)?;
    }
    Ok(rules)
}

/// Whether a map only spells out the boxes that the puzzle has anyway.
pub(super) fn is_usual_boxes(node: &Node) -> bool {
    let Some(size) = Square::of(node).and_then(|square| cells::size_of(square.nodes.len())) else { return false };
    let Some((rows, columns)) = Rules::classic(size).ok().and_then(|rules| rules.box_shape()) else { return false };
    let boxes: Vec<usize> = (0..size * size).map(|index| box_of(index, rows, columns)).collect();
    regions(node, size).ok() == Rules::jigsaw(&boxes).ok()
}

fn box_of(index: usize, rows: usize, columns: usize) -> usize {
    let cell = Cell::at(index, rows * columns);
    cell.row() / rows * rows + cell.column() / columns
}
