//! The links, strings, objects and save files of other programs, as drafts.

use super::{
    buffer::{Buffer, Line},
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, ReadError},
    record::{Details, Field, Frame},
    sink::{self, Sink},
};
use crate::exchange::{self, Import, Saved};
use crate::prose::{Ink, how_to_play};
use crate::puzzle::Grid;
use itertools::Itertools;

pub(super) fn read_link(link: &str, decoder: &mut Decoder) -> Draft {
    let import = exchange::read(link, decoder.options.resume);
    imported(import.unwrap_or_else(|| Err("this is no link to a puzzle".into())), link)
}

pub(super) fn imported(import: Result<Import, String>, whole: &str) -> Draft {
    let mut import = match import {
        Ok(import) => import,
        Err(reason) => return Invalid::at(whole, reason).into(),
    };
    // Our own words are no part of the record: they are written anew, for the rules that it then has.
    import.prose.take_if(|prose| *prose == how_to_play(import.puzzle.rules(), Ink::Colour).join("\n"));
    let title = Leftover::names(import.title.as_deref().unwrap_or_default(), "the title").into_iter().map(|it| it.kind);
    let kinds = import.unread.into_iter().map(Kind::Unknown).chain(import.prose.clone().map(Kind::Rules)).chain(title);
    let leftovers = kinds.map(|kind| Leftover::new(kind, whole)).collect();
    let named = [("author", import.author), ("ruleset", import.prose)];
    let others = import.fields.into_iter().map(|(name, value)| match value.as_str() {
        Some(text) => Field::text(name, text),
        None => Field { name, text: value.to_string(), is_json: true },
    });
    let fields = named.into_iter().filter_map(|(name, text)| Some(Field::text(name, text?))).chain(others).collect();
    let solution =
        import.solution.map(|text| text.parse::<Grid>().map_err(|error| Invalid::at(whole, error).written_as(&text)));
    let details = Details { id: import.title, fields, solution, ..Details::default() };
    Draft { board: Ok(import.puzzle), details, leftovers, is_shape_stated: true }
}

/// Whether the line is of Interactive Sudoku Solver's notation, in which one puzzle may take several.
pub(super) fn is_dotted(line: &str) -> bool {
    line.trim_start().starts_with('.') && exchange::is_link(line)
}

/// Whether such lines are a puzzle each and not the parts of one; `None` if nothing tells.
pub(super) fn are_apart(lines: &[&str]) -> Option<bool> {
    // A part lists clues of one kind, and a puzzle has enough of them to fix a grid.
    let is_whole = |line: &&&str| {
        let kinds = line.split('.').skip(1).map(|clue| clue.split('~').next()).unique().count();
        let (cells, enough) = (line.matches('~').count(), if line.starts_with(".~") { 17 } else { 40 });
        line.starts_with('.') && (kinds > 1 && cells > 8 || cells >= enough)
    };
    let shapes = lines.iter().filter(|line| line.contains(".Shape")).count();
    match lines.iter().filter(is_whole).count() {
        whole if whole == lines.len() || shapes > 1 || whole > 3 && whole * 5 >= lines.len() * 4 => Some(true),
        whole if whole <= 1 || whole * 2 < lines.len() => Some(false),
        _ => None,
    }
}

/// Reads a file that the named program has saved.
pub(super) struct Scanner(pub &'static str);

impl sink::Scanner for Scanner {
    fn step(&mut self, buffer: &mut Buffer, decoder: &mut Decoder, sink: &mut Sink) -> Result<bool, ReadError> {
        let saved = exchange::read_saved(buffer.whole("save file")?, decoder.options.resume);
        let (mut place, mut used) = (buffer.place(), 0);
        sink.begin(&format!("a save file ({})", self.0), Frame::default);
        for Saved { offset, import } in saved {
            (place, used) = (place.advanced(offset.saturating_sub(used)), offset.max(used));
            let mut draft = imported(import, &place.text[..0]).settled(place);
            draft.details.is_scattered = true;
            let start = Line { number: place.line, offset: offset as u64, ..Line::default() };
            sink.push(decoder, draft, &[], &start, String::new());
        }
        Ok(false)
    }

    fn why_empty(&self) -> Option<String> {
        Some("this save file holds none".into())
    }
}
