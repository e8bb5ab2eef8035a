//! A player's entries and notes, where they stand beside the givens under names of their own.

use super::{
    syntax::{Member, Node},
    value,
};
use crate::format::{
    cells::{is_blank, with_fraction, words},
    decoder::Decoder,
    error::{Invalid, quoted},
    vocabulary,
};
use crate::puzzle::{Cell, Digits, Game, Geometry, Grid, Puzzle};
use itertools::Itertools;

/// A number of this many digits under `entries` counts something.
const LONGEST_COUNT: usize = 6;

/// `None` if the members say nothing of a game. `others` are those that hold a further grid.
pub(super) fn read(
    members: &[Member],
    others: &[usize],
    puzzle: &Puzzle,
    decoder: &Decoder,
) -> Option<Result<Game, Invalid>> {
    let named = |name: &str| members.iter().find(|it| it.name == name && !it.node.is_nothing()).map(|it| &it.node);
    let grid = |node: &Node| value::solution(node, Some(puzzle), &mut Decoder::scratch(&decoder.options));
    // A grid of entries that a spreadsheet took for a number is longer than any count, even without its first zeros.
    let is_no_count = |node: &&Node| node.number().is_none() || node.text().len() > LONGEST_COUNT;
    // A player's grid has all the givens, or else leaves their cells empty.
    let carries_on = |member: &&Member| {
        let givens = || puzzle.givens().filled();
        let fits = |grid: Grid| {
            givens().all(|(at, digit)| grid.get(at) == Some(digit)) || givens().all(|(at, _)| grid.get(at).is_none())
        };
        vocabulary::is_state_of_play(&member.name) && grid(&member.node).is_ok_and(fits)
    };
    let listed_under = |is_name: fn(&str) -> bool| {
        let has_cells = |node: &&Node| by_cell(node).is_some_and(|listed| !listed.is_empty());
        members.iter().filter(|it| is_name(&it.name)).map(|it| &it.node).find(has_cells)
    };
    let entries = named("entries")
        .filter(is_no_count)
        .or_else(|| others.iter().filter_map(|&at| members.get(at)).find(carries_on).map(|it| &it.node))
        .or_else(|| listed_under(|name| name == "moves" || vocabulary::is_state_of_play(name) && !is_notes(name)));
    let notes = named("notes").filter(|node| !is_prose(node)).or_else(|| listed_under(is_notes));
    entries.or(notes)?;

    let (geometry, game) = (puzzle.geometry(), Game::new(puzzle.clone()));
    let entered = match entries.map(|node| (node, by_cell(node))) {
        None => Ok(game),
        Some((_, Some(listed))) => listed.into_iter().try_fold(game, |game, (cell, value)| enter(game, cell, value)),
        Some((node, None)) => {
            let grid = grid(node).map_err(|why| unnamed_cells(node, "entries").unwrap_or(why));
            grid.and_then(|grid| game.with_entries(&grid).map_err(|why| Invalid::at(node.raw, why)))
        }
    };
    Some(entered.and_then(|game| {
        let listed = notes.map_or(Ok(Vec::new()), |node| notes_of(node, &geometry))?;
        let note = |game: Game, (cell, digits, raw)| game.with_notes(cell, digits).map_err(|why| Invalid::at(raw, why));
        listed.into_iter().try_fold(game, note)
    }))
}

fn is_notes(name: &str) -> bool {
    name.contains("notes") || name.contains("candidates")
}

/// Whether what stands under `notes` is a remark. A number alone is one too.
fn is_prose(node: &Node) -> bool {
    let is_word = |word: &str| word.len() > 2 && word.contains(char::is_lowercase) && word != "null" && word != "None";
    let is_digits = |node: &Node| node.number().is_some() || node.items().is_some_and(|items| !items.is_empty());
    match (node.scalar(), node.items()) {
        _ if by_cell(node).is_some_and(|listed| !listed.is_empty()) => false,
        (Some(text), _) => words(text).count() < 16 || text.split(|c: char| !c.is_alphabetic()).any(is_word),
        (_, Some(items)) => items.iter().filter_map(Node::scalar).any(|text| text.split_whitespace().any(is_word)),
        _ => {
            // A key such as "0,1" or "B2" is meant for a cell, though it does not say which.
            let is_for_a_cell = |it: &Member| it.key.contains(|c: char| c.is_ascii_digit()) && is_digits(&it.node);
            !node.members().unwrap_or_default().iter().any(|it| it.key.parse::<Cell>().is_ok() || is_for_a_cell(it))
        }
    }
}

/// What is stated for one cell.
#[derive(Clone, Copy)]
enum Stated<'n, 'a> {
    Value(&'n Node<'a>),
    /// What follows the sign in `r1c2=5`.
    Text(&'n str),
}

impl<'n> Stated<'n, '_> {
    fn raw(self) -> &'n str {
        match self {
            Self::Value(node) => node.raw,
            Self::Text(text) => text,
        }
    }

    fn digits(self, geometry: &Geometry) -> Result<Digits, Invalid> {
        match self {
            Self::Value(node) => digits(node, geometry),
            Self::Text(text) => match text.parse() {
                Ok(number @ 10..) if geometry.digit_count() > 9 => Ok(Digits::only(number)),
                _ => symbols(text, geometry),
            },
        }
    }
}

/// The values of `{"r1c2": 5}`, of `[{"cell": "r1c2", "digit": 5}]`, or of `r1c2=5 r2c1=3` as a table has them.
fn by_cell<'n, 'a>(node: &'n Node<'a>) -> Option<Vec<(Cell, Stated<'n, 'a>)>> {
    let assigned = |word: &'n str| {
        let (cell, digits) = word.trim_end_matches(',').split_once('=')?;
        Some((cell.parse().ok()?, Stated::Text(digits)))
    };
    let listed = |item: &'n Node<'a>| match item.scalar() {
        Some(word) => assigned(word),
        None => {
            Some((item.get(&["cell"])?.text().parse().ok()?, Stated::Value(item.get(&["digit", "digits", "value"])?)))
        }
    };
    match (node.members(), node.scalar()) {
        (Some(members), _) => members.iter().map(|it| Some((it.key.parse().ok()?, Stated::Value(&it.node)))).collect(),
        (_, Some(text)) => text.split([' ', ';']).filter(|word| !word.is_empty()).map(assigned).collect(),
        _ => node.items()?.iter().map(listed).collect(),
    }
}

/// The error for digits that go by cell in some other way. Rows and columns may count from 0 or from 1, so they are not
/// guessed.
fn unnamed_cells(node: &Node, what: &str) -> Option<Invalid> {
    let first = node.items().and_then(<[_]>::first).unwrap_or(node);
    first.members().map(|_| Invalid::at(node.raw, format!("the {what} must name each cell, as in {{\"r1c2\": 4}}")))
}

fn enter(game: Game, cell: Cell, stated: Stated) -> Result<Game, Invalid> {
    let (digits, raw) = (stated.digits(&game.puzzle().geometry())?, stated.raw());
    match digits.iter().at_most_one() {
        Ok(None) => Ok(game),
        Ok(Some(digit)) => game.with_entry(cell, digit).map_err(|why| Invalid::at(raw, why)),
        Err(_) => Err(Invalid::at(raw, format!("the entry in {cell} is {}, expected one digit", quoted(raw)))),
    }
}

/// Each cell with its notes and their text: by name, or for every cell in one list, in rows or in one string.
fn notes_of<'n>(node: &'n Node, geometry: &Geometry) -> Result<Vec<(Cell, Digits, &'n str)>, Invalid> {
    if let Some(listed) = by_cell(node) {
        return listed.into_iter().map(|(cell, own)| Ok((cell, own.digits(geometry)?, own.raw()))).collect();
    }
    if let Some(invalid) = unnamed_cells(node, "notes") {
        return Err(invalid);
    }
    let count = geometry.grid_cell_count();
    let all: Vec<(Digits, &str)> = match node.items() {
        None => node.text().split_whitespace().map(|word| Ok((symbols(word, geometry)?, word))).try_collect()?,
        Some(items) => {
            let row =
                |item: &'n Node| item.items().filter(|_| items.len() != count).unwrap_or(std::slice::from_ref(item));
            items.iter().flat_map(row).map(|own| Ok((digits(own, geometry)?, own.raw))).try_collect()?
        }
    };
    // The rows of overlapping grids may have a place for each gap.
    let (columns, is_canvas) = (geometry.columns(), all.len() == geometry.rows() * geometry.columns());
    if all.len() != count && !is_canvas {
        let invalid = Invalid::at(node.raw, format!("the notes are for {} cells, expected {count}", all.len()));
        return Err(invalid.hinting("notes for only some cells go by name, as in {\"r1c2\": [4, 7]}"));
    }
    let cell = |index: usize| if is_canvas { Cell::at(index, columns) } else { geometry.cell(index) };
    let noted = all.into_iter().enumerate().filter(|(_, (digits, _))| !digits.is_empty());
    Ok(noted.map(|(index, (digits, raw))| (cell(index), digits, raw)).collect())
}

/// A list of numbers, or one value: a number where there are more than nine digits, and else a symbol for each.
fn digits(node: &Node, geometry: &Geometry) -> Result<Digits, Invalid> {
    if let Some(symbol) = with_fraction(node.text()).and_then(|digit| char::from_digit(digit.into(), 36)) {
        return symbols(&symbol.to_string(), geometry).map_err(|_| misfit(node.text(), geometry));
    }
    let is_bare = !node.raw.starts_with(['"', '\'']);
    match (node.items(), node.number()) {
        (Some(items), _) => items.iter().try_fold(Digits::NONE, |all, item| Ok(all | digits(item, geometry)?)),
        (_, Some(number @ 10..)) if is_bare && geometry.digit_count() > 9 => Ok(Digits::only(number.min(255) as u8)),
        _ if node.is_nothing() && node.text() != "0" => Ok(Digits::NONE),
        _ => symbols(node.text(), geometry),
    }
}

fn symbols(text: &str, geometry: &Geometry) -> Result<Digits, Invalid> {
    if is_blank(text) && (text != "0" || geometry.lowest() == 1) {
        return Ok(Digits::NONE);
    }
    let digit = |symbol: char| Some(symbol.to_digit(36)? as u8).filter(|digit| geometry.digits().contains(digit));
    let all = text.chars().filter(|&symbol| !matches!(symbol, ' ' | ',')).map(digit).collect::<Option<Vec<u8>>>();
    all.filter(|all| all.iter().all_unique()).map(Digits::from_iter).ok_or_else(|| misfit(text, geometry))
}

fn misfit(text: &str, geometry: &Geometry) -> Invalid {
    let (lowest, highest) = geometry.digits().into_inner();
    Invalid::at(text, format!("expected digits from {lowest} to {highest} and none twice, but found {}", quoted(text)))
}
