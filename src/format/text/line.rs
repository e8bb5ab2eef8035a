//! Whole puzzles on one line, with whatever stands beside them.

use super::heading;
use crate::exchange;
use crate::format::{
    board::{self, Board, Look},
    cells::{self, stretch, words},
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, quoted},
    maps::{self, Map},
    overlap::shape,
    record::{Details, Field},
};
use crate::puzzle::{Digits, Grid, MIN_SIZE, Puzzle};
use itertools::Itertools;

impl Board<'_> {
    pub fn puzzle(&self, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
        self.fault.clone().map_or_else(|| decoder.puzzle(&self.cells, self.text), Err)
    }

    pub fn grid(&self, decoder: &mut Decoder) -> Result<Grid, Invalid> {
        let grid = self.fault.clone().map_or_else(|| decoder.grid(&self.cells, self.text), Err);
        grid.map_err(|invalid| invalid.written_as(&self.cells.concat()))
    }
}

/// The records of a line: usually one.
pub(in crate::format) fn read(line: &str, decoder: &mut Decoder) -> Vec<Draft> {
    if let Some(cells) = cells::bare_nine(line).filter(|_| decoder.is_plain()) {
        return vec![Ok(Puzzle::nine(cells)).into()];
    }
    let (body, comment) = cells::split_comment(line);
    let mut boards = board::all_in(body, &decoder.options);
    let all = stretch(body, boards[0].text, boards[boards.len() - 1].text);
    let (before, after) = (&body[..cells::offset_in(body, all)], &body[cells::offset_in(body, all) + all.len()..]);
    let trim = |text: &str| Some(text.trim_matches(cells::is_separator).to_owned()).filter(|text| !text.is_empty());
    let fields = [("note", after), ("comment", comment)]
        .into_iter()
        .filter_map(|(name, text)| Some(Field::text(name, trim(text)?)));
    let mut details = Details { id: trim(before), fields: fields.collect(), ..Details::default() };
    let map = boards.iter().position(|board| boards.len() > 1 && matches!(board.look, Some(Look::Map(_))));
    let map = map.map(|index| boards.remove(index));
    let puzzle = boards.remove(boards.iter().position(Board::is_open).unwrap_or(0));
    let overlap =
        shape::read(std::slice::from_ref(&puzzle.cells), puzzle.text, &decoder.options).filter(|_| map.is_none());
    let geometry = overlap.as_ref().and_then(|it| Some(it.board.as_ref().ok()?.geometry()));
    let solution = |other: &Board, decoder: &mut Decoder| match &geometry {
        Some(geometry) => {
            shape::on(geometry, std::slice::from_ref(&other.cells), other.text).map_err(|it| it.written_as(other.text))
        }
        None => other.grid(decoder),
    };
    let (overlap, readings) = overlap.map(|it| (it.board, it.leftovers)).unzip();
    let mut board = overlap.unwrap_or_else(|| match map {
        Some(map) if map.look == Some(Look::Map(Map::Regions)) => puzzle
            .grid(decoder)
            .and_then(|givens| maps::with_rules(givens, maps::regions(&map.cells, map.text)?, map.text)),
        Some(map) => {
            Err(Invalid::at(map.text, format!("{} is a map of killer cages without their sums", quoted(map.text))))
        }
        None if before.starts_with(':') => puzzle.puzzle(decoder).and_then(|it| without_deleted(it, after, decoder)),
        None => puzzle.puzzle(decoder),
    });
    let mut more = Vec::new();
    for other in boards.iter().filter(|other| other.look != Some(Look::Mask)) {
        let belongs = !other.is_open() && (puzzle.is_open() || other.cells == puzzle.cells)
            || other.extends(&puzzle) && other.cells != puzzle.cells
            || other.solves(&puzzle)
            || cells::is_rounded(other.text);
        if details.solution.is_none() && more.is_empty() && belongs {
            details.solution = Some(solution(other, decoder));
        } else if other.is_open() || !puzzle.is_open() {
            more.push(Draft::from(other.puzzle(decoder)));
        } else if other.extends(&puzzle) {
            details.fields.push(Field::text("note", other.text));
        } else {
            more.push(Invalid::lone_solution(other.text).into());
        }
    }
    // A board in a comment or a note is the solution, or else another puzzle that has run into this line.
    let notes =
        [before, after, comment].into_iter().filter(|text| text.len() >= 16 && board::is_in(text, &decoder.options));
    for other in notes.flat_map(|text| board::all_in(text, &decoder.options)).collect_vec() {
        let is_board = other.is_sound() && other.cells.len() >= puzzle.cells.len()
            || other.look.is_some()
                && words(other.text).count() == 1
                && other.cells.len() * 2 > puzzle.cells.len()
                && other.is_open();
        if other.look == Some(Look::Full) && other.extends(&puzzle) {
            details.solution = details.solution.or_else(|| Some(other.grid(decoder)));
        } else if is_board && !other.extends(&puzzle) && other.look != Some(Look::Mask) {
            let invalid = Invalid::at(other.text, "another grid stands beside this puzzle, and is not its solution");
            board = board.and(Err(invalid.hinting("two lines may have run together")));
        }
    }
    if puzzle.cells.len() == MIN_SIZE * MIN_SIZE && !puzzle.is_open() && cells::has_small_board(before) {
        board = Err(Invalid::small_board(before));
    }
    let leftovers = [before, after, comment].into_iter().flat_map(beside).collect_vec();
    let first = Draft { details, leftovers: readings.unwrap_or_default(), ..board.into() };
    [first].into_iter().chain(more).map(|draft| draft.beside(leftovers.clone())).collect()
}

/// What a note beside a board says. It may be prose, or keys with their values.
pub(super) fn beside(note: &str) -> Vec<Leftover> {
    if !note.contains(char::is_alphabetic) {
        return Vec::new();
    } else if let Some((before, unread)) = note.split_once("unread: ") {
        let unread = Leftover::new(Kind::Unknown(unread.lines().next().unwrap_or_default().into()), unread);
        return beside(before).into_iter().chain([unread]).collect();
    }
    let pairs = note.split([',', ';', '\n']).map(|part| {
        let (key, value) = part.split_once([':', '='])?;
        let (key, value) = (words(key).last()?, value.trim_matches(|c| c != '[' && cells::is_separator(c)));
        heading::of_key(key, value, value.starts_with('['))
    });
    let pairs = pairs.collect_vec();
    let mut leftovers =
        if pairs.iter().any(Option::is_none) { Leftover::in_text(note, "the text beside it") } else { Vec::new() };
    // A variant's name with cells is one of its clues.
    if cells::names_cell(note) && !leftovers.is_empty() {
        leftovers.push(Leftover::unknown(note, note));
    }
    leftovers.extend(pairs.into_iter().flatten().flatten());
    leftovers
}

/// What the rest of a line says that has a link.
pub(in crate::format) fn beside_link(line: &str, link: &str) -> Vec<Leftover> {
    let start = cells::offset_in(line, link);
    let notes = [&line[..start], &line[start + link.len()..]];
    let other = |note| exchange::find_link(note).filter(|other| exchange::holds_puzzle(other) && *other != link);
    let is_open = |board: &&str| board.contains(['.', '0']);
    let rivals = notes.into_iter().filter_map(|note| other(note).or(cells::board_within(note).filter(is_open)));
    let rivals =
        rivals.map(|rival| Leftover::new(Kind::Unknown("another puzzle on the line of this link".into()), rival));
    rivals.chain(notes.into_iter().flat_map(beside)).collect()
}

/// A game of HoDoKu's library without the candidates that its next field deletes, each a digit, a row and a column.
fn without_deleted(puzzle: Puzzle, after: &str, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
    let deleted = after.split(':').nth(1).unwrap_or_default();
    if deleted.trim().is_empty() || puzzle.size() != 9 || !decoder.saved_game() {
        return Ok(puzzle);
    }
    let mut allowed = vec![Digits::all(9); 81];
    for word in words(deleted) {
        let &[digit @ b'1'..=b'9', row @ b'1'..=b'9', column @ b'1'..=b'9'] = word.as_bytes() else {
            return Err(Invalid::at(word, format!("{} is not a digit with its row and column", quoted(word))));
        };
        let cell = &mut allowed[usize::from((row - b'1') * 9 + column - b'1')];
        *cell = *cell - Digits::only(digit - b'0');
    }
    decoder.restrict(puzzle, allowed, deleted)
}
