//! How large a stream unpacks, and whether it is whole, found without keeping it.

use flate2::{Decompress, FlushDecompress, Status};
use hayro_interpret::hayro_syntax::{Filter, object::Stream};
use std::borrow::Cow;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Flaw {
    TooLarge,
    /// hayro would hand on what it can unpack, and so drop digits without a word.
    Damaged,
}

pub(super) fn is_picture_filter(filter: &Filter) -> bool {
    matches!(filter, Filter::DctDecode | Filter::JpxDecode | Filter::Jbig2Decode | Filter::CcittFaxDecode)
}

/// The stream's bytes without their ASCII armour, and the filters that are still to be applied.
pub(super) fn unarmoured<'a>(stream: &Stream<'a>) -> (Cow<'a, [u8]>, Vec<Filter>) {
    let mut filters = Vec::from_iter(stream.filters().into_iter().filter(|&filter| filter != Filter::Crypt));
    let data = match filters.first() {
        Some(Filter::Ascii85Decode) => from_ascii85(&stream.raw_data()),
        Some(Filter::AsciiHexDecode) => from_hex(&stream.raw_data()),
        _ => return (stream.raw_data(), filters),
    };
    filters.remove(0);
    (data.into(), filters)
}

/// The size of the stream under all but a picture's own compression.
pub(super) fn unpacked_size(stream: &Stream, limit: usize) -> Result<usize, Flaw> {
    let (data, filters) = unarmoured(stream);
    let mut filters = filters.iter().take_while(|filter| !is_picture_filter(filter));
    let first = match filters.next() {
        None => data.len(),
        Some(Filter::FlateDecode) => inflated_size(&data, limit)?,
        Some(Filter::LzwDecode) => lzw_size(&data),
        Some(Filter::RunLengthDecode) => run_length_size(&data),
        Some(filter) => data.len().saturating_mul(greatest_growth(filter)),
    };
    // Hardly any file packs a stream twice, so the worst case will do.
    let size = filters.fold(first, |size, filter| size.saturating_mul(greatest_growth(filter)));
    if size > limit { Err(Flaw::TooLarge) } else { Ok(size) }
}

fn greatest_growth(filter: &Filter) -> usize {
    match filter {
        Filter::LzwDecode => 4096,
        Filter::FlateDecode => 1032,
        Filter::RunLengthDecode => 64,
        _ => 4,
    }
}

fn inflated_size(data: &[u8], limit: usize) -> Result<usize, Flaw> {
    let has_header =
        matches!(*data, [method, flags, ..] if u16::from_be_bytes([method, flags]) % 31 == 0 && method & 15 == 8);
    let (mut inflater, mut window) = (Decompress::new(has_header), vec![0; 16 << 10]);
    while !data.is_empty() {
        let before = (inflater.total_in(), inflater.total_out());
        let status = inflater.decompress(&data[before.0 as usize..], &mut window, FlushDecompress::None);
        match status {
            _ if inflater.total_out() > limit as u64 => return Err(Flaw::TooLarge),
            Ok(Status::StreamEnd) => break,
            Ok(_) if (inflater.total_in(), inflater.total_out()) != before => {}
            _ => return Err(Flaw::Damaged),
        }
    }
    Ok(inflater.total_out() as usize)
}

/// Follows the lengths of the table's entries. A code grows one entry early, or on request in time, so take the worse.
fn lzw_size(data: &[u8]) -> usize {
    const CLEAR: usize = 256;
    const END: usize = 257;
    let size = |early: usize| {
        let (mut lengths, mut previous, mut total) = (vec![1usize; END + 1], None, 0usize);
        let (mut bits, mut held) = (0usize, 0);
        for &byte in data {
            (bits, held) = ((bits << 8 | usize::from(byte)) & 0xff_ffff, held + 8);
            let width = ((lengths.len() + early).ilog2() + 1).min(12);
            if held < width {
                continue;
            }
            held -= width;
            match bits >> held & ((1 << width) - 1) {
                CLEAR => (lengths, previous) = (vec![1; END + 1], None),
                END => break,
                code => {
                    lengths.extend(previous.map(|length| length + 1).filter(|_| lengths.len() < 4096));
                    let Some(&length) = lengths.get(code) else { break };
                    (previous, total) = (Some(length), total.saturating_add(length));
                }
            }
        }
        total
    };
    size(0).max(size(1))
}

fn run_length_size(mut data: &[u8]) -> usize {
    let mut total = 0usize;
    while let Some(code) = data.first().map(|&code| usize::from(code)).filter(|&code| code != 128) {
        let (length, used) = if code < 128 { (code + 1, code + 2) } else { (257 - code, 2) };
        (total, data) = (total.saturating_add(length), data.get(used..).unwrap_or_default());
    }
    total
}

fn from_ascii85(text: &[u8]) -> Vec<u8> {
    let spelled = text.iter().take_while(|&&sign| sign != b'~').flat_map(|sign| match sign {
        b'z' => &b"!!!!!"[..],
        b'!'..=b'u' => std::slice::from_ref(sign),
        _ => &[],
    });
    let group = |signs: &[u8]| {
        let padded = signs.iter().chain(b"uuuu").take(5);
        let value = padded.fold(0u32, |value, sign| value.wrapping_mul(85).wrapping_add(u32::from(sign - b'!')));
        value.to_be_bytes().into_iter().take(signs.len() - 1)
    };
    Vec::from_iter(spelled.copied()).chunks(5).flat_map(group).collect()
}

fn from_hex(text: &[u8]) -> Vec<u8> {
    let digits = text.iter().take_while(|&&sign| sign != b'>').filter_map(|&sign| char::from(sign).to_digit(16));
    Vec::from_iter(digits).chunks(2).map(|pair| (pair[0] * 16 + pair.get(1).unwrap_or(&0)) as u8).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_older_filters_are_measured_without_unpacking() {
        // "-----A---B": clear, 45, 258, 258, 65, 259, 66, end.
        assert_eq!(lzw_size(&[0x80, 0x0b, 0x60, 0x50, 0x22, 0x0c, 0x0c, 0x85, 0x01]), 10);
        assert_eq!(run_length_size(&[1, 7, 7, 129, 0, 128, 9]), 2 + 128);
        assert_eq!(from_ascii85(b"9jqo^ z\n9jn~>"), b"Man \0\0\0\0Ma");
        assert_eq!(from_hex(b"4d 61 7>ff"), b"Map");
    }
}
