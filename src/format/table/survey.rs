//! Whether a text is a table, and which of its columns hold what.

use super::{
    Columns,
    fields::{self, Field},
};
use crate::format::{
    ReadError, ReadOptions,
    buffer::line_end,
    cells::{self, Symbol, size_of, symbol},
    embedded::{self, Look},
    error::quoted,
    json, vocabulary,
};
use itertools::Itertools;
use std::ops::Range;

/// How many rows are looked at.
const SAMPLE: usize = 32;

struct Row<'a> {
    /// Where the next row starts.
    end: usize,
    fields: Vec<Field<'a>>,
    looks: Vec<Option<Look>>,
}

/// A table's columns, and the length of the text up to the end of its header.
pub(super) struct Survey {
    pub columns: Columns,
    pub preamble: usize,
}

pub(super) fn survey(head: &str, options: &ReadOptions) -> Result<Option<Survey>, ReadError> {
    let mut failure = None;
    for delimiter in *b"\t;,|" {
        if !head.as_bytes().contains(&delimiter)
            && !(delimiter == b',' && (head.contains('"') || options.column.is_some()))
        {
            continue;
        }
        match with_delimiter(head, delimiter, options) {
            Ok(None) => {}
            Ok(found) => return Ok(found),
            Err(error) => failure = Some(error),
        }
    }
    match (failure, &options.column) {
        (Some(error), _) => Err(error),
        (None, Some(name)) => {
            Err(ReadError::new(format!("--column asks for {}, but this is not a table", quoted(name))))
        }
        (None, None) => Ok(None),
    }
}

fn rows<'a>(head: &'a str, delimiter: u8, options: &ReadOptions) -> Vec<Row<'a>> {
    let mut at = 0;
    let all = std::iter::from_fn(|| {
        let rest = head.get(at..).filter(|rest| !rest.is_empty())?;
        let length = fields::row_end(rest, delimiter, true).unwrap_or(rest.len());
        at += length + line_end(&rest.as_bytes()[length..]).len();
        Some((at, &rest[..length]))
    });
    let row = |(end, text): (usize, &'a str)| {
        let fields: Vec<Field> = fields::split(text, delimiter).take(4096).collect();
        let looks: Vec<Option<Look>> = fields.iter().map(|field| look(&field.text(), options)).collect();
        let is_remark =
            cells::is_comment(text) && !(text.starts_with('#') && fields.len() > 1 && !fields[0].raw.contains(' '));
        let is_data = !is_remark && text.contains(char::is_alphanumeric)
            || looks.iter().skip(1).any(Option::is_some) && text.starts_with(';');
        is_data.then_some(Row { end, fields, looks })
    };
    all.filter_map(row).take(SAMPLE).collect()
}

fn look(text: &str, options: &ReadOptions) -> Option<Look> {
    if text.starts_with("{\"") {
        Some(Look::Puzzle).filter(|_| json::holds_puzzle(text))
    } else {
        embedded::look(text, options)
    }
}

fn with_delimiter(head: &str, delimiter: u8, options: &ReadOptions) -> Result<Option<Survey>, ReadError> {
    let rows = rows(head, delimiter, options);
    let is_data = |row: &Row| row.looks.iter().any(Option::is_some) || cell_run(row).len() >= 16;
    let sound = rows.iter().position(is_data).unwrap_or(rows.len());
    let is_damaged = |row: &&Row| rows.get(sound).is_some_and(|sound| is_damaged_like(row, sound));
    let first = sound - rows[..sound].iter().rev().take_while(is_damaged).count();
    let header = header(&rows[..first], rows.get(sound), options);
    let data = &rows[header.map_or(first, |header| header + 1)..];
    let names: Vec<String> =
        header.iter().flat_map(|&header| &rows[header].fields).map(|field| field.text().trim().into()).collect();
    let wide = data.iter().filter(|row| row.fields.len() > 1 || row.fields[0].raw.contains(['\n', '\r'])).count();
    let is_sparse = header.is_none() && data.iter().filter(|row| is_data(row)).count() * 2 < data.len();
    if (wide * 2 <= data.len() || is_sparse) && !(options.column.is_some() && header.is_some()) {
        return Ok(None);
    }
    let usual = data.iter().map(|row| row.fields.len()).sorted().nth(data.len().saturating_sub(1) / 2);
    let width = if names.is_empty() { usual.unwrap_or(0) } else { names.len() };
    let mut columns = Columns { delimiter, names, width, ..Columns::default() };
    let boards = board_columns(data);
    if let Some(wanted) = &options.column {
        columns.puzzle = single(named(wanted, &columns.names, data)?);
    } else if let Some((puzzle, solution)) = cell_columns(data, &columns.names).filter(|_| boards.is_empty()) {
        let numbers: Option<Vec<usize>> = puzzle.clone().map(|column| columns.number(column)).collect();
        columns.is_shuffled = numbers.is_some_and(|numbers| numbers.iter().all_unique() && !numbers.is_sorted());
        (columns.puzzle, columns.solution) = (puzzle, solution);
    } else if let Some(puzzle) = puzzle_column(&boards, &columns.names, data)? {
        columns.puzzle = single(puzzle);
        // Beside the givens, a column such as `board` is the state of a game.
        let is_rival = |column: &usize| {
            let name = vocabulary::normal(&columns.name(*column));
            let is_known = vocabulary::puzzle_rank(&name).is_some() || vocabulary::is_solution(&name);
            *column != puzzle && !is_known && data.iter().any(|row| row.looks.get(*column) == Some(&Some(Look::Puzzle)))
        };
        columns.rival = boards.iter().filter(|it| it.open && it.column < width).map(|it| it.column).find(is_rival);
    } else {
        return Ok(None);
    }
    columns.name_the_rest(&boards, data);
    let preamble = match header {
        Some(header) => rows[header].end,
        None => first.checked_sub(1).map_or(0, |title| rows[title].end),
    };
    Ok(Some(Survey { columns, preamble }))
}

fn single(column: usize) -> Range<usize> {
    column..column + 1
}

/// Whether a row without a board is a record like the sound one, and neither a title nor a header.
fn is_damaged_like(row: &Row, sound: &Row) -> bool {
    let number = |field: &Field| field.raw.parse::<u64>().ok();
    // As pandas numbers its columns, or as a count and a size stand above the records.
    let is_small = |field: &Field| number(field).is_some_and(|number| number < 100);
    let is_heading = row.fields.len() > 1 && row.fields[1..].iter().all(is_small);
    let is_alike = |((field, model), look): ((&Field, &Field), &Option<Look>)| match look {
        Some(_) => cells::is_fragment(field.raw),
        None => row.fields.len() == sound.fields.len() && number(field).and(number(model)).is_some(),
    };
    row.fields.len() <= sound.fields.len()
        && sound.looks.iter().any(Option::is_some)
        && !is_heading
        && row.fields.iter().zip(&sound.fields).zip(&sound.looks).any(is_alike)
}

/// Which of the rows above the data names the columns.
fn header(above: &[Row], first: Option<&Row>, options: &ReadOptions) -> Option<usize> {
    let is_known = |field: &&Field| {
        let name = vocabulary::normal(field.raw);
        let asked = options.column.as_ref().is_some_and(|column| vocabulary::normal(column) == name);
        asked || vocabulary::puzzle_rank(&name).is_some() || vocabulary::is_surely_solution(&name)
    };
    let filled = |row: &Row| row.fields.iter().filter(|field| !field.raw.is_empty()).count();
    // A header has a name over each board; a title has none.
    let covers = |row: &Row| {
        let boards = first.iter().flat_map(|first| first.looks.iter().positions(Option::is_some));
        let named = boards.into_iter().all(|column| row.fields.get(column).is_some_and(|field| !field.raw.is_empty()));
        let breadth = |first| if cell_run(first).is_empty() { row.fields.len() } else { filled(row) };
        named && first.is_none_or(|first| breadth(first) * 2 > filled(first))
    };
    let candidates = above.iter().enumerate().filter(|(_, row)| {
        covers(row) && row.fields.iter().any(|field| field.raw.contains(char::is_alphabetic) || field.raw == "0")
    });
    let known = |row: &Row| row.fields.iter().filter(is_known).count();
    // Of rows that are otherwise alike, one with digits is more likely a faulty record than a header.
    let merit = |row: &Row| {
        (known(row), filled(row), !row.fields.iter().any(|field| field.raw.starts_with(|c: char| c.is_ascii_digit())))
    };
    candidates
        .filter(|(_, row)| first.is_some() || known(row) > 0)
        .max_by_key(|(_, row)| merit(row))
        .map(|(index, _)| index)
}

fn named(wanted: &str, names: &[String], data: &[Row]) -> Result<usize, ReadError> {
    let width = data.iter().map(|row| row.fields.len()).max().unwrap_or(0).max(names.len());
    let by_name = names.iter().position(|name| name == wanted);
    let by_name =
        by_name.or_else(|| names.iter().position(|name| vocabulary::normal(name) == vocabulary::normal(wanted)));
    let by_number =
        || wanted.parse::<usize>().ok().filter(|number| (1..=width).contains(number)).map(|number| number - 1);
    by_name.or_else(by_number).ok_or_else(|| {
        let known = if names.is_empty() {
            format!("1 to {width}")
        } else {
            names.iter().take(20).map(|name| quoted(name)).join(", ")
        };
        ReadError::new(format!("there is no column {}; the columns are {known}", quoted(wanted)))
    })
}

/// A column in which many values are boards.
struct Boards {
    column: usize,
    open: bool,
    map: bool,
}

fn board_columns(data: &[Row]) -> Vec<Boards> {
    let width = data.iter().map(|row| row.looks.len()).max().unwrap_or(0);
    let column = |column: usize| {
        let looks: Vec<Look> = data.iter().filter_map(|row| *row.looks.get(column)?).collect();
        let most = |test: fn(&&Look) -> bool| looks.iter().filter(test).count() * 2 > looks.len();
        let filled =
            data.iter().filter(|row| row.fields.get(column).is_some_and(|field| !field.raw.is_empty())).count();
        let open = looks.iter().filter(|look| look.has_blanks()).count() * 2 >= looks.len();
        let boards = Boards { column, open, map: most(|look| **look == Look::Map) };
        (!looks.is_empty() && looks.len() * 3 >= filled && !most(|look| **look == Look::Mask)).then_some(boards)
    };
    (0..width).filter_map(column).collect()
}

fn puzzle_column(boards: &[Boards], names: &[String], data: &[Row]) -> Result<Option<usize>, ReadError> {
    let name = |column: usize| names.get(column).map(|name| vocabulary::normal(name)).unwrap_or_default();
    let grids = || boards.iter().filter(|boards| !boards.map);
    let unsolved = || grids().filter(|boards| !vocabulary::is_solution(&name(boards.column)));
    let open: Vec<usize> = unsolved().filter(|boards| boards.open).map(|boards| boards.column).collect();
    let best_named = |columns: &mut dyn Iterator<Item = usize>| {
        let ranked = columns.filter_map(|column| Some((vocabulary::puzzle_rank(&name(column))?, column)));
        ranked.min_set_by_key(|&(rank, _)| rank).into_iter().exactly_one().ok().map(|(_, column)| column)
    };
    // A column that is called the puzzle is the puzzle, even if every value in it is damaged.
    let has_long =
        |column: &usize| data.iter().any(|row| row.fields.get(*column).is_some_and(|field| field.raw.len() > 9));
    let called = || {
        best_named(&mut (0..names.len()).filter(|&column| vocabulary::is_surely_puzzle(&name(column))).filter(has_long))
    };
    match open[..] {
        [] => Ok(called().or_else(|| unsolved().chain(grids()).next().map(|boards| boards.column))),
        [only] => Ok(Some(only)),
        // Rounded by a spreadsheet, a solution can no longer be told from its puzzle, and neither can be read.
        [first, ..] if data.iter().all(|row| row.looks.get(first) != Some(&Some(Look::Puzzle))) => {
            Ok(best_named(&mut open.iter().copied()).or(Some(first)))
        }
        _ => best_named(&mut open.iter().copied()).map(Some).ok_or_else(|| {
            let label = |column: &usize| names.get(*column).map_or((column + 1).to_string(), |name| quoted(name));
            ReadError::new(format!(
                "columns {} all hold puzzles; choose one with --column",
                open.iter().take(8).map(label).join(", ")
            ))
        }),
    }
}

fn is_cell(field: &Field) -> bool {
    !matches!(symbol(field.raw), Symbol::Other | Symbol::Number(26..))
}

/// The longest stretch of fields that are one cell each, if it can be a whole puzzle.
fn cell_run(row: &Row) -> Range<usize> {
    let runs = row.fields.iter().enumerate().chunk_by(|(_, field)| is_cell(field));
    let runs = runs
        .into_iter()
        .filter(|(cells, _)| *cells)
        .filter_map(|(_, run)| run.map(|(at, _)| at).minmax().into_option());
    let run = runs.map(|(first, last)| first..last + 1).max_by_key(Range::len).unwrap_or_default();
    let digits = row.fields[run.clone()].iter().filter(|field| field.raw.starts_with(|c: char| c.is_ascii_digit()));
    let small = digits.clone().filter(|field| !cells::suits(field.raw, 4)).count() <= 1;
    if digits.count() >= 3 && (run.len() > 30 || small) { run } else { 0..0 }
}

/// The columns of a table that has one for each cell: those of the puzzle, and of the solution.
fn cell_columns(data: &[Row], names: &[String]) -> Option<(Range<usize>, Option<Range<usize>>)> {
    let width = data.iter().map(|row| row.fields.len()).max()?.max(names.len());
    let stem = |column: usize| names.get(column).map(|name| (name.is_empty(), vocabulary::stem(name)));
    let holds_cells = |column: usize| {
        let misfits = data.iter().filter(|row| !row.fields.get(column).is_some_and(is_cell)).count();
        misfits * 2 < data.len()
            && !names
                .get(column)
                .is_some_and(|name| name.is_empty() || vocabulary::id_rank(&vocabulary::normal(name)).is_some())
    };
    let runs = |alike: &dyn Fn(usize, usize) -> bool| {
        let columns: Vec<usize> = (0..width).filter(|&column| holds_cells(column)).collect();
        let runs = columns.chunk_by(|&a, &b| a + 1 == b && alike(a, b)).map(|run| run[0]..run[0] + run.len());
        let halves = |run: Range<usize>| match size_of(run.len() / 2).filter(|_| run.len().is_multiple_of(2)) {
            Some(size) => vec![run.start..run.start + size * size, run.start + size * size..run.end],
            None => vec![run],
        };
        runs.flat_map(halves).filter(|run| size_of(run.len()).is_some_and(|size| size != 5)).collect::<Vec<_>>()
    };
    let found =
        Some(runs(&|_, _| true)).filter(|found| !found.is_empty()).unwrap_or_else(|| runs(&|a, b| stem(a) == stem(b)));
    let puzzle = found.first()?.clone();
    // Without a header, sixteen columns may as well be a row of a large grid, and bare cells are a line like any other.
    let is_small = || data.len() != 16 && data.iter().all(|row| !cell_run(row).is_empty());
    let is_table = if puzzle.len() == 16 {
        !names.is_empty() && is_small()
    } else {
        !names.is_empty() || width > puzzle.len() + 1 || puzzle.start > 0
    };
    is_table.then(|| (puzzle.clone(), found.get(1).filter(|next| next.len() == puzzle.len()).cloned()))
}

impl Columns {
    /// Finds the solution, the id, the count of clues and the rules, once the puzzle is found.
    fn name_the_rest(&mut self, boards: &[Boards], data: &[Row]) {
        let names: Vec<String> = self.names.iter().map(|name| vocabulary::normal(name)).collect();
        let name = |column: usize| names.get(column).map_or("", String::as_str);
        let values = |column: usize| {
            data.iter()
                .filter_map(move |row| row.fields.get(column))
                .map(|field| field.raw)
                .filter(|raw| !raw.is_empty())
        };
        let others = || (0..names.len()).filter(|column| !self.puzzle.contains(column));
        let beside = || boards.iter().filter(|boards| !self.puzzle.contains(&boards.column));
        let grids = || beside().filter(|boards| !boards.map);
        let called = grids().map(|boards| boards.column).find(|&column| vocabulary::is_solution(name(column)));
        let damaged = || {
            others()
                .find(|&column| vocabulary::is_surely_solution(name(column)) && values(column).all(|raw| raw.len() > 9))
        };
        let full = || grids().find(|boards| !boards.open).map(|boards| boards.column);
        let solution = called.or_else(damaged).or_else(full).map(single);
        let id = others().filter_map(|column| Some((vocabulary::id_rank(name(column))?, column))).min();
        let id = id
            .map(|(_, column)| column)
            .or((names.is_empty() && self.puzzle.start > 0 && solution != Some(0..1)).then_some(0));
        let clues = others()
            .find(|&column| vocabulary::is_clue_count(name(column)) && values(column).all(|raw| raw.len() < 16));
        let regions = beside().filter(|boards| boards.map && !json::is_rule(name(boards.column)));
        let rules =
            others().filter(|&column| json::is_rule(name(column))).map(|column| (column, self.names[column].clone()));
        self.rules = rules.chain(regions.map(|boards| (boards.column, "regions".into()))).collect();
        (self.solution, self.id, self.clues) = (self.solution.take().or(solution), id, clues);
    }
}
