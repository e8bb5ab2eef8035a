//! Takes the puzzle out of a link.

use super::draft::Read;
use super::{iss, lz};
use percent_encoding::percent_decode_str;
use serde_json::{Map, Value};

const EXPORT_INSTEAD: &str = "export the full link or the JSON from f-puzzles or SudokuMaker instead";

/// SudokuPad's prefixes for f-puzzles data, the longer first, and for its own formats.
const FPUZZLES_PREFIXES: [&str; 2] = ["fpuzzles", "fpuz"];
const PICTURE_PREFIXES: [&str; 3] = ["scl", "ctc", "scf"];
/// An id on SudokuPad's server may start with the same letters as a format, but is never this long.
const LONGEST_SHORT_ID: usize = 24;
/// Every JSON object packs to this start.
pub(super) const PACKED_OBJECT: &str = "N4";
/// The parameters under which any site may carry packed JSON with no prefix.
const PACKED_PARAMETERS: [&str; 3] = ["load", "puzzle", "puzzleid"];

pub(super) enum Content {
    /// The JSON of f-puzzles or SudokuMaker, for [`unpack`].
    Packed(String),
    /// One of the strings that can also stand by themselves.
    Text(String),
    /// A puzzle in a form that cannot be read, and why.
    Unreadable(String),
    /// No puzzle, and what to do about it.
    Absent(String),
}

#[derive(Clone, Copy)]
enum Site {
    /// f-puzzles or SudokuMaker, with the parameter that holds the puzzle.
    Editor(&'static str),
    SudokuPad,
    Iss,
    Penpa,
    Solo,
    Shortener,
}

/// How a link to each site starts, after the scheme and any subdomain.
const SITES: [(&str, Site); 10] = [
    ("f-puzzles.com/", Site::Editor("load")),
    ("sudokupad.app/", Site::SudokuPad),
    ("crackingthecryptic.com/", Site::SudokuPad),
    ("cracking-the-cryptic.web.app/", Site::SudokuPad),
    ("sudokumaker.app/", Site::Editor("puzzle")),
    ("sigh.github.io/interactive-sudoku-solver", Site::Iss),
    ("swaroopg92.github.io/penpa-edit", Site::Penpa),
    ("chiark.greenend.org.uk/~sgtatham/puzzles/js/solo.html", Site::Solo),
    ("tinyurl.com/", Site::Shortener),
    ("bit.ly/", Site::Shortener),
];
const SUBDOMAINS: [&str; 5] = ["www.", "app.", "test.", "beta.", "alpha."];

/// `None` unless the text is a link to a site for puzzles, a link to any site that carries one, or its packed part.
pub(super) fn content(link: &str) -> Option<Content> {
    if let Some(content) = prefixed(link).or_else(|| is_packed(link).then(|| Content::Packed(decoded(link)))) {
        return Some(content);
    }
    let address = without_any(link, &["https://", "http://", "file://"]);
    let (host, _) = address.split_once(['/', '?'])?;
    if host.ends_with(':') || !host.chars().all(|character| character.is_alphanumeric() || ".-:".contains(character)) {
        return None;
    }
    Parts::of(address).carried().or_else(|| {
        let address = without_any(without_any(address, &SUBDOMAINS), &SUBDOMAINS);
        SITES.iter().find_map(|&(start, site)| Some(Parts::of(after(address, start)?).on_site(site)))
    })
}

struct Parts<'a> {
    path: &'a str,
    query: &'a str,
    fragment: &'a str,
}

impl<'a> Parts<'a> {
    fn of(address: &'a str) -> Self {
        let (rest, fragment) = address.split_once('#').unwrap_or((address, ""));
        let (path, query) = rest.split_once('?').unwrap_or((rest, ""));
        Self { path, query, fragment }
    }

    /// Pages that need no server keep their parameters in the fragment.
    fn parameters(&self) -> impl Iterator<Item = (&'a str, &'a str)> {
        let pairs = self.query.split('&').chain(self.fragment.split(['&', '?']));
        pairs.map(|pair| pair.split_once('=').filter(|_| prefixed(pair).is_none()).unwrap_or(("", pair)))
    }

    fn parameter(&self, name: &str) -> Option<String> {
        self.parameters().find(|(key, _)| *key == name).map(|(_, value)| decoded(value))
    }

    /// A puzzle that shows by itself what it is, on whatever site.
    fn carried(&self) -> Option<Content> {
        let in_parameter = |(name, value): (&str, &str)| match name {
            "q" => Some(decoded(value).trim().to_owned()).filter(|text| iss::recognises(text)).map(Content::Text),
            _ if PACKED_PARAMETERS.contains(&name) && is_packed(value) => Some(Content::Packed(decoded(value))),
            _ => prefixed(value.trim_start_matches('/')),
        };
        let in_path = || self.path.match_indices('/').find_map(|(at, _)| prefixed(&self.path[at + 1..]));
        let is_one_word = !self.path.contains(char::is_whitespace);
        self.parameters().filter(|_| is_one_word).find_map(in_parameter).or_else(in_path)
    }

    /// What a link means that does not show it by itself. The path is what follows the site's start.
    fn on_site(&self, site: Site) -> Content {
        let short = || {
            Content::Absent(format!(
                "this short link names a puzzle on a server, and nothing is fetched: {EXPORT_INSTEAD}"
            ))
        };
        match site {
            Site::Editor(parameter) => self.parameter(parameter).map_or_else(short, Content::Packed),
            Site::SudokuPad => {
                let id = self.parameter("puzzleid").unwrap_or_else(|| decoded(without_any(self.path, &["sudoku/"])));
                Some(&id).filter(|id| id.len() > LONGEST_SHORT_ID).and_then(|id| by_prefix(id)).unwrap_or_else(short)
            }
            Site::Iss => match (self.parameter("q"), self.parameter("code")) {
                (Some(text), _) => Content::Text(text.trim().to_owned()),
                (None, Some(_)) => Content::Unreadable(
                    "this link holds code, and nothing is run: export the constraint string instead".into(),
                ),
                (None, None) => {
                    Content::Absent("this link holds no puzzle: export the constraint string instead".into())
                }
            },
            Site::Solo if self.fragment.is_empty() => {
                Content::Absent("this link holds no puzzle: export the game ID instead".into())
            }
            Site::Solo => Content::Text(decoded(self.fragment)),
            Site::Penpa => picture_only("a Penpa link"),
            Site::Shortener => short(),
        }
    }
}

/// A SudokuPad id that holds packed JSON.
fn prefixed(id: &str) -> Option<Content> {
    let mut prefixes = FPUZZLES_PREFIXES.iter().chain(&PICTURE_PREFIXES);
    let packed = prefixes.find_map(|prefix| id.strip_prefix(prefix))?;
    (packed.starts_with(PACKED_OBJECT) && id.len() > LONGEST_SHORT_ID).then(|| by_prefix(id))?
}

fn by_prefix(id: &str) -> Option<Content> {
    if PICTURE_PREFIXES.iter().any(|prefix| id.starts_with(prefix)) {
        return Some(picture_only("SudokuPad's own format"));
    }
    let packed = FPUZZLES_PREFIXES.iter().find_map(|prefix| id.strip_prefix(prefix))?;
    Some(Content::Packed(decoded(packed.split(['?', '&', '#']).next()?)))
}

/// Whether the text is packed JSON, and neither some long id nor the line of a 25x25 grid.
fn is_packed(text: &str) -> bool {
    const SHORTEST: usize = 40;
    // Compact JSON and indented JSON.
    let starts_well = text.starts_with("N4Ig") || text.starts_with("N4KAB") && text.contains(char::is_lowercase);
    starts_well && text.len() >= SHORTEST
}

fn without_any<'a>(text: &'a str, prefixes: &[&str]) -> &'a str {
    prefixes.iter().find_map(|prefix| after(text, prefix)).unwrap_or(text)
}

fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    text.split_at_checked(prefix.len()).filter(|(head, _)| head.eq_ignore_ascii_case(prefix)).map(|(_, rest)| rest)
}

fn picture_only(what: &str) -> Content {
    Content::Unreadable(format!("{what} holds a picture of the puzzle, and its rules only as prose: {EXPORT_INSTEAD}"))
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// Servers collapse `//` in a path to `/`. Only the right repair unpacks to JSON, so a few are tried.
pub(super) fn unpack(packed: &str) -> Read<Map<String, Value>> {
    const MOST_REPAIRS_TRIED: usize = 100;
    unpack_exactly(packed).or_else(|why| {
        let slashes = packed.match_indices('/').take(MOST_REPAIRS_TRIED);
        let mut repairs = slashes.map(|(at, _)| format!("{}/{}", &packed[..at], &packed[at..]));
        repairs.find_map(|repaired| unpack_exactly(&repaired).ok()).ok_or(why)
    })
}

fn unpack_exactly(packed: &str) -> Read<Map<String, Value>> {
    serde_json::from_str(&lz::unpack(packed)?).map_err(|why| format!("the link is damaged: in its JSON, {why}"))
}
