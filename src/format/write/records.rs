//! Records as they were written.

use super::{
    boxes::BoxHeaders,
    json::{self, refusal},
    table::escape_csv,
};
use crate::format::{
    buffer::{LEFT_OUT, lines},
    csv,
    error::Medium,
    record::{Field, Origin, Record, Syntax},
};
use itertools::Itertools;
use serde_json::json;
use std::{
    borrow::Cow,
    io::{self, Write},
    sync::Arc,
};

/// Writes any choice of a file's records, each as it was written, as a file of the same layout: a table keeps its
/// header, a grid its title, JSON its brackets. The text is UTF-8; a workbook or a Parquet file becomes CSV.
///
/// Each reads back as the same puzzle. Rules and values that stood outside a record go into further columns of a
/// table, and in other layouts the record is written in our own JSON form.
///
/// Records of several files can share a writer if their layouts, and for tables their headers, are the same.
///
/// ```
/// use ninefold::{ReadOptions, RecordWriter};
///
/// let table = "id,puzzle\nfirst,1..4..1..3..4..3\nsecond,1..4..1..3..4...\n";
/// let mut writer = RecordWriter::new(Vec::new());
/// for record in ReadOptions::new().read("table", table.as_bytes())?.skip(1) {
///     writer.write(&record?)?;
/// }
/// assert_eq!(writer.finish()?, b"id,puzzle\nsecond,1..4..1..3..4...\n");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct RecordWriter<W> {
    out: W,
    /// The file whose layout this one has.
    model: Option<Arc<Origin>>,
    /// Whether the last record had several lines; `None` before the first.
    last_was_tall: Option<bool>,
    /// Whether the text began with a line of JSON, so that it is read as JSON Lines.
    is_json_lines: bool,
    boxes: BoxHeaders,
}

impl<W: Write> RecordWriter<W> {
    /// A writer that has written nothing yet. It makes several writes for each record, so give it a buffered `out`.
    pub fn new(out: W) -> Self {
        Self { out, model: None, last_was_tall: None, is_json_lines: false, boxes: BoxHeaders::default() }
    }

    /// Takes on the record's layout without writing the record, so that even a file of no records has its header.
    /// Fails if the writer has another layout already.
    #[doc(hidden)]
    pub fn adopt(&mut self, record: &Record) -> io::Result<()> {
        let origin = &record.backing.origin;
        let names = |origin: &Origin| origin.fields.iter().map(|field| field.name.clone()).collect_vec();
        let is_alike = |model: &Origin| {
            model.frame.syntax == origin.frame.syntax && (outer(origin).is_none() || names(model) == names(origin))
        };
        match &self.model {
            None => self.out.write_all(head(self.model.insert(origin.clone())).as_bytes()),
            Some(model) if Arc::ptr_eq(model, origin) || is_alike(model) => Ok(()),
            Some(model) => Err(refusal(format!(
                "{} and {} have different layouts or headers, so their records cannot share a file",
                model.name.escape_debug(),
                origin.name.escape_debug()
            ))),
        }
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.adopt(record)?;
        let (text, syntax) = (self.text(record)?, &record.backing.origin.frame.syntax);
        let Some(model) = &self.model else { return Ok(()) };
        let (line_end, is_text) = (line_end(model), *syntax == Syntax::Text);
        let is_tall = is_text && memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
        if let Some(was_tall) = self.last_was_tall.replace(is_tall) {
            let separator = if *syntax == Syntax::Json && !model.frame.head.is_empty() { "," } else { "" };
            write!(self.out, "{separator}{line_end}{}", if was_tall || is_tall { line_end } else { "" })?;
        }
        let as_text = record.puzzle().ok().filter(|_| is_text && !text.starts_with("{\""));
        if let Some(header) = as_text.and_then(|it| self.boxes.before(it, !is_tall)).filter(|it| !text.contains(it)) {
            write!(self.out, "{header}{line_end}")?;
        }
        self.out.write_all(text.as_bytes())
    }

    /// The record's own text, or one that also says what stood outside that.
    fn text<'r>(&mut self, record: &'r Record) -> io::Result<Cow<'r, str>> {
        let origin = &record.backing.origin;
        if let Syntax::Table { width, delimiter, is_sheet, .. } = origin.frame.syntax {
            return row(record, width, delimiter, is_sheet);
        }
        if let Some(invalid) = record.puzzle().err().filter(|_| record.backing.details.medium != Medium::Text) {
            // What was printed cannot be copied, and its digits alone would pass for a sound puzzle.
            self.is_json_lines |= self.last_was_tall.is_none();
            let object = json!({"id": record.id(), "puzzle": record.text(), "unread": [invalid.to_string()]});
            return Ok(object.to_string().into());
        }
        let is_whole = !record.backing.details.is_scattered && record.unread().is_empty() && origin.fields.is_empty();
        let is_misfit =
            self.is_json_lines || origin.frame.syntax == Syntax::Json && !record.text().starts_with(['{', '[', '"']);
        let Some(puzzle) = record.puzzle().ok().filter(|_| !is_whole || is_misfit) else {
            return Ok(record.text().into());
        };
        let mut details = json::details(record)?;
        details.fields.retain(|field| Some(&field.text) != details.id.as_ref());
        let is_bare = details.fields.is_empty() && details.solution.is_none() && details.unread.is_empty();
        let object = json::record(puzzle, &details, |grid| grid.to_string().into());
        Ok(match origin.frame.syntax {
            Syntax::Xml => format!("<puzzle>{}</puzzle>", quick_xml::escape::partial_escape(object)),
            Syntax::Text
                if record.sheet_cell().is_some() && puzzle.rules().is_classic() && is_bare && !self.is_json_lines =>
            {
                let title = details.id.iter().map(|id| format!("# {}", lines(id).join(" ").replace(',', " ")));
                title.chain(puzzle.givens().rows().map(|row| row.iter().join(","))).join("\n")
            }
            Syntax::Text => {
                self.is_json_lines |= self.last_was_tall.is_none();
                object
            }
            _ => object,
        }
        .into())
    }

    /// Closes what the layout has left open, and flushes.
    pub fn finish(mut self) -> io::Result<W> {
        if let Some(model) = &self.model {
            write!(self.out, "{}{}", self.last_was_tall.map_or("", |_| line_end(model)), model.frame.tail)?;
        }
        self.out.flush().map(|()| self.out)
    }
}

fn line_end(model: &Origin) -> &'static str {
    if model.frame.line_end.is_empty() { "\n" } else { model.frame.line_end }
}

/// In a table, the further columns for what stood outside it.
fn outer(origin: &Origin) -> Option<Vec<&Field>> {
    let Syntax::Table { names, options, .. } = &origin.frame.syntax else { return None };
    let is_new = |field: &&Field| field.name != "unread" || !names.contains(&field.name);
    Some(origin.fields.iter().chain(options).filter(is_new).collect())
}

/// What opens the file. A table without a header gets one if it has further columns, since only a name explains them.
fn head(origin: &Origin) -> String {
    let (Syntax::Table { names, width, delimiter, is_sheet, .. }, head) = (&origin.frame.syntax, &origin.frame.head)
    else {
        return origin.frame.head.clone();
    };
    let (outer, between) = (outer(origin).unwrap_or_default(), char::from(*delimiter).to_string());
    let is_as_written = outer.is_empty() && !is_sheet;
    if is_as_written || outer.is_empty() && names.is_empty() {
        return head.clone();
    }
    let own =
        if names.is_empty() { (1..=*width).map(|number| format!("column_{number}")).collect() } else { names.clone() };
    let mut all =
        own.iter().chain(outer.iter().map(|field| &field.name)).map(|name| field(name, *delimiter, *is_sheet));
    let titles = lines(head).count().saturating_sub(usize::from(!names.is_empty()));
    let titles = lines(head).take(titles).map(|title| if *is_sheet { as_text(title) } else { title.into() });
    titles.chain([all.join(&between)]).map(|line| line + line_end(origin)).collect()
}

/// The text of a sheet was no formula there, and must not become one.
fn field(text: &str, delimiter: u8, is_sheet: bool) -> Cow<'_, str> {
    if is_sheet && !text.starts_with(['#', '%', '/']) { escape_csv(text) } else { csv::field(text, delimiter, true) }
}

fn as_text(row: &str) -> String {
    csv::fields(row, b',').into_iter().map(|it| field(&csv::value(row, it), b',', true).into_owned()).join(",")
}

fn row(record: &Record, width: usize, delimiter: u8, is_sheet: bool) -> io::Result<Cow<'_, str>> {
    let (text, outer) = (record.text(), outer(&record.backing.origin).unwrap_or_default());
    if is_sheet && text.contains(LEFT_OUT) {
        json::details(record)?;
    }
    let may_run = is_sheet && text.contains(['=', '+', '-', '@', '\t', '\r']);
    let mut text: Cow<str> = if may_run { as_text(text).into() } else { text.into() };
    if !outer.is_empty() {
        let (fields, unread) = (csv::fields(&text, delimiter), record.unread().join("; "));
        let surplus = fields.iter().skip(width).rev().take_while(|field| field.is_empty()).count();
        let (missing, between) = (width.saturating_sub(fields.len()), char::from(delimiter).to_string());
        let values =
            outer.iter().map(|it| field(if it.name == "unread" { &unread } else { &it.text }, delimiter, is_sheet));
        let own = (0..surplus).fold(&*text, |row, _| row.trim_end().strip_suffix(&between).unwrap_or(row));
        text = format!("{own}{}{}", between.repeat(missing + 1), values.format(&between)).into();
    }
    Ok(text)
}
