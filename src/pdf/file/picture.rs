//! How many pixels an embedded picture has. A decoder goes by the picture's own header, whatever the PDF says.

use super::streams::{is_picture_filter, unarmoured, unpacked_size};
use crate::pdf::limits::{MAX_PIXELS, MAX_STREAM};
use flate2::read::ZlibDecoder;
use hayro_interpret::hayro_syntax::{
    Filter,
    object::{Array, Dict, Stream},
};
use memchr::memmem;
use std::io::Read;

/// The pixels of a picture and its masks; `None` if it is damaged, or unpacks to more than its pixels need.
pub(in crate::pdf) fn pixel_count(picture: &Stream) -> Option<u64> {
    let masks = ["SMask", "Mask"].into_iter().filter_map(|key| picture.dict().get::<Stream>(key));
    masks.chain([picture.clone()]).try_fold(0u64, |most, stream| Some(most.max(own_pixels(&stream)?)))
}

fn own_pixels(stream: &Stream) -> Option<u64> {
    const MOST_BYTES_A_PIXEL: u64 = 8;
    let number = |short: &str, long: &str| stream.dict().get::<u32>(short).or(stream.dict().get(long)).map(u64::from);
    let (width, height) = (number("W", "Width")?, number("H", "Height")?);
    let stated = width * height;
    if stated > MAX_PIXELS {
        return Some(stated);
    }
    unpacked_size(stream, (stated * MOST_BYTES_A_PIXEL + height) as usize + (1 << 20)).ok()?;
    let (mut data, filters) = unarmoured(stream);
    let last = match filters[..] {
        _ if !filters.iter().any(is_picture_filter) => return Some(stated),
        [last] => last,
        [Filter::FlateDecode, last] => {
            let mut inflated = Vec::new();
            ZlibDecoder::new(&data[..]).take(MAX_STREAM as u64).read_to_end(&mut inflated).ok()?;
            data = inflated.into();
            last
        }
        _ => return None,
    };
    let (columns, rows) = match last {
        Filter::DctDecode => jpeg_size(&data)?,
        Filter::JpxDecode => two_numbers(&data, memmem::find(&data, b"\xff\x4f\xff\x51")? + 8, 4)?,
        // The first segment describes the page. Its height may be left open.
        Filter::Jbig2Decode => {
            two_numbers(&data, 11, 4).map(|(columns, rows)| (columns, rows % u64::from(u32::MAX)))?
        }
        _ => (fax_columns(stream.dict()), height),
    };
    Some(stated.max(columns * rows))
}

/// Two big-endian numbers of `length` bytes each.
fn two_numbers(data: &[u8], at: usize, length: usize) -> Option<(u64, u64)> {
    let number =
        |at: usize| Some(data.get(at..at + length)?.iter().fold(0, |value, &byte| value << 8 | u64::from(byte)));
    number(at).zip(number(at + length))
}

fn jpeg_size(data: &[u8]) -> Option<(u64, u64)> {
    let mut at = memmem::find(data, b"\xff\xd8")? + 2;
    loop {
        match *data.get(at..at + 4)? {
            [0xff, 0xff, ..] => at += 1,
            [0xff, 0xc0..=0xc3, ..] => return two_numbers(data, at + 5, 2).map(|(rows, columns)| (columns, rows)),
            [0xff, _, high, low] => at += 2 + usize::from(u16::from_be_bytes([high, low])),
            _ => return None,
        }
    }
}

fn fax_columns(picture: &Dict) -> u64 {
    const USUAL: u64 = 1728;
    let under = |key: &str| {
        let listed = picture.get::<Array>(key).into_iter().flat_map(|list| Vec::from_iter(list.filter_iter::<Dict>()));
        listed.chain(picture.get::<Dict>(key))
    };
    let stated = under("DP").chain(under("DecodeParms")).filter_map(|parameters| parameters.get::<u32>("Columns"));
    stated.max().map_or(USUAL, u64::from)
}
