//! Unpacks LZ-string, the compression of f-puzzles and SudokuMaker links.
//!
//! The `lz-str` crate packs for us, but does not unpack: it sets no limit on its output, which can grow with the square
//! of the input, and it passes over characters that are not in the alphabet.

use super::draft::Read;
use std::ops::Range;

/// The limit on any record, counted here in UTF-16 units.
const LONGEST_TEXT: usize = 1 << 20;
const BITS_PER_CHARACTER: u32 = 6;

/// The first three codes are commands. The others are entries of the dictionary.
const BYTE_FOLLOWS: usize = 0;
const UNIT_FOLLOWS: usize = 1;
const END: usize = 2;
const COMMANDS: usize = 3;

/// Takes both the base64 alphabet and the one for links, which differ only in their last character.
pub(super) fn unpack(packed: &str) -> Read<String> {
    let values = packed.trim_end_matches(['=', '$']).chars().map(value_of).collect::<Read<Vec<u8>>>()?;
    let mut bits = values.into_iter().flat_map(|value| (0..BITS_PER_CHARACTER).rev().map(move |at| value >> at & 1));
    let mut number = |width: u32| {
        let read = (0..width).try_fold(0, |number, at| Some(number | usize::from(bits.next()?) << at));
        read.ok_or("the link is cut short, or part of it was changed")
    };

    let mut text: Vec<u16> = Vec::new();
    // An entry is a stretch of the text. Each code adds the one before it, lengthened by the unit that comes next.
    let mut dictionary: Vec<Range<usize>> = Vec::new();
    let mut pending: Option<Range<usize>> = None;
    loop {
        let largest_code = COMMANDS - 1 + dictionary.len() + usize::from(pending.is_some());
        let start = text.len();
        match number(largest_code.ilog2() + 1)? {
            END => return Ok(String::from_utf16_lossy(&text)),
            command @ (BYTE_FOLLOWS | UNIT_FOLLOWS) => {
                text.push(number(if command == BYTE_FOLLOWS { u8::BITS } else { u16::BITS })? as u16);
                dictionary.push(start..start + 1);
                dictionary.extend(pending);
            }
            code => {
                dictionary.extend(pending);
                let entry = dictionary.get(code - COMMANDS).ok_or("the link is damaged: it does not unpack")?;
                // One at a time, since the newest entry ends with the first unit that is copied.
                entry.clone().for_each(|at| text.push(text[at]));
            }
        }
        if text.len() > LONGEST_TEXT {
            return Err("the link unpacks to more than 1 MiB, the limit for a record".to_owned());
        }
        pending = Some(start..text.len() + 1);
    }
}

/// Whether packed text may hold the byte, as padding or percent-encoded too.
pub(super) fn is_packed_byte(byte: u8) -> bool {
    value_of(byte.into()).is_ok() || b"=$%".contains(&byte)
}

fn value_of(character: char) -> Read<u8> {
    Ok(match character {
        'A'..='Z' => character as u8 - b'A',
        'a'..='z' => character as u8 - b'a' + 26,
        '0'..='9' => character as u8 - b'0' + 52,
        // A browser turns the plus signs of a query into spaces.
        '+' | ' ' => 62,
        '/' | '-' => 63,
        _ => return Err(format!("the link is damaged: it holds {character:?}")),
    })
}
