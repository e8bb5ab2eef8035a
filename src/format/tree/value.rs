//! A value as a board: a string, a flat array, nested arrays, rows as strings, or givens with their places.

use super::{
    keys::{self, Caution},
    syntax::{self, Node, Value},
};
use crate::exchange;
use crate::format::{
    board::{self, Board, Look},
    buffer::lines,
    cells::{self, is_blank, is_numeral, size_of, words},
    coordinates::{self, COLUMN, Given, ROW},
    decoder::Decoder,
    draft::Draft,
    error::{Invalid, quoted},
    foreign, maps,
    options::ReadOptions,
    overlap::{canvas::cut, separate, shape},
    text::{line, records},
    vocabulary,
};
use crate::puzzle::{Grid, MAX_SIZE, MIN_SIZE, Puzzle};
use itertools::Itertools;

const VALUE: &[&str] = &["value", "val", "digit", "number", "num", "v"];
const GIVEN: &[&str] = &["given", "fixed", "readonly", "locked", "initial", "prefilled", "clue"];
const EDITABLE: &[&str] = &["editable", "mutable"];

/// The flag of a cell that has one of these names, with or without `is`.
fn flag(cell: &Node, names: &[&str]) -> Option<bool> {
    let mut members = cell.members()?.iter();
    members.find(|it| names.contains(&it.name.strip_prefix("is").unwrap_or(&it.name))).map(|it| !it.node.is_nothing())
}

/// What each cell holds. Where cells say whether they are given, the others are the player's.
fn contents<'n>(nodes: &[&'n Node], resume: bool) -> Vec<&'n str> {
    let is_flagged = nodes.iter().any(|node| flag(node, GIVEN).is_some());
    let content = |node: &&'n Node| {
        let is_given = flag(node, GIVEN).unwrap_or(!is_flagged) && flag(node, EDITABLE) != Some(true);
        let value = if node.members().is_some() { node.get(VALUE).filter(|_| is_given || resume) } else { Some(*node) };
        value.map_or(&node.raw[..0], |value| value.text().trim())
    };
    nodes.iter().map(content).collect()
}

/// The text and the length of a row.
type RowExtent<'a> = (&'a str, usize);

/// The values in the cells of an array, flat or in rows; and its rows.
fn square<'n, 'a>(node: &'n Node<'a>) -> Option<(Vec<&'n Node<'a>>, Vec<RowExtent<'a>>)> {
    let row = |item: &'n Node<'a>| item.items().unwrap_or(std::slice::from_ref(item));
    let items = node.items()?;
    let is_nested = items.iter().any(|item| item.items().is_some());
    let rows =
        items.iter().filter(|_| is_nested).take(4 * MAX_SIZE + 1).map(|item| (item.raw, row(item).len())).collect_vec();
    let nodes = (rows.len() <= 4 * MAX_SIZE).then(|| items.iter().flat_map(row).collect_vec())?;
    let is_cell = |node: &Node| match node.members() {
        Some(members) => members.is_empty() || node.get(VALUE).is_some_and(|value| value.raw.len() < 16),
        None => node.scalar().is_some_and(|text| text.len() <= 4 && !node.is_true()),
    };
    (nodes.iter().filter(|node| !is_cell(node)).count() * 4 <= nodes.len()).then_some((nodes, rows))
}

/// The board that an array is, if it has about the shape of one.
pub(super) fn array<'n>(node: &'n Node, options: &ReadOptions) -> Option<Board<'n>> {
    let (nodes, rows) = square(node)?;
    let cells = contents(&nodes, options.resume);
    let width = rows.iter().map(|row| row.1).sorted().nth(rows.len() / 2);
    let is_near = |size: &usize| (size * size).abs_diff(cells.len()) <= [0, 0, 1, 4][(size / 3).min(3)];
    let size = match width {
        Some(width) => Some(width).filter(|width| width.abs_diff(rows.len()) <= 1 + width / 5 && *width >= MIN_SIZE)?,
        None => (MIN_SIZE..=MAX_SIZE).find(is_near)?,
    };
    let misfits = cells.iter().filter(|cell| !cells::suits(cell, size)).count();
    let mut board = Board { fault: board::ragged(&rows, size), ..Board::new(node.raw, cells, options) };
    let faulty = (misfits * 8 <= board.cells.len()).then(|| Look::Faulty(board.is_open()));
    board.look = board.look.filter(|look| look.is_sound() && board.fault.is_none()).or(faulty);
    Some(board)
}

/// The cells of a value in their rows, whatever its shape. A line or a flat array is one row.
pub(super) fn rows<'n>(node: &'n Node) -> Option<Vec<Vec<&'n str>>> {
    let Some(items) = node.items() else {
        return Some(lines(node.scalar()?).map(cut).filter(|row| !row.is_empty()).collect());
    };
    if items.iter().all(|item| item.items().is_none() && (item.text().len() <= 4 || item.members().is_some())) {
        return Some(vec![contents(&items.iter().collect_vec(), false)]);
    }
    items.iter().map(rows).collect::<Option<Vec<_>>>().map(|all| all.concat())
}

/// The draft of an array that is overlapping grids, and no list of puzzles.
fn overlapping(node: &Node, options: &ReadOptions) -> Option<Draft> {
    const MOST_CELLS: usize = 33 * 33;
    let items = node.items().filter(|items| (12..=MOST_CELLS).contains(&items.len()) && items.len() != 81)?;
    let is_flat = |item: &Node| item.items().is_none_or(|cells| cells.iter().all(|cell| cell.items().is_none()));
    let is_cell_or_row = is_flat(&items[0]) && rows(&items[0]).is_none_or(|rows| rows.concat().len() <= 45);
    let is_record = |item: &Node| item.members().is_some() && item.get(VALUE).is_none_or(|it| it.raw.len() > 4);
    (is_cell_or_row && !is_record(&items[0])).then(|| shape::read(&rows(node)?, node.raw, options))?
}

/// The givens of a value that lists them with their rows and columns.
fn givens<'n>(node: &'n Node, resume: bool) -> Option<Vec<Given<'n>>> {
    let listed = |item: &'n Node| match item.items() {
        Some([row, column, digit]) => Some((row.number()?, column.number()?, digit.scalar()?)),
        Some([place, digit]) => place
            .items()?
            .iter()
            .collect_tuple()
            .and_then(|(row, column): (&Node, &Node)| Some((row.number()?, column.number()?, digit.scalar()?))),
        _ => {
            let named = || coordinates::place(item.get(&["cell", "pos", "position"])?.text());
            let (row, column) =
                item.get(ROW).and_then(Node::number).zip(item.get(COLUMN).and_then(Node::number)).or_else(named)?;
            Some((row, column, item.get(VALUE).map(|_| contents(&[item], resume)[0])?))
        }
    };
    let all: Vec<Given> = match &node.value {
        Value::List(items) => items.iter().map(listed).collect::<Option<_>>()?,
        Value::Object(members) => {
            let keyed = |it: &'n syntax::Member| {
                coordinates::place(&it.key).zip(it.node.scalar().filter(|text| text.len() <= 4))
            };
            members
                .iter()
                .map(|it| keyed(it).map(|((row, column), digit)| (row, column, digit)))
                .collect::<Option<_>>()?
        }
        _ => return None,
    };
    (all.len() >= MIN_SIZE).then_some(all)
}

/// The rows of a board that is an array of strings, one a line.
fn row_strings(node: &Node, options: &ReadOptions) -> Option<String> {
    let items = node.items().filter(|items| (3..=2 * MAX_SIZE).contains(&items.len()))?;
    let rows: Vec<&str> =
        items.iter().map(|item| item.scalar().filter(|_| !matches!(item.value, Value::Word))).collect::<Option<_>>()?;
    let is_row = |row: &&&str| {
        let has_cells = row.contains(|c: char| is_numeral(c) || " +#".contains(c) || c.is_ascii_uppercase());
        row.len() >= MIN_SIZE
            && has_cells
            && (look_text(row, options).is_none()
                || row.len() == 16 && rows.len() == 16 && row.contains(char::is_alphabetic))
    };
    (rows.iter().filter(is_row).count() * 2 > rows.len()).then(|| rows.join("\n"))
}

/// The labels of a map or the cells of a full grid, written as one word or as many.
pub(super) fn labels(text: &str) -> Vec<&str> {
    let all = words(text).collect_vec();
    let is_spaced =
        size_of(all.len()).is_some() && all.iter().all(|word| word.len() <= 3) && all.iter().any(|word| word.len() < 3);
    if is_spaced { all } else { all.into_iter().flat_map(cells::characters).collect() }
}

/// The cells of a game as OpenSudoku saves it: for each its value, its notes and whether the player may change it.
fn saved_cells(text: &str, resume: bool) -> Option<Vec<&str>> {
    let list =
        text.strip_prefix("version:").map_or(text, |rest| rest.trim_start().trim_start_matches(char::is_numeric));
    let fields = list.trim().strip_suffix('|')?.split('|').collect_vec();
    let each = Some(fields.len() / 81).filter(|each| (3..=5).contains(each) && each * 81 == fields.len())?;
    Some(
        fields.chunks(each).map(|cell| if cell[each - 1] == "0" || resume { cell[0] } else { &cell[0][..0] }).collect(),
    )
}

/// The object that a string holds, if that may be a puzzle.
pub(super) fn inner_object(text: &str) -> Option<Node<'_>> {
    let node = Some(text.trim()).filter(|text| text.starts_with('{')).and_then(syntax::parse)?;
    let is_board =
        |member: &syntax::Member| vocabulary::puzzle_rank(&member.name).is_some() && member.node.raw.len() >= 16;
    node.members()?
        .iter()
        .any(|member| is_board(member) || member.name == "cages" || member.key == "givens")
        .then_some(node)
}

pub(in crate::format) fn look_text(text: &str, options: &ReadOptions) -> Option<Look> {
    let (trimmed, is_open) = (text.trim(), || text.contains(['0', '.', '_', '-', '*']));
    if cells::is_rounded(trimmed) {
        return Some(Look::Faulty(true));
    } else if text.len() < 16 {
        return None;
    } else if cells::bare_nine(text).is_some_and(|cells| cells.contains(&0))
        || exchange::find_link(trimmed).is_some_and(exchange::holds_puzzle)
        || inner_object(text).is_some()
        || saved_cells(trimmed, false).is_some()
    {
        return Some(Look::Puzzle);
    } else if let Some(map) = maps::kind(&labels(trimmed)) {
        return Some(Look::Map(map));
    }
    let look = if trimmed.contains(['\n', '\r']) {
        let draft = records::scan(text, &mut Decoder::scratch(options)).into_iter().next()?.draft;
        draft.board.is_ok().then(|| if draft.is_full() { Look::Full } else { Look::Puzzle })
    } else {
        let body = Some(cells::split_comment(text).0).filter(|body| board::is_in(body, options))?;
        let boards = board::all_in(body, options);
        boards.iter().find(|board| board.is_open()).or(boards.first()).filter(|it| it.is_sound()).and_then(|it| it.look)
    };
    let is_long = || text.chars().filter(|&c| is_numeral(c)).count() >= 36 || text.len() >= 100;
    look.or_else(|| is_long().then(|| Look::Faulty(is_open())))
}

pub(in crate::format) fn look(node: &Node, options: &ReadOptions) -> Option<Look> {
    if let Some(draft) = overlapping(node, options) {
        return Some(if draft.is_full() { Look::Full } else { Look::Puzzle });
    }
    match (&node.value, row_strings(node, options)) {
        (_, Some(rows)) => look_text(&rows, options),
        // A bare number in exponent form is a measurement, not a puzzle that a spreadsheet rounded.
        (Value::Word, _) if node.raw.len() < 36 => None,
        (Value::Word | Value::Text(_), _) => {
            look_text(node.text(), options).or(cells::is_fragment(node.text().trim()).then_some(Look::Faulty(true)))
        }
        (Value::List(_), _) => {
            // Rows of sixteen that repeat their digits are small puzzles.
            let repeats = |row: &[&str]| !row.iter().filter(|cell| !is_blank(cell)).all_unique();
            let is_list =
                |it: &Board| has_small_rows(node, it) && (it.fault.is_some() || it.cells.chunks(16).any(repeats));
            array(node, options).filter(|board| !is_list(board))?.look
        }
        (Value::Object(_), _) => None,
    }
}

/// Whether the value lists givens by their places. Moves look the same, so only a key can say that it is a puzzle.
pub(in crate::format) fn is_listed(node: &Node) -> bool {
    givens(node, false).is_some_and(|all| all.iter().map(|given| (given.0, given.1)).all_unique())
}

/// Whether each row of the array could be a 4x4 puzzle.
fn has_small_rows(node: &Node, board: &Board) -> bool {
    let is_sixteen = |row: &Node| row.items().is_some_and(|cells| cells.len() == 16);
    node.items().is_some_and(|rows| rows.iter().any(is_sixteen))
        && board.cells.iter().filter(|cell| !cells::suits(cell, 4)).count() < 4
}

/// The cells of a value that is no text. `size` is what its record states.
fn cells_of<'n>(node: &'n Node, size: Option<usize>, options: &ReadOptions) -> Result<Vec<&'n str>, Invalid> {
    if let Some(givens) = givens(node, options.resume) {
        return coordinates::cells(&givens, size, node.raw);
    }
    let no_grid =
        || Invalid::at(node.raw, format!("{} is not a grid, expected a string or an array of cells", quoted(node.raw)));
    let (nodes, rows) = square(node).ok_or_else(no_grid)?;
    let width = rows.iter().map(|row| row.1).sorted().nth(rows.len() / 2);
    width.and_then(|width| board::ragged(&rows, width)).map_or_else(|| Ok(contents(&nodes, options.resume)), Err)
}

/// The puzzle that the value must be. It is `named` if its key says that it is one.
pub(super) fn read(node: &Node, named: bool, size: Option<usize>, decoder: &mut Decoder) -> Draft {
    if let Some(draft) = overlapping(node, &decoder.options) {
        return draft;
    } else if let Some(text) = node.scalar().or(row_strings(node, &decoder.options).as_deref()) {
        return read_text(text, decoder);
    } else if !named && array(node, &decoder.options).is_some_and(|board| has_small_rows(node, &board)) {
        let invalid = Invalid::at(node.raw, "these arrays are one 16x16 grid or sixteen 4x4 puzzles");
        return invalid.hinting("put each puzzle in an object, under \"givens\"").into();
    }
    let puzzle = cells_of(node, size, &decoder.options).and_then(|cells| match node.raw.starts_with(['[', '{']) {
        true => decoder.grid(&cells, node.raw).and_then(|grid| decoder.classic(grid, node.raw)),
        false => decoder.puzzle(&cells, node.raw),
    });
    // A cell may have keys of its own that are rules.
    let nodes = square(node).filter(|_| node.raw.contains('{')).map_or(Vec::new(), |(nodes, _)| nodes);
    let own = nodes.iter().flat_map(|cell| cell.members().unwrap_or_default());
    let own = own.filter(|key| !matches!(&*key.name, "cell" | "id" | "type" | "value"));
    Draft::from(puzzle).beside(own.flat_map(|key| keys::leftovers(key, Caution::Usual)))
}

/// The one puzzle that the text must be.
pub(super) fn read_text(text: &str, decoder: &mut Decoder) -> Draft {
    if let Some(cells) = cells::bare_nine(text).filter(|_| decoder.is_plain()) {
        return Ok(Puzzle::nine(cells)).into();
    } else if text.trim().is_empty() && text.len() != 81 {
        return Invalid::at(text, "the puzzle is empty").into();
    } else if let Some(cells) = saved_cells(text.trim(), decoder.options.resume) {
        decoder.saved_game();
        return decoder.puzzle(&cells, text).into();
    } else if let Some(link) = exchange::find_link(text) {
        return foreign::read_link(link, decoder).beside(line::beside_link(text, link));
    }
    let all: Vec<Draft> = match text.trim().contains(['\n', '\r']) {
        true => records::scan(text, decoder).into_iter().map(|entry| entry.draft).collect(),
        false => line::read(text, decoder),
    };
    if let Some(joined) = separate::join(&all.iter().collect_vec(), decoder.options.arrangement) {
        return joined;
    }
    all.into_iter().exactly_one().unwrap_or_else(|all| match all.len() {
        0 => Invalid::at(text, "no grid, expected a puzzle").into(),
        count => Invalid::at(text, format!("{count} puzzles, expected one")).into(),
    })
}

/// The digits of a solution, on the board of its puzzle.
pub(in crate::format) fn solution(
    node: &Node,
    puzzle: Option<&Puzzle>,
    decoder: &mut Decoder,
) -> Result<Grid, Invalid> {
    match puzzle.map(Puzzle::geometry).filter(|geometry| geometry.plain_size().is_none()) {
        Some(geometry) => shape::on(&geometry, &rows(node).unwrap_or_default(), node.raw),
        None => grid(node, None, decoder),
    }
}

/// The digits alone, for a solution or for givens whose boxes are stated apart.
pub(in crate::format) fn grid(node: &Node, size: Option<usize>, decoder: &mut Decoder) -> Result<Grid, Invalid> {
    let rows = row_strings(node, &decoder.options);
    let Some(text) = node.scalar().or(rows.as_deref()) else {
        return cells_of(node, size, &decoder.options).and_then(|cells| decoder.grid(&cells, node.raw));
    };
    if let Some(cells) = cells::bare_nine(text).filter(|_| decoder.is_plain()) {
        return Ok(Grid::nine(cells));
    }
    // A size line may stand above the rows.
    let rows = text.split_once('\n').filter(|(first, _)| first.len() <= 5).map(|(_, rows)| rows);
    let cells = [text].into_iter().chain(rows).map(labels).find(|cells| size_of(cells.len()).is_some());
    cells.and_then(|cells| decoder.grid(&cells, text).ok()).map_or_else(|| read_text(text, decoder).into_grid(), Ok)
}
