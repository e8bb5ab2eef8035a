//! From the bytes of a file to UTF-8 text: unpacking, decoding, and naming what is not text at all.

use super::error::{ReadError, Setting};
use encoding_rs::{Encoding, UTF_8};
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::read::MultiGzDecoder;
use std::{
    fs::File,
    io::{self, Cursor, Read},
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering},
    },
};

pub(super) type Stream = Box<dyn Read + Send>;

pub(super) enum Input {
    File(File),
    Stream(Stream),
}

/// What a file holds once it is unpacked.
pub(super) enum Content {
    Text(Text),
    Picture(Stream),
    Zip(Input),
    Parquet(Input),
    Pdf(Stream),
}

const MAX_WRAPPERS: usize = 3;
const MAGIC: usize = 8;
const LARGEST_READ: usize = 128 << 10;

const PICTURES: [(&[u8], &str); 5] =
    [(b"\x89PNG", "PNG"), (b"\xff\xd8\xff", "JPEG"), (b"GIF87a", "GIF"), (b"GIF89a", "GIF"), (b"RIFF", "WebP")];

const FOREIGN: &[(&[u8], &str)] = &[
    (b"II*\0", "a TIFF image; save it as PNG or JPEG"),
    (b"MM\0*", "a TIFF image; save it as PNG or JPEG"),
    (b"{\\rtf", "an RTF document; save it as plain text"),
    (b"\xd0\xcf\x11\xe0", "an old or encrypted Office file; save it as xlsx or CSV"),
    (b"BZh9", "a bzip2 archive; unpack it first"),
    (b"\xfd7zXZ", "an xz archive; unpack it first"),
    (b"7z\xbc\xaf", "a 7-Zip archive; unpack it first"),
    (b"Rar!", "a RAR archive; unpack it first"),
    (b"SQLite f", "an SQLite database; export its table as CSV"),
    (b"\x93NUMPY", "a NumPy array; save it as text"),
    (b"ARROW1", "an Arrow table; save it as Parquet or CSV"),
    (b"\x7fELF", "a program"),
    (b"\xff\xfe\0\0", "UTF-32 text; save it as UTF-8"),
    (b"\0\0\xfe\xff", "UTF-32 text; save it as UTF-8"),
];

/// Unpacks the input and tells what it is. The wrappers that came off are added to `wrappers`.
pub(super) fn open(
    input: Input,
    charset: Option<&'static Encoding>,
    wrappers: &mut Vec<&'static str>,
    count: Arc<AtomicU64>,
) -> Result<Content, ReadError> {
    // Tables want to seek, and only a second handle on a regular file can.
    let (inner, mut file): (Stream, _) = match input {
        Input::File(file) if file.metadata()?.is_file() => (Box::new(file.try_clone()?), Some(file)),
        Input::File(file) => (Box::new(file), None),
        Input::Stream(stream) => (stream, None),
    };
    let mut stream: Stream = Box::new(Counted { inner, count });
    loop {
        let mut magic = Vec::with_capacity(MAGIC);
        stream.by_ref().take(MAGIC as u64).read_to_end(&mut magic)?;
        if let Some((_, what)) = FOREIGN.iter().find(|(start, _)| magic.starts_with(start)) {
            return Err(ReadError::new(format!("this is {what}")));
        }
        let whole: Stream = Box::new(Cursor::new(magic.clone()).chain(stream));
        if let Some((_, format)) = PICTURES.iter().find(|(start, _)| magic.starts_with(start)) {
            wrappers.push(format);
            return Ok(Content::Picture(whole));
        }
        let seekable = |whole| file.take().map_or(Input::Stream(whole), Input::File);
        let (wrapper, inner): (_, Stream) = match magic[..] {
            [0, 0, _, _, b'f', b't', b'y', b'p', ..] => {
                return Err(ReadError::new("this is a HEIC or AVIF image, or a video; save it as PNG or JPEG"));
            }
            [b'P', b'K', 3 | 5, 4 | 6, ..] => return Ok(Content::Zip({ seekable }(whole))),
            [b'P', b'A', b'R', b'1', 0..0x20, ..] => return Ok(Content::Parquet({ seekable }(whole))),
            // Some servers send a blank line or a byte order mark first.
            _ if magic.strip_prefix(b"\xef\xbb\xbf").unwrap_or(&magic).trim_ascii_start().starts_with(b"%PDF-") => {
                return Ok(Content::Pdf(whole));
            }
            [0x1f, 0x8b, ..] => ("gzip", Box::new(MultiGzDecoder::new(whole))),
            [0x28, 0xb5, 0x2f, 0xfd, ..] | [0x50..=0x5f, 0x2a, 0x4d, 0x18, ..] => ("zstd", unzstd(whole)?),
            _ => {
                let encoding =
                    Encoding::for_bom(&magic).map(|(marked, _)| marked).or(charset).filter(|&it| it != UTF_8);
                wrappers.extend(encoding.map(Encoding::name));
                let text =
                    DecodeReaderBytesBuilder::new().encoding(encoding).utf8_passthru(true).strip_bom(true).build(whole);
                return Ok(Content::Text(Text {
                    stream: Box::new(text),
                    bytes: Vec::new(),
                    carried: 0,
                    drained: false,
                }));
            }
        };
        if wrappers.len() == MAX_WRAPPERS {
            return Err(ReadError::new(format!("the file is compressed more than {MAX_WRAPPERS} times over")));
        }
        wrappers.push(wrapper);
        (stream, file) = (Box::new(Unpacking { wrapper, inner }), None);
    }
}

#[cfg(not(target_family = "wasm"))]
fn unzstd(stream: Stream) -> io::Result<Stream> {
    // The window of `zstd --long=29` is 512 MiB, the most that leaves room in 1 GiB of memory.
    const LARGEST_WINDOW_LOG: u32 = 29;
    let mut decoder = zstd::Decoder::new(stream)?;
    decoder.window_log_max(LARGEST_WINDOW_LOG)?;
    Ok(Box::new(decoder))
}

#[cfg(target_family = "wasm")]
fn unzstd(_: Stream) -> io::Result<Stream> {
    Err(io::Error::other("this is a zstd archive; unpack it first"))
}

/// Memory, and beyond a few MiB a temporary file where there are files.
pub(super) fn scratch() -> tempfile::SpooledTempFile {
    tempfile::spooled_tempfile(if cfg!(target_family = "wasm") { usize::MAX } else { 4 << 20 })
}

struct Counted {
    inner: Stream,
    count: Arc<AtomicU64>,
}

impl Read for Counted {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).inspect(|&length| _ = self.count.fetch_add(length as u64, Ordering::Relaxed))
    }
}

/// Names the wrapper in the errors of its decoder.
struct Unpacking {
    wrapper: &'static str,
    inner: Stream,
}

impl Read for Unpacking {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.inner.read(buffer).map_err(|error| match error.raw_os_error() {
            Some(_) => error,
            None if error.to_string().contains("too much memory") => {
                io::Error::other("the zstd window is over the limit of 512 MiB; unpack the file first")
            }
            None => io::Error::other(format!("the {} data is damaged or cut short: {error}", self.wrapper)),
        })
    }
}

/// A stream of UTF-8.
pub(super) struct Text {
    stream: Stream,
    bytes: Vec<u8>,
    /// How many of those begin a character whose rest is still to come.
    carried: usize,
    /// Whether the last read brought less than was asked for, so that the next one may block.
    pub drained: bool,
}

impl Text {
    /// Appends the next piece; `false` at the end.
    pub fn read(&mut self, text: &mut String) -> Result<bool, ReadError> {
        // The room grows with the file, so that one typed puzzle needs little.
        if !self.drained {
            self.bytes.resize((self.bytes.len() * 4).clamp(2048, LARGEST_READ), 0);
        }
        let count = self.stream.read(&mut self.bytes[self.carried..])?;
        let end = self.carried + count;
        self.drained = end < self.bytes.len();
        let (valid, is_wrong) = match str::from_utf8(&self.bytes[..end]) {
            Ok(valid) => (valid, false),
            Err(error) => {
                let valid = self.bytes[..end].utf8_chunks().next().map_or("", |chunk| chunk.valid());
                (valid, error.error_len().is_some() || count == 0)
            }
        };
        text.push_str(valid);
        if is_wrong {
            let reason = "this is binary data, or text that is not UTF-8; name its encoding, such as windows-1252,";
            return Err(ReadError::new(reason).settled_by(Setting::Charset));
        }
        let used = valid.len();
        self.bytes.copy_within(used..end, 0);
        self.carried = end - used;
        Ok(count > 0)
    }
}
