//! Opens a file, once nothing in it can unpack to more than the limits.

use super::streams::{Flaw, is_picture_filter, unpacked_size};
use crate::pdf::limits::{MAX_PAGES, MAX_STREAM, MAX_UNPACKED};
use hayro_interpret::hayro_syntax::{
    LoadPdfError, Pdf,
    byte_reader::Reader,
    object::{Dict, Name, Object, ObjectIdentifier, Stream},
    reader::{ReaderContext, ReaderExt},
};
use memchr::memmem;
use std::collections::HashSet;

/// How far before a stream its object may start.
const LONGEST_HEAD: usize = 1 << 20;

pub(in crate::pdf) struct Opened {
    pub pdf: Pdf,
    /// The streams that do not unpack whole.
    pub damaged: HashSet<ObjectIdentifier>,
    /// Why there may be more pages than were found.
    pub loss: Option<String>,
}

/// `None` if the file is locked.
pub(in crate::pdf) fn open(bytes: Vec<u8>) -> Result<Option<Opened>, String> {
    vet_indexes(&bytes)?;
    let last = bytes.iter().rposition(|&byte| byte != 0 && !byte.is_ascii_whitespace()).unwrap_or(0);
    let is_cut_short = memmem::find(&bytes[last.saturating_sub(1024)..], b"%%EOF").is_none();
    let pdf = match Pdf::new(bytes) {
        Ok(pdf) => pdf,
        Err(LoadPdfError::Decryption(_)) => return Ok(None),
        Err(LoadPdfError::Invalid) => {
            let state = if is_cut_short { "cut short" } else { "damaged" };
            return Err(format!("the PDF is {state}, and no page of it can be found"));
        }
    };
    let found = pdf.pages().len();
    if found > MAX_PAGES {
        return Err(format!("the PDF has {found} pages, and the limit is {MAX_PAGES}; split it"));
    }
    let loss = match stated_pages(&pdf) {
        Some(stated) if stated > found => Some(format!("the PDF is damaged: {found} of its {stated} pages were found")),
        _ if is_cut_short => Some("the PDF is cut short, so pages or changes may be missing".into()),
        None => Some("the PDF is damaged: its list of pages is lost, so some may be missing or out of order".into()),
        Some(_) => None,
    };
    Ok(Some(Opened { damaged: damaged_streams(&pdf)?, pdf, loss }))
}

fn stated_pages(pdf: &Pdf) -> Option<usize> {
    let tree = pdf.xref().get::<Dict>(pdf.xref().root_id())?.get::<Dict>("Pages")?;
    Some(tree.get("Count").unwrap_or(0))
}

/// Keeps the sum of what streams unpack to within the limit.
#[derive(Default)]
struct Total(usize);

impl Total {
    /// Whether the stream is whole.
    fn add(&mut self, stream: &Stream) -> Result<bool, String> {
        let size = unpacked_size(stream, MAX_STREAM);
        // A damaged stream is unpacked as far as it goes.
        self.0 += size.unwrap_or_else(|_| stream.raw_data().len().saturating_mul(1032).min(MAX_UNPACKED / 8));
        if size == Err(Flaw::TooLarge) {
            Err(format!("a part of the PDF unpacks to more than the limit of {} MiB", MAX_STREAM >> 20))
        } else if self.0 > MAX_UNPACKED {
            Err(format!("the PDF unpacks to more than the limit of {} MiB; split it", MAX_UNPACKED >> 20))
        } else {
            Ok(size.is_ok())
        }
    }
}

/// Measures the streams that hold objects or their index, which hayro unpacks while it opens the file.
fn vet_indexes(bytes: &[u8]) -> Result<(), String> {
    let is_encrypted = memmem::find(bytes, b"/Encrypt").is_some();
    let (mut total, mut from) = (Total::default(), 0);
    for keyword in memmem::find_iter(bytes, b"stream").filter(|&at| !bytes[..at].ends_with(b"end")) {
        let window = from.max(keyword.saturating_sub(LONGEST_HEAD));
        from = keyword;
        let Some(start) = memmem::rfind(&bytes[window..keyword], b"obj") else { continue };
        let mut head = Reader::new(&bytes[window + start + 3..]);
        head.skip_white_spaces_and_comments();
        let is_index = |dict: Dict| dict.contains_key("First") || dict.contains_key("W");
        let dict = bytes.get(window + start + 3 + head.offset()..keyword).unwrap_or_default();
        if !Reader::new(dict).read_without_context().is_some_and(is_index) {
            continue;
        }
        let stream = head.read_indirect::<Stream>(&ReaderContext::dummy());
        let stream = stream.ok_or("the PDF is damaged or cut short: a part of its index has no end")?;
        let is_readable = !is_encrypted || stream.dict().contains_key("W");
        if stream.dict().get_ref("Filter").is_some() || !is_readable && stream.filters().len() > 1 {
            return Err("the PDF's index is packed in a way that cannot be measured; save it anew".into());
        } else if is_readable && !total.add(&stream)? {
            return Err("the PDF is damaged: a part of its index cannot be unpacked".into());
        }
    }
    Ok(())
}

/// Measures every stream but the pictures and attachments, which are only unpacked on demand or never.
fn damaged_streams(pdf: &Pdf) -> Result<HashSet<ObjectIdentifier>, String> {
    let (mut total, mut damaged) = (Total::default(), HashSet::new());
    for stream in pdf.objects().into_iter().filter_map(Object::into_stream) {
        let is_named = |key: &str, name: &str| stream.dict().get::<Name>(key).is_some_and(|it| it.as_str() == name);
        let is_passed_over = is_named("Subtype", "Image") || is_named("Type", "EmbeddedFile");
        if stream.filters().iter().any(is_picture_filter) || !is_passed_over && !total.add(&stream)? {
            damaged.insert(stream.obj_id());
        }
    }
    Ok(damaged)
}
