//! Finds a link or string among the words, brackets and markup of a line.

use super::detect::{holds_puzzle, is_link};
use super::link::{self, Content, PACKED_OBJECT};
use super::{iss, killer, lz};
use itertools::Itertools;

/// No link holds these, and no string but the killer with pointers.
const WALLS: &str = "<>[]{}|\"`“”‘’«»（）。，…";
/// These may stand inside a string, but never at its ends.
const OPENERS: &str = "('*,";
const CLOSERS: &str = ")'*.,;:!?";
/// Among other words, anything as short as this is a word too.
const LONGEST_WORD: usize = 20;
/// How many values before a link are looked past, so that a long line takes no quadratic time.
const MOST_VALUES: usize = 16;

/// The link or string within a line, without its brackets and punctuation. Of several, the first that holds a puzzle.
pub(crate) fn find_link(line: &str) -> Option<&str> {
    let line = line.trim();
    let is_marked =
        line.bytes().fold(false, |seen, byte| seen | matches!(byte, b':' | b'~' | b'<' | b'^' | b'=' | b'/'));
    if !is_marked && !line.contains(PACKED_OBJECT) {
        return iss::recognises(line).then_some(line);
    }
    if killer::is_pointed(line) {
        return Some(line);
    }
    // These two may hold spaces anywhere, and a part of one would pass for another puzzle.
    // Each has a last character of its own that looks like punctuation.
    let own_end = if iss::recognises(line) { Some('.') } else { killer::is_numbered(line).then_some(':') };
    if let Some(own_end) = own_end {
        return Some(line.trim_end_matches(|character| character != own_end && is_closer(character)));
    }
    let mut words = line.split_whitespace().map(|word| word.trim_matches('"'));
    if let Some(pointed) = words.find(|word| killer::is_pointed(word)) {
        return Some(pointed);
    }
    let shortest = if line.contains(char::is_whitespace) { LONGEST_WORD + 1 } else { 1 };
    let is_worth_trying = |word: &&str| {
        word.len() >= shortest || word.contains('~') || iss::recognises(word.trim_start_matches(is_opener))
    };
    let mut first = None;
    for stretch in line.split(|character| WALLS.contains(character)) {
        for word in stretch.split_whitespace().filter(is_worth_trying) {
            match in_word(word) {
                Some(link) if holds_puzzle(link) => return Some(continued(link, stretch)),
                short => first = first.or(short),
            }
        }
    }
    first
}

fn is_opener(character: char) -> bool {
    OPENERS.contains(character)
}

fn is_closer(character: char) -> bool {
    CLOSERS.contains(character)
}

/// The link may follow a label such as `url=`, or be one of several values between commas.
fn in_word(word: &str) -> Option<&str> {
    let word = word.strip_prefix('_').map_or(word, |italic| italic.trim_end_matches(is_closer).trim_end_matches('_'));
    let after_label = ["https://", "http://"].into_iter().filter_map(|scheme| Some(&word[word.find(scheme)?..]));
    let after_value = word.match_indices([',', ';', '(', '=']).map(|(at, _)| &word[at + 1..]).take(MOST_VALUES);
    let starts = [word].into_iter().chain(after_label).chain(after_value);
    let bare = starts.map(|text| text.trim_start_matches(is_opener).trim_end_matches(is_closer));
    let found = bare.into_iter().find(|text| is_link(text))?;
    Some(match link::content(found) {
        None | Some(Content::Text(_)) => found,
        Some(_) => found.split([',', ';', ')', '\'', '*']).next()?.trim_end_matches(is_closer),
    })
}

/// The link with the words after it that belong to it. It is a slice of `stretch`.
fn continued<'a>(link: &'a str, stretch: &'a str) -> &'a str {
    let rest = &stretch[link.as_ptr().addr() - stretch.as_ptr().addr()..];
    let words = rest[link.len()..].split_whitespace();
    let through = |word: &str| &rest[..word.as_ptr().addr() - rest.as_ptr().addr() + word.len()];
    match link::content(link) {
        // A browser turns the plus signs of a query into spaces. The link ends where it first unpacks.
        Some(Content::Packed(_)) if rest[link.len()..].starts_with(' ') && !is_whole(link) => {
            let is_packed = |word: &&str| word.trim_end_matches(is_closer).bytes().all(lz::is_packed_byte);
            let words = words.take_while(is_packed).map(|word| word.trim_end_matches(is_closer));
            // Nothing follows the padding.
            let longer = Vec::from_iter(words.take_while_inclusive(|word| !word.contains(['=', '$'])).map(through));
            longer.get(longer.partition_point(|text| !is_whole(text))).unwrap_or(&link)
        }
        // Constraints may stand apart.
        None | Some(Content::Text(_)) => {
            let is_part = |word: &&str| {
                word.starts_with('~')
                    || word.starts_with('.') && word.contains("%7E")
                    || iss::recognises(word.trim_end_matches(is_closer))
            };
            words.take_while(is_part).last().map_or(link, |last| through(last).trim_end_matches(is_closer))
        }
        Some(_) => link,
    }
}

fn is_whole(link: &str) -> bool {
    matches!(link::content(link), Some(Content::Packed(packed)) if lz::unpack(&packed).is_ok())
}
