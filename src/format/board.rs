//! Whether some cells are a board, and which boards a line holds.

use super::{
    cells::{self, Symbol, characters, is_blank, is_cell, is_numeral, size_of, stretch, symbol, words},
    error::Invalid,
    maps::{self, Map},
    marks,
    options::ReadOptions,
};
use crate::puzzle::MIN_SIZE;
use itertools::Itertools;

/// What some cells seem to be, before it is known which of a record's boards is the puzzle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Look {
    /// A board with blanks or pencil marks.
    Puzzle,
    Full,
    /// Nothing but 0 and 1, as in a mask of the givens.
    Mask,
    Map(Map),
    /// Too much like a board to be a hash, a name or a number; and whether it has blanks.
    Faulty(bool),
}

impl Look {
    pub fn has_blanks(self) -> bool {
        matches!(self, Self::Puzzle | Self::Faulty(true))
    }

    pub fn is_sound(self) -> bool {
        !matches!(self, Self::Faulty(_))
    }

    /// Whether it may be a puzzle or a solution.
    pub fn is_grid(self) -> bool {
        !matches!(self, Self::Mask | Self::Map(_))
    }
}

/// Whether the cell can stand in a grid of that size, in the user's symbols or the usual ones.
pub(super) fn suits(cell: &str, size: usize, options: &ReadOptions) -> bool {
    options
        .symbols
        .as_ref()
        .map_or_else(|| cells::suits(cell, size), |symbols| is_blank(cell) || symbols.contains(cell))
}

/// What the cells are, if they are a board or were meant to be one.
pub(super) fn look(cells: &[&str], options: &ReadOptions) -> Option<Look> {
    let (count, size) = (cells.len(), cells.len().isqrt());
    let tally = |test: &dyn Fn(&str) -> bool| cells.iter().filter(|cell| test(cell)).count();
    // In a large grid 0 may be a value, and in the largest X too.
    let zeros = tally(&|cell| symbol(cell) == Symbol::Number(0));
    let blanks = tally(&|cell| is_blank(cell) && !(size > 23 && cell.eq_ignore_ascii_case("x")));
    let is_open = blanks > if size > 9 && zeros == size { zeros } else { 0 };
    if size_of(count).is_some() {
        let is_letter = |cell: &&str| matches!(symbol(cell), Symbol::Letter(letter) if usize::from(letter) < size);
        let is_lettered = || options.symbols.is_none() && cells.iter().all(|cell| is_blank(cell) || is_letter(cell));
        if let Some(map) = maps::kind(cells) {
            return Some(Look::Map(map));
        } else if options.symbols.is_none() && marks::are_marks(cells, false) {
            return Some(Look::Puzzle);
        } else if count - zeros > size && cells.iter().all(|cell| matches!(*cell, "0" | "1")) {
            return Some(Look::Mask);
        } else if cells.iter().all(|cell| suits(cell, size, options)) || is_lettered() {
            return Some(if is_open { Look::Puzzle } else { Look::Full });
        }
    }
    let numerals = tally(&|cell| cell.starts_with(is_numeral) || is_blank(cell) && !cell.eq_ignore_ascii_case("x"));
    let is_likely = count >= 26
        && (numerals * 10 >= count * 9 || tally(&|cell| symbol(cell) == Symbol::Blank) * 4 >= count)
        || (78..=84).contains(&count) && numerals * 2 >= count
        || count >= 140 && (zeros * 4 >= count || cells.iter().all(|cell| cells::suits(cell, 25)));
    is_likely.then_some(Look::Faulty(is_open))
}

/// A stretch of text that is a board, or was meant to be one.
#[derive(Clone)]
pub(super) struct Board<'a> {
    pub text: &'a str,
    pub cells: Vec<&'a str>,
    pub look: Option<Look>,
    /// What is wrong with its rows.
    pub fault: Option<Invalid>,
}

impl<'a> Board<'a> {
    pub fn new(text: &'a str, cells: Vec<&'a str>, options: &ReadOptions) -> Self {
        let look = if cells::is_rounded(text) { Some(Look::Faulty(true)) } else { look(&cells, options) };
        Self { text, cells, look, fault: None }
    }

    fn of_word(word: &'a str, options: &ReadOptions) -> Self {
        // Among zeros for blanks, a last full stop ends a sentence.
        let word = word
            .strip_suffix('.')
            .filter(|cells| cells.len() == 81 && !cells.contains('.') && cells.contains('0'))
            .unwrap_or(word);
        // A link in angle brackets may end in its puzzle.
        let word = word.strip_suffix('>').filter(|cells| cells.len() == 81).unwrap_or(word);
        let marks = marks::places(word).or_else(|| marks::tagged(word));
        Self::new(word, marks.unwrap_or_else(|| without_row_marks(characters(word).collect())), options)
    }

    /// A word of 25 digits is more often a number than a 5x5.
    pub fn is_sound(&self) -> bool {
        self.fault.is_none() && self.look.is_some_and(Look::is_sound) && self.text.len() != 25
    }

    pub fn is_open(&self) -> bool {
        self.look.map_or_else(|| self.cells.iter().any(|cell| is_blank(cell)), Look::has_blanks)
    }

    /// Whether this is the puzzle's solution, but for a typo. That may be a blank.
    pub fn solves(&self, puzzle: &Self) -> bool {
        let givens = || puzzle.cells.iter().zip(&self.cells).filter(|(given, _)| !is_blank(given));
        let agrees = givens().filter(|(given, cell)| given != cell && !is_blank(cell)).count() * 10 < givens().count();
        let blanks = |board: &Self| board.cells.iter().filter(|cell| is_blank(cell)).count();
        let is_full = self.look == Some(Look::Full) || blanks(self) == 1 && blanks(puzzle) > 1;
        // Fewer givens than this agree with a stranger by chance.
        let is_telling = givens().count() >= MIN_SIZE;
        puzzle.is_open() && is_full && puzzle.cells.len() == self.cells.len() && agrees && is_telling
    }

    /// Whether every given of `puzzle` stands alone in its cell here too.
    pub fn extends(&self, puzzle: &Self) -> bool {
        let kept = |(given, cell): (&&str, &&str)| is_blank(given) || *given == cell.trim_end_matches('.');
        self.cells.len() == puzzle.cells.len() && puzzle.cells.iter().zip(&self.cells).all(kept)
    }
}

/// What keeps rows of these texts and lengths from being a grid of that size.
pub(super) fn ragged(rows: &[(&str, usize)], size: usize) -> Option<Invalid> {
    if let Some((index, &(text, length))) = rows.iter().find_position(|(_, length)| *length != size) {
        let invalid = Invalid::at(text.trim(), format!("row {} has {length} cells, expected {size}", index + 1));
        let hint = if length < size { "a cell is missing from this row" } else { "this row has a cell too many" };
        return Some(if length.abs_diff(size) == 1 { invalid.hinting(hint) } else { invalid });
    }
    let (count, last) = (rows.len(), rows.get(size).or(rows.last())?.0);
    let hint = match count {
        _ if count == size => return None,
        _ if count + 1 == size => "a row is missing",
        _ if count == size + 1 => "there is a row too many, or a heading that looks like one",
        _ => "the grid is cut short, or every row has lost or gained a cell",
    };
    let plural = if count == 1 { "" } else { "s" };
    Some(Invalid::at(last.trim(), format!("{count} row{plural} of {size} cells, expected {size} rows")).hinting(hint))
}

/// Drops a sign that follows every row of a 9x9 and stands nowhere else.
fn without_row_marks(mut cells: Vec<&str>) -> Vec<&str> {
    let Some(&mark) = cells.get(9).filter(|_| matches!(cells.len(), 89 | 90)) else { return cells };
    let regular = cells.iter().enumerate().all(|(index, &cell)| (cell == mark) == (index % 10 == 9));
    if regular && !mark.starts_with(char::is_alphanumeric) {
        cells.retain(|&cell| cell != mark);
    }
    cells
}

/// Two words as one, if a mistyped cell has cut a board in two. One half could otherwise pass for a smaller board.
fn rejoined<'a>(body: &'a str, front: &'a str, back: &'a str) -> Result<&'a str, (&'a str, &'a str)> {
    let both = stretch(body, front, back);
    let is_cut = both.len() == front.len() + 1 + back.len() && size_of(both.len()).is_some_and(|size| size > 5);
    let is_half = |word: &str| {
        let is_whole = size_of(characters(word).count()).is_some_and(|size| size >= 9);
        !is_whole && characters(word).all(|cell| cells::suits(cell, both.len().isqrt()))
    };
    // A 6x6 or an 8x8 may have a number beside it.
    let is_numbered = both.len() != 81 && [front, back].iter().any(|word| [36, 64].contains(&word.len()));
    if is_cut && !is_numbered && is_half(front) && is_half(back) { Ok(both) } else { Err((front, back)) }
}

/// The words of a line that are boards by themselves, or pieces of one.
pub(super) fn compact<'a>(body: &'a str, options: &ReadOptions) -> Vec<Board<'a>> {
    let all = words(body).coalesce(|front, back| rejoined(body, front, back));
    let long = all.filter(|word| word.len() >= 14 || cells::is_rounded(word) || cells::is_fragment(word));
    let mut boards = long.map(|word| Board::of_word(word, options)).collect_vec();
    let largest = boards.iter().filter(|board| board.is_sound()).map(|board| board.cells.len()).max();
    // Beside a sound board, a word of about its length is a faulty one, and a much shorter one is an id.
    boards.retain(|board| {
        let (count, numerals) = (board.cells.len(), board.text.chars().filter(|&c| is_numeral(c)).count());
        let is_board = board.look.is_some() && (board.is_sound() || board.text.len() != 25);
        let Some(largest) = largest else { return is_board };
        let is_hash = board.text.bytes().all(|byte| byte.is_ascii_hexdigit());
        is_board && (count * 3 > largest * 2 || board.is_open() && !is_hash)
            || count.abs_diff(largest) <= 2 && numerals * 4 >= largest * 3
            || cells::is_fragment(board.text) && !is_hash
    });
    boards
}

/// A board whose cells or rows stand apart.
fn spread<'a>(body: &'a str, options: &ReadOptions) -> Option<Board<'a>> {
    let all: Vec<&str> = words(body).collect();
    let longest = |alike: &dyn Fn(&str, &str) -> bool| {
        let runs = all.chunk_by(|a, b| alike(a, b));
        runs.max_by_key(|run| run.iter().map(|word| word.len()).sum::<usize>() * usize::from(run.len() > 1))
    };
    let cells = longest(&|a, b| is_cell(a) && is_cell(b))?;
    let delimiter = [',', ';', '\t', '|'].into_iter().find(|&delimiter| body.contains(delimiter)).unwrap_or(',');
    let mut fields = body.split(delimiter).map(|field| field.trim_matches(cells::is_separator)).collect_vec();
    fields.truncate(fields.len() - usize::from(size_of(fields.len()).is_none() && fields.last() == Some(&"")));
    let has_empty_blanks = fields.contains(&"") && !cells.iter().any(|cell| is_blank(cell));
    if size_of(fields.len()).is_some() && has_empty_blanks && fields.iter().all(|field| field.len() <= 4) {
        return Some(Board::new(body, fields, options));
    }
    let groups = longest(&|a, b| characters(a).count() == characters(b).count())?;
    let joined: Vec<&str> = groups.iter().flat_map(|group| characters(group)).collect();
    // Words that all start with one letter are the names of columns.
    let are_names = groups
        .iter()
        .map(|group| group.as_bytes()[0])
        .all_equal_value()
        .is_ok_and(|first| first.is_ascii_alphabetic() && !first.eq_ignore_ascii_case(&b'x'));
    let is_grouped = (2..joined.len()).contains(&groups.len()) && groups.len() * 2 > all.len() && !are_names;
    let is_square = |cells: &[&str]| size_of(cells.len()).is_some();
    let cells = match all.len() {
        _ if is_square(cells) && cells.len() * 4 > all.len() * 3 => cells,
        _ if is_grouped && is_square(&joined) && !marks::are_marks(&all, false) => {
            return Some(Board::new(stretch(body, groups.first()?, groups.last()?), joined, options));
        }
        14.. if is_square(&all) || cells.len() * 4 <= all.len() * 3 => &all[..],
        14.. => cells,
        _ => return None,
    };
    // A long row beside a short one must not pass for two right ones.
    let text = stretch(body, cells.first()?, cells.last()?);
    let rows =
        text.split([']', ')', '}', '/']).map(|row| (row.trim_start_matches(cells::is_separator), words(row).count()));
    let rows = rows.filter(|&(_, length)| length > 0).collect_vec();
    let is_uneven = !rows.iter().map(|(_, length)| length).all_equal();
    let fault = size_of(cells.len()).filter(|_| is_uneven).and_then(|size| ragged(&rows, size));
    Some(Board { fault, ..Board::new(text, cells.to_vec(), options) })
}

/// Whether the line can be a 9x9 whose blanks are spaces, or what is left of one whose ends were trimmed.
pub(super) fn is_spaced_out(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) && line.contains("  ")
}

/// The boards of a line; at least one, however faulty.
pub(super) fn all_in<'a>(body: &'a str, options: &ReadOptions) -> Vec<Board<'a>> {
    let mut found = compact(body, options);
    if body.len() == 81 && is_spaced_out(body) && found.is_empty() {
        return vec![Board::new(body, characters(body).map(str::trim).collect(), options)];
    }
    if let Some(sound) = found.iter().find(|board| board.is_sound()) {
        let before = &body[..cells::offset_in(body, sound.text)];
        let is_puzzle = |board: &Board| board.cells.len() * 2 > sound.cells.len() && board.is_open();
        let puzzle = spread(before, options).filter(is_puzzle).filter(|_| !found.iter().any(Board::is_open));
        found.splice(..0, puzzle);
        return found;
    }
    let apart = spread(body, options).filter(|board| found.is_empty() || size_of(board.cells.len()).is_some());
    let trimmed = body.trim_matches(cells::is_separator);
    let longest = words(body).max_by_key(|word| word.len()).filter(|word| word.len() * 2 > trimmed.len());
    let of_word = |word| Board::of_word(word, options);
    let board = match apart {
        Some(board) => board,
        // The mistyped cell may be a character of several bytes.
        None if trimmed.chars().count() == 81 && words(trimmed).count() <= 2 => of_word(trimmed),
        None if found.len() > 1 => return found,
        None => found.pop().filter(|board| board.text.len() >= 60).or(longest.map(of_word)).unwrap_or_else(|| {
            let cells: Vec<&str> = words(body).flat_map(characters).collect();
            let uneven = || Invalid::at(trimmed, "the cells stand in groups of uneven length");
            Board { fault: size_of(cells.len()).map(|_| uneven()), ..Board::new(trimmed, cells, options) }
        }),
    };
    // A solution may follow its puzzle with nothing between.
    let Some(size) = size_of(board.cells.len() / 2).filter(|&size| size >= 9 && 2 * size * size == board.cells.len())
    else {
        return vec![board];
    };
    let half = |cells: &[&'a str]| Board::new(stretch(body, cells[0], cells[cells.len() - 1]), cells.to_vec(), options);
    let pair = board.cells.chunks(size * size).map(half).collect_vec();
    if pair[1].is_open() { vec![board] } else { pair }
}

/// Whether a line that is no row of a grid holds a puzzle, or was meant to.
pub(super) fn is_in(body: &str, options: &ReadOptions) -> bool {
    let tally = |count: fn(&str) -> usize| words(body).map(count).sum::<usize>();
    let (count, short) = (tally(|word| word.chars().count()), tally(|word| is_cell(word).into()));
    let numerals = tally(|word| word.chars().filter(|&c| is_numeral(c)).count());
    let is_spread = || spread(body, options).is_some_and(|board| board.is_sound());
    numerals >= 26 && numerals * 10 >= count * 8
        || short >= 28 && short * 3 >= count
        || short >= 15 && words(body).collect_vec().split(|word| !is_cell(word)).any(|run| run.len() >= 15)
        || !compact(body, options).is_empty()
        || (78..=84).contains(&count) && words(body).count() == 1 && !body.contains("://")
        || (count >= 16 || body.len() >= 35) && (is_spread() || body.len() == 81 && is_spaced_out(body))
}
