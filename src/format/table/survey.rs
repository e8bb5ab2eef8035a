//! Whether some rows are a table of records, and which of its columns hold what.

use super::order;
use crate::format::{
    board::{self, Look},
    buffer::{Buffer, Line},
    cells::{self, Symbol, size_of, symbol},
    coordinates, csv,
    error::{ReadError, Setting, quoted},
    options::ReadOptions,
    tree::{
        named::{self, Column, Roles},
        rules,
        value::look_text,
    },
    vocabulary::{self, normal},
};
use itertools::Itertools;

/// How many rows are looked at.
const SAMPLE: usize = 32;

#[derive(Default)]
pub(in crate::format) struct Table {
    pub delimiter: u8,
    /// The names as written and in their normal form; none where there is no header.
    pub names: Vec<(String, String)>,
    /// How many fields the header or most rows have.
    pub width: usize,
    /// Whether its rows end in a delimiter that the header lacks.
    pub has_trailing_delimiter: bool,
    pub roles: Roles,
    /// The offset after the titles and the header.
    pub start: u64,
}

struct Row<'a> {
    line: Line<'a>,
    looks: Vec<Option<Look>>,
}

impl Row<'_> {
    fn field(&self, column: usize) -> &str {
        self.line.fields.get(column).copied().unwrap_or_default()
    }

    /// Whether the row has a column for each cell of a puzzle.
    fn has_cells(&self) -> bool {
        let run = self.line.fields.split(|field| !is_cell(field)).max_by_key(|run| run.len()).unwrap_or_default();
        let digits = run.iter().filter(|field| field.starts_with(|c: char| c.is_ascii_digit()));
        let is_small = run.len() >= 16 && digits.clone().filter(|field| !cells::suits(field, 4)).count() <= 1;
        digits.count() >= 3 && (run.len() > 30 || is_small)
    }

    fn is_record(&self) -> bool {
        self.looks.iter().any(Option::is_some) || self.has_cells()
    }

    /// Whether a row without a board is a record like the sound one, and neither a title nor a header.
    fn is_damaged_like(&self, sound: &Self) -> bool {
        let (fields, number) = (&self.line.fields, |field: &str| field.parse::<u64>().ok());
        // As pandas numbers its columns, or as a count and a size stand above the records.
        let is_heading = fields.len() > 1 && fields[1..].iter().all(|field| number(field).is_some_and(|it| it < 100));
        let is_alike = |(at, field): (usize, &&str)| match sound.looks[at] {
            Some(_) => cells::is_fragment(field),
            None => fields.len() == sound.looks.len() && number(field).and(number(sound.field(at))).is_some(),
        };
        let has_board = sound.looks.iter().any(Option::is_some);
        fields.len() <= sound.looks.len() && has_board && !is_heading && fields.iter().enumerate().any(is_alike)
    }
}

fn is_cell(field: &str) -> bool {
    !matches!(symbol(field), Symbol::Other | Symbol::Number(26..))
}

/// The table that the text starts with. With `has_header`, its first row is known to name the columns.
pub(in crate::format) fn survey(
    buffer: &Buffer,
    head: &str,
    has_header: bool,
    options: &ReadOptions,
) -> Result<Option<Table>, ReadError> {
    let is_asked = options.column.is_some() || options.answers.is_some();
    let mut failure = None;
    for &delimiter in if buffer.is_sheet { b",".as_slice() } else { &csv::DELIMITERS } {
        if !(head.as_bytes().contains(&delimiter)
            || delimiter == b',' && (head.contains('"') || is_asked || has_header))
        {
            continue;
        }
        let is_row = |line: &Line| {
            let is_remark = cells::is_comment(line.text) && (line.fields.len() == 1 || line.fields[0].contains(' '));
            has_header || !is_remark && line.text.contains(char::is_alphanumeric)
        };
        let lines = buffer.lines(Some(delimiter)).take_while(|line| line.offset < buffer.offset() + head.len() as u64);
        let row = |mut line: Line<'_>| {
            line.fields.truncate(4096);
            line.fields.iter().map(|field| look_text(&csv::value(line.text, field), options)).collect()
        };
        let rows = lines.filter(is_row).take(SAMPLE).map(|line| Row { looks: row(line.clone()), line }).collect_vec();
        // A field that has the true delimiters beside its board is several fields, and a line of code is no row.
        let has_others =
            |field: &&str| csv::DELIMITERS.iter().any(|&other| other != delimiter && field.as_bytes().contains(&other));
        let is_miscut = |row: &&Row| {
            let unquoted = row
                .line
                .fields
                .iter()
                .filter(|field| !row.line.text[..cells::offset_in(row.line.text, field)].ends_with('"'));
            unquoted
                .filter(|field| has_others(field) || field.contains(['[', ']']) && field.contains(['"', '\'']))
                .any(|field| !board::compact(field, options).is_empty())
        };
        let is_code = rows
            .iter()
            .take_while(|row| !row.is_record())
            .any(|row| row.line.text.trim_end().ends_with(['[', '{', '(']));
        if is_code && !has_header
            || !buffer.is_sheet
                && rows.iter().filter(is_miscut).count() * 2 >= rows.iter().filter(|row| row.is_record()).count().max(1)
        {
            continue;
        }
        match table(&rows, has_header, buffer.is_sheet, options) {
            Ok(None) => {}
            Ok(Some(table)) => return Ok(Some(Table { delimiter, ..table })),
            Err(error) => failure = Some(error),
        }
    }
    let asked = [(&options.column, Setting::Column), (&options.answers, Setting::Answers)];
    let unmet = asked.into_iter().find_map(|(name, setting)| {
        let reason = format!("this is not a table, so it has no column {} to read", quoted(name.as_ref()?));
        Some(ReadError::new(reason).settled_by(setting))
    });
    failure.or(unmet).map_or(Ok(None), Err)
}

fn table(rows: &[Row], has_header: bool, is_sheet: bool, options: &ReadOptions) -> Result<Option<Table>, ReadError> {
    let sound = rows.iter().position(Row::is_record).unwrap_or(rows.len());
    let is_damaged = |row: &&Row| rows.get(sound).is_some_and(|sound| row.is_damaged_like(sound));
    let first = sound - rows[..sound].iter().rev().take_while(is_damaged).count();
    let header =
        if has_header && !rows.is_empty() { Some(0) } else { header(&rows[..first], rows.get(sound), options) };
    let (above, data) = rows.split_at(header.map_or(first, |header| header + 1));
    let names =
        header.iter().flat_map(|&at| rows[at].line.fields.iter().map(move |name| csv::value(rows[at].line.text, name)));
    let names = names.map(|name| (name.trim().to_owned(), normal(&name))).collect_vec();
    let wide = data.iter().filter(|row| row.line.fields.len() > 1 || row.field(0).contains(['\n', '\r', '{'])).count();
    let is_named =
        names.iter().any(|(_, name)| vocabulary::puzzle_rank(name).is_some() || vocabulary::id_rank(name).is_some());
    let is_sparse = !is_named && data.iter().filter(|row| row.is_record()).count() * 2 < data.len();
    if (wide * 2 <= data.len() || is_sparse) && !(has_header || options.column.is_some() && header.is_some()) {
        return Ok(None);
    }
    let usual = data.iter().map(|row| row.looks.len()).sorted().nth(data.len().saturating_sub(1) / 2);
    let width = if names.is_empty() { usual.unwrap_or(0) } else { names.len() };
    let columns = (0..width).map(|at| column(names.get(at).map_or("", |(_, name)| name), at, data)).collect_vec();
    let Some(mut roles) = roles(&columns, &names, data, is_sheet, options)? else { return Ok(None) };
    // Under a header that has lost a name, the solutions may stand where the puzzles should.
    let is_solved = columns[roles.puzzle[0]].look == Some(Look::Full) && options.column.is_none();
    if is_solved && data.iter().all(|row| !row.field(width).is_empty() && row.looks.contains(&Some(Look::Puzzle))) {
        let reason = format!("the header has {width} names, and the rows have more fields; choose the puzzles' column");
        return Err(ReadError::new(reason).settled_by(Setting::Column));
    }
    let is_first_free = roles.is_field(0) && roles.answer != Some(0);
    (roles.id, roles.is_table) = (roles.id.or((names.is_empty() && is_first_free).then_some(0)), true);
    Ok(Some(Table {
        delimiter: b',',
        width,
        has_trailing_delimiter: usual == Some(width + 1),
        roles,
        start: above.last().map_or(0, |row| row.line.next_offset()),
        names,
    }))
}

/// Which of the rows above the data names the columns.
fn header(above: &[Row], first: Option<&Row>, options: &ReadOptions) -> Option<usize> {
    let is_known = |name: &String| {
        let is_asked = options.column.as_ref().is_some_and(|column| normal(column) == *name);
        is_asked || vocabulary::puzzle_rank(name).is_some() || vocabulary::is_surely_solution(name)
    };
    let known = |row: &Row| row.line.fields.iter().map(|field| normal(field)).filter(is_known).count();
    let filled = |row: &Row| row.line.fields.iter().filter(|field| !field.is_empty()).count();
    // A header has a name over each board; a title has none.
    let covers = |row: &Row, first: &Row| {
        let breadth = if first.has_cells() { filled(row) } else { row.looks.len() };
        first.looks.iter().positions(Option::is_some).all(|at| !row.field(at).is_empty()) && breadth * 2 > filled(first)
    };
    let is_header = |row: &Row| {
        let has_name = row.line.fields.iter().any(|field| field.contains(char::is_alphabetic) || *field == "0");
        has_name && first.map_or(known(row) > 0, |first| covers(row, first))
    };
    // Of rows that are otherwise alike, one with digits is more likely a faulty record than a header.
    let has_digits = |row: &Row| row.line.fields.iter().any(|field| field.starts_with(|c: char| c.is_ascii_digit()));
    let candidates = above.iter().enumerate().filter(|(_, row)| is_header(row));
    candidates.max_by_key(|(_, row)| (known(row), filled(row), !has_digits(row))).map(|(at, _)| at)
}

fn column<'n>(name: &'n str, at: usize, data: &[Row]) -> Column<'n> {
    let looks = data.iter().filter_map(|row| *row.looks.get(at)?).collect_vec();
    Column::of_rows(name, &data.iter().map(|row| row.field(at)).collect_vec(), &looks)
}

fn roles(
    columns: &[Column],
    names: &[(String, String)],
    data: &[Row],
    is_sheet: bool,
    options: &ReadOptions,
) -> Result<Option<Roles>, ReadError> {
    let label = |at: &usize| names.get(*at).map_or((at + 1).to_string(), |(name, _)| quoted(name));
    let asked = |wanted: &Option<String>, setting: Setting| {
        let Some(wanted) = wanted else { return Ok(None) };
        let by_number = || wanted.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < columns.len());
        let by_name = names
            .iter()
            .position(|(name, _)| name == wanted)
            .or(named::position(&columns[..names.len()], Some(wanted)));
        let known = (0..columns.len().min(20)).map(|at| label(&at)).join(", ");
        let reason = format!("there is no column {}; the columns are {known}; choose one", quoted(wanted));
        by_name.or_else(by_number).map(Some).ok_or_else(|| ReadError::new(reason).settled_by(setting))
    };
    let (wanted, answer) = (asked(&options.column, Setting::Column)?, asked(&options.answers, Setting::Answers)?);
    let is_grid = |at: &usize| columns[*at].look.is_some_and(Look::is_grid) && Some(*at) != answer;
    let has_open = columns.iter().enumerate().any(|(at, it)| is_grid(&at) && !vocabulary::is_solution(it.name));
    let cells = cell_columns(data, names, columns.len()).filter(|_| wanted.is_none() && !has_open);
    let (puzzle, solution) = match (wanted, cells, &named::puzzles(columns, answer)[..]) {
        (Some(at), ..) => (vec![at], Vec::new()),
        (_, Some((puzzle, solution)), _) => (order::of_cells(puzzle, names)?, order::of_cells(solution, names)?),
        (.., &[at])
            if columns[at].length > 9
                || (0..columns.len()).any(|at| is_grid(&at))
                || is_sheet
                    && columns[at].length == 0
                    && (data.len() <= 1 || vocabulary::is_surely_puzzle(columns[at].name)) =>
        {
            (vec![at], Vec::new())
        }
        (.., several @ &[first, _, ..]) if columns[first].look == Some(Look::Puzzle) => {
            let reason =
                format!("columns {} all hold puzzles; choose one", several.iter().take(8).map(label).join(", "));
            return Err(ReadError::new(reason).settled_by(Setting::Column));
        }
        // Rounded by a spreadsheet, a solution can no longer be told from its puzzle, and neither can be read.
        (.., &[first, _, ..]) => (vec![first], Vec::new()),
        _ => {
            let Some(full) =
                (0..columns.len()).filter(is_grid).min_by_key(|&at| vocabulary::is_solution(columns[at].name))
            else {
                return Ok(None);
            };
            // A full grid after an empty field is a solution that has lost its puzzle.
            let is_lost = !is_sheet && names.is_empty() && full > 0 && columns[full - 1].length == 0;
            (vec![full - usize::from(is_lost)], Vec::new())
        }
    };
    Ok(Some(Roles::new(columns, puzzle, solution, answer)))
}

/// The columns of a table that has one for each cell: those of the puzzle and of the solution.
fn cell_columns(data: &[Row], names: &[(String, String)], width: usize) -> Option<(Vec<usize>, Vec<usize>)> {
    let stem = |at: usize| names.get(at).map(|(_, name)| vocabulary::stem(name));
    let holds_cells = |&at: &usize| {
        let misfits = data.iter().filter(|row| !row.line.fields.get(at).is_some_and(|field| is_cell(field))).count();
        let is_other = |(_, name): &(String, String)| {
            name.is_empty() || vocabulary::id_rank(name).is_some() || rules::is_rule(name)
        };
        misfits * 2 < data.len() && !names.get(at).is_some_and(is_other)
    };
    let columns = (0..width).filter(holds_cells).collect_vec();
    let runs = |alike: &dyn Fn(usize, usize) -> bool| {
        let halves = |run: &[usize]| {
            let is_double = run.len().is_multiple_of(2) && size_of(run.len() / 2).is_some();
            run.chunks(if is_double { run.len() / 2 } else { run.len() }).map(<[_]>::to_vec).collect_vec()
        };
        let runs = columns.chunk_by(|&a, &b| a + 1 == b && alike(a, b)).flat_map(halves);
        Some(runs.filter(|run| size_of(run.len()).is_some_and(|size| size != 5)).collect_vec())
            .filter(|runs| !runs.is_empty())
    };
    let mut runs = runs(&|_, _| true).or_else(|| runs(&|a, b| stem(a) == stem(b)))?.into_iter();
    let (first, second) = (runs.next()?, runs.next());
    // Without a header, sixteen columns may as well be a row of a large grid, and bare cells are a line like any other.
    let is_table = match first.len() {
        16 => {
            !names.is_empty()
                && data.iter().all(Row::has_cells)
                && (data.len() != 16 || coordinates::place(&names[first[0]].0).is_some())
        }
        count => !names.is_empty() || width > count + 1 || first[0] > 0,
    };
    let second = second.filter(|second| second.len() == first.len()).unwrap_or_default();
    let is_solved =
        |run: &[usize]| run.first().and_then(|&at| stem(at)).is_some_and(|stem| vocabulary::is_solution(&stem));
    is_table.then(|| if is_solved(&first) && !second.is_empty() { (second, first) } else { (first, second) })
}
