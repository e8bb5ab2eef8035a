//! Web pages: each row of a table is a row of cells, and other text is a line.

use crate::format::{
    board,
    buffer::{SheetRow, SheetRows},
    error::Place,
    options::ReadOptions,
    vocabulary::Words,
};
use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};
use std::{borrow::Cow, mem};

const BLOCKS: Words = Words("p div br li h1 h2 h3 h4 h5 h6 title caption pre section table tr script style");
const HIDING_CLASSES: Words = Words("hidden hide invisible d-none sr-only visually-hidden");
/// Tables within tables are followed this deep, and a box has at most this many cells in a row.
const DEEPEST: usize = 16;
const WIDEST_BOX: usize = 5;

/// Whether markup is a web page or a piece of one, and not XML of another kind.
pub(in crate::format) fn is_page(head: &str) -> bool {
    let head = head.to_ascii_lowercase();
    ["<!doctype html", "<html", "<td>", "<td "].iter().any(|tag| head.contains(tag))
}

/// An open table, or the page itself.
#[derive(Default)]
struct Table {
    rows: Vec<SheetRow>,
    /// The cells of the open row, and the rows of each table within them.
    cells: Option<Vec<Option<String>>>,
    inner: Vec<Vec<SheetRow>>,
    /// The text since the last cell or line began.
    text: Option<String>,
    /// The line of the file on which that row or text began, and the one that the text has reached.
    line: u64,
    last_line: u64,
}

impl Table {
    /// Ends a cell, or outside a table's row the lines of text.
    fn end_text(&mut self, is_wanted: impl Fn(&str) -> bool) {
        let Some(text) = self.text.take() else { return };
        if let Some(cells) = &mut self.cells {
            return cells.push(Some(text.trim().into()));
        }
        // A line break that is written as `&#10;` is none in the file.
        let numbers = (self.line..).map(|number| number.min(self.last_line));
        let lines = numbers.zip(text.lines()).filter(|(_, line)| is_wanted(line) && !text.trim().is_empty());
        self.rows.extend(lines.map(|(number, line)| SheetRow { number, cells: vec![Some(line.into())] }));
    }

    /// Ends a row. One with a small table in every cell is a band of boxes; other tables in it only lay out the page.
    fn end_row(&mut self) {
        self.end_text(|_| true);
        let (cells, mut inner) = (self.cells.take(), mem::take(&mut self.inner));
        let height = inner.first().map_or(0, Vec::len);
        let is_box =
            |rows: &Vec<SheetRow>| rows.len() == height && rows.iter().all(|row| row.cells.len() <= WIDEST_BOX);
        if inner.len() > 1
            && height <= inner.len() + 1
            && inner.iter().all(is_box)
            && cells.as_ref().map(Vec::len) == Some(inner.len())
        {
            let band = (0..height).map(|at| SheetRow {
                number: inner[0][at].number,
                cells: inner.iter_mut().flat_map(|rows| mem::take(&mut rows[at].cells)).collect(),
            });
            return self.rows.extend(band);
        }
        let is_written =
            |cells: &Vec<Option<String>>| inner.is_empty() || cells.iter().flatten().any(|it| !it.is_empty());
        self.rows.extend(cells.filter(is_written).map(|cells| SheetRow { number: self.line, cells }));
        inner.into_iter().for_each(|rows| self.set_apart(rows));
    }

    /// An empty line parts a table from what is around it.
    fn set_apart(&mut self, rows: Vec<SheetRow>) {
        let gap = |row: Option<&SheetRow>| row.map(|row| SheetRow { number: row.number, cells: Vec::new() });
        let (above, below) = (gap(rows.first()), gap(rows.last()));
        self.rows.extend(above.into_iter().chain(rows).chain(below));
    }

    fn add_text(&mut self, text: &str) {
        self.text.iter_mut().for_each(|open| open.push_str(text));
    }
}

fn attribute<'t>(tag: &'t StartTag<usize>, name: &str) -> Option<Cow<'t, str>> {
    tag.attributes.get(name.as_bytes()).map(|value| String::from_utf8_lossy(&value.value))
}

/// Whether a reader of the page does not see the element.
fn is_hidden(tag: &StartTag<usize>) -> bool {
    let value = |name: &str| attribute(tag, name).unwrap_or_default().to_ascii_lowercase();
    attribute(tag, "hidden").is_some()
        || value("type") == "hidden"
        || Words("display:none visibility:hidden").is_in(&value("style").replace(' ', ""))
        || value("class").split_whitespace().any(|class| HIDING_CLASSES.has(class))
}

/// Closes the innermost table.
fn end_table(tables: &mut Vec<Table>) {
    let [.., outer, table] = &mut tables[..] else { return };
    table.end_row();
    let rows = mem::take(&mut table.rows);
    if outer.cells.is_some() {
        outer.inner.push(rows)
    } else {
        outer.set_apart(rows)
    }
    tables.pop();
}

pub(in crate::format) fn rows(source: &str, options: &ReadOptions) -> SheetRows {
    let mut emitter = DefaultEmitter::<usize>::new_with_span();
    emitter.naively_switch_states(true);
    let (mut place, mut tables, mut within) = (Place::new(source, 1), vec![Table::default()], String::new());
    let mut line_at = |at: usize| {
        place = place.advanced(place.text.floor_char_boundary(at.saturating_sub(source.len() - place.text.len())));
        place.line
    };
    // The element in a cell that hides its content, as a page does with the answers. A hidden table is still read.
    let mut hidden: Option<String> = None;
    for token in Tokenizer::new_with_emitter(source, emitter).flatten() {
        let depth = tables.len();
        let Some(table) = tables.last_mut() else { break };
        let (name, at, start) = match &token {
            Token::StartTag(tag) => (&tag.name, tag.span.start, Some(tag)),
            Token::EndTag(tag) => (&tag.name, tag.span.start, None),
            Token::String(text) if within != "style" && hidden.is_none() => {
                if table.cells.is_none() && table.text.is_none() {
                    (table.line, table.text) = (line_at(text.span.start), Some(String::new()));
                }
                table.last_line = line_at(text.span.end);
                table.add_text(&String::from_utf8_lossy(&text.value));
                continue;
            }
            _ => continue,
        };
        let name = String::from_utf8_lossy(name);
        hidden = hidden.filter(|hider| !Words("td th tr table").has(&name) && (start.is_some() || *hider != name));
        match (&*name, start) {
            ("input", Some(tag)) if hidden.is_none() && !is_hidden(tag) => {
                table.add_text(&attribute(tag, "value").unwrap_or_default())
            }
            ("br", _) if table.cells.is_some() => table.add_text("\n"),
            ("td" | "th", _) => {
                table.end_text(|_| true);
                table.text = start.and(table.cells.as_ref()).map(|_| String::new());
            }
            ("tr", _) => {
                table.end_row();
                (table.line, table.cells) = (line_at(at), start.map(|_| Vec::new()));
            }
            (block, _) if BLOCKS.has(block) && table.cells.is_none() => {
                table.end_text(|line| within != "script" || !board::compact(line, options).is_empty());
            }
            _ => {}
        }
        let hides = start.is_some_and(is_hidden)
            && table.text.is_some()
            && table.cells.is_some()
            && !Words("input img br table").has(&name);
        hidden = hidden.or(hides.then(|| name.to_string()));
        match (&*name, start) {
            ("table", Some(_)) if depth < DEEPEST => tables.push(Table::default()),
            ("table", None) => end_table(&mut tables),
            _ => {}
        }
        within = if start.is_some() { name.into() } else { String::new() };
    }
    (1..tables.len()).for_each(|_| end_table(&mut tables));
    tables[0].end_row();
    Box::new(tables.remove(0).rows.into_iter().map(Ok))
}
