//! What a file holds to be read one after another: its text, its table, or the sheets of a workbook.

use super::{
    buffer::{SheetRows, Source},
    draft::Leftover,
    error::{ReadError, Setting},
    options::{Layout, ReadOptions},
    record::Field,
    sheets::range::Range,
    sink::{Scanner, Sheet},
    source::Content,
    tree::{keys, syntax::Member},
};
use percent_encoding::percent_decode_str;

pub(super) struct Document {
    pub source: Source,
    pub sheet: Option<Sheet>,
    /// Whether the first row is known to name the columns, and each after it to be a record.
    pub has_header: bool,
    /// Where that is known without a look at any text.
    pub scanner: Option<Box<dyn Scanner>>,
}

pub(super) type Documents = Box<dyn Iterator<Item = Result<Document, ReadError>> + Send>;

impl Document {
    /// Rows under the names of their columns, as Parquet and data frames have them.
    pub fn table(rows: SheetRows) -> Self {
        Self { source: Source::Rows(rows), sheet: None, has_header: true, scanner: None }
    }

    /// What has no text, and a scanner that holds all it needs.
    pub fn printed(scanner: Box<dyn Scanner>) -> Self {
        Self { scanner: Some(scanner), ..Self::table(Box::new(std::iter::empty())) }
    }

    pub fn alone(self) -> Documents {
        Box::new([Ok(self)].into_iter())
    }
}

pub(super) fn of(content: Content, options: &ReadOptions, wrappers: &mut Vec<&str>) -> Result<Documents, ReadError> {
    let range = Range::asked(options)?;
    let (input, layout) = match (content, options.layout) {
        (Content::Text(_), Some(layout @ (Layout::Xlsx | Layout::Parquet))) => {
            let reason = format!("this is text, not {layout}; name its layout, or none,");
            return Err(ReadError::new(reason).settled_by(Setting::Layout));
        }
        (Content::Text(text), _) => {
            return Ok(Document { source: Source::Text(text), sheet: None, has_header: false, scanner: None }.alone());
        }
        #[cfg(feature = "pictures")]
        (Content::Picture(stream), _) => {
            return Ok(Document::printed(Box::new(super::pictures::Scanner::new(stream)?)).alone());
        }
        #[cfg(not(feature = "pictures"))]
        (Content::Picture(_stream), _) => {
            return Err(ReadError::new("this is a picture, and this build lacks the pictures feature"));
        }
        (Content::Pdf(_), _) => return Ok(Box::new(std::iter::empty())),
        (Content::Zip(input), _) => (input, Layout::Xlsx),
        (Content::Parquet(input), _) => (input, Layout::Parquet),
    };
    wrappers.push(if layout == Layout::Xlsx { "xlsx" } else { "Parquet" });
    match (layout, input, range) {
        #[cfg(feature = "xlsx")]
        (Layout::Xlsx, input, range) => {
            let sheets = super::sheets::workbook::sheets(input, range)?;
            let document = |(sheet, rows)| Document { sheet: Some(sheet), has_header: false, ..Document::table(rows) };
            Ok(Box::new(sheets.map(move |sheet| sheet.map(document))))
        }
        #[cfg(feature = "parquet")]
        (Layout::Parquet, input, range) => {
            let rows = super::sheets::parquet::rows(input)?;
            Ok(match range {
                Some(range) => Document { has_header: false, ..Document::table(range.crop(rows, false)) }.alone(),
                None => Document::table(rows).alone(),
            })
        }
        _ => Err(ReadError::new(format!("this is a zip or Parquet file, and this build lacks the {layout} feature"))),
    }
}

/// What a path says of all the records under it: the keys of a partitioned table, as in `level=easy/`, and the
/// variants that the file and its nearest folders are named for.
pub(super) fn in_path(path: &str) -> (Vec<Field>, Vec<Leftover>) {
    const FOLDERS: usize = 3;
    let (mut fields, mut leftovers) = (Vec::new(), Vec::new());
    for (height, part) in path.rsplit(['/', '\\']).enumerate() {
        match part.split_once('=').filter(|_| height > 0) {
            Some((key, value)) => {
                let value = percent_decode_str(value).decode_utf8_lossy().replace("__HIVE_DEFAULT_PARTITION__", "");
                leftovers.extend(keys::outside(&Member::field(key, &value)));
                fields.insert(0, Field::text(key, value));
            }
            None if height == 0 => leftovers.extend(Leftover::names(part, "the file's name")),
            None if height <= FOLDERS => leftovers.extend(Leftover::names(part, "a folder's name")),
            None => {}
        }
    }
    (fields, leftovers)
}
