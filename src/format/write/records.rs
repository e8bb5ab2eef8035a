//! Records as they were written.

use super::boxes::BoxHeaders;
use crate::format::record::{Origin, Record, TEXT};
use std::{
    io::{self, Write},
    sync::Arc,
};

/// Writes any choice of a file's records, each as it was written, as a file of the same layout: a table keeps its
/// header, a grid its title, JSON its brackets. The text is UTF-8; a workbook or a Parquet file becomes CSV.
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
    boxes: BoxHeaders,
}

impl<W: Write> RecordWriter<W> {
    /// A writer that has written nothing yet. It makes several writes for each record, so give it a buffered `out`.
    pub fn new(out: W) -> Self {
        Self { out, model: None, last_was_tall: None, boxes: BoxHeaders::default() }
    }

    /// Takes on the record's layout without writing the record, so that even a file of no records has its header.
    /// Fails if the writer has another layout already.
    #[doc(hidden)]
    pub fn adopt(&mut self, record: &Record) -> io::Result<()> {
        let origin = &record.backing.origin;
        match &self.model {
            None => self.out.write_all(self.model.insert(origin.clone()).frame.head.as_bytes()),
            Some(model) if Arc::ptr_eq(model, origin) || model.frame.kind == origin.frame.kind => Ok(()),
            Some(model) => Err(io::Error::new(
                io::ErrorKind::InvalidInput,
                format!(
                    "{} and {} have different layouts or headers, so their records cannot share a file",
                    model.name.escape_debug(),
                    origin.name.escape_debug()
                ),
            )),
        }
    }

    /// Writes one record.
    pub fn write(&mut self, record: &Record) -> io::Result<()> {
        self.adopt(record)?;
        let (Some(model), text) = (&self.model, record.text()) else { return Ok(()) };
        let (frame, line_end) = (&model.frame, line_end(model));
        let is_text = frame.kind == TEXT;
        let is_tall = is_text && memchr::memchr2(b'\n', b'\r', text.as_bytes()).is_some();
        if let Some(was_tall) = self.last_was_tall.replace(is_tall) {
            let gap = if was_tall || is_tall { line_end } else { "" };
            [frame.separator, line_end, gap].iter().try_for_each(|part| self.out.write_all(part.as_bytes()))?;
        }
        let oblong = record.puzzle().ok().filter(|puzzle| is_text && puzzle.as_nine().is_none());
        if let Some(header) =
            oblong.and_then(|puzzle| self.boxes.before(puzzle)).filter(|header| !text.contains(header))
        {
            write!(self.out, "{header}{line_end}")?;
        }
        self.out.write_all(text.as_bytes())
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
