//! A whole puzzle on one line, with whatever stands beside it.

use crate::format::{
    Invalid, ReadOptions,
    cells::{self, Symbol, characters, is_blank, is_numeral, size_of, stretch, symbol, words},
    decoder::Decoder,
    error::{Place, quoted},
    maps::{self, Map},
    marks,
    record::{Details, Found},
};
use crate::puzzle::{Grid, Puzzle};
use itertools::Itertools;

/// A stretch of the line that is a board, or was meant to be one.
struct Board<'a> {
    text: &'a str,
    cells: Vec<&'a str>,
    /// Where the rows of a line that marks its rows are not all alike.
    ragged: Option<Invalid>,
}

impl<'a> Board<'a> {
    fn new(text: &'a str, cells: Vec<&'a str>) -> Self {
        Self { text, cells, ragged: None }
    }

    fn of_word(word: &'a str) -> Self {
        let marks = marks::places(word).or_else(|| marks::tagged(word));
        Self::new(word, marks.unwrap_or_else(|| without_row_marks(characters(word).collect())))
    }

    fn is_sound(&self, options: &ReadOptions) -> bool {
        let Some(size) = size_of(self.cells.len()).filter(|&size| size != 5) else { return false };

        match &options.symbols {
            Some(symbols) => self.cells.iter().all(|cell| is_blank(cell) || symbols.contains(cell)),
            None => {
                self.cells.iter().all(|cell| cells::suits(cell, size))
                    || self.cells.iter().all(|cell| cells::is_lettered(cell, size))
                    || marks::are_marks(&self.cells, false)
            }
        }
    }

    /// Whether it is too much like a board to be a hash, a name or a number.
    fn is_likely(&self) -> bool {
        let count = self.cells.len();
        let numerals = self.cells.iter().filter(|cell| cell.len() > 1 || cell.starts_with(is_numeral)).count();
        let dots = self.cells.iter().filter(|cell| symbol(cell) == Symbol::Blank).count();
        cells::is_rounded(self.text)
            || count >= 26 && (numerals * 10 >= count * 9 || dots * 4 >= count)
            || (78..=84).contains(&count) && numerals * 2 >= count
            || count >= 140 && self.cells.iter().all(|cell| cells::suits(cell, 25))
    }

    /// Whether it is the puzzle of its line rather than the solution.
    fn is_open(&self) -> bool {
        let size = self.cells.len().isqrt();
        let zeros = self.cells.iter().filter(|cell| symbol(cell) == Symbol::Number(0)).count();
        let blanks = self.cells.iter().filter(|cell| is_blank(cell) && !(size > 23 && cell.eq_ignore_ascii_case("x")));
        blanks.count() > if size > 9 && zeros == size { zeros } else { 0 }
            || cells::is_rounded(self.text)
            || marks::are_marks(&self.cells, false)
    }

    fn is_mask(&self) -> bool {
        self.cells.iter().all(|cell| matches!(*cell, "0" | "1"))
            && self.cells.iter().filter(|cell| **cell == "1").count() > 9
    }

    /// Whether every given of `puzzle` stands here too.
    fn extends(&self, puzzle: &Self) -> bool {
        let kept = |(given, cell): (&&str, &&str)| is_blank(given) || given == cell;
        self.cells.len() == puzzle.cells.len() && puzzle.cells.iter().zip(&self.cells).all(kept)
    }

    fn puzzle(&self, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
        self.ragged.clone().map_or_else(|| decoder.puzzle(&self.cells, self.text), Err)
    }

    fn grid(&self, decoder: &mut Decoder) -> Result<Grid, Invalid> {
        self.ragged.clone().map_or_else(|| decoder.grid(&self.cells, self.text), Err)
    }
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
        let is_whole = size_of(word.len()).is_some_and(|size| size >= 9);
        !is_whole && characters(word).all(|cell| cells::suits(cell, both.len().isqrt()))
    };
    // A 6x6 or an 8x8 may have a number beside it.
    let is_numbered = both.len() != 81 && [front, back].iter().any(|word| [36, 64].contains(&word.len()));
    if is_cut && !is_numbered && is_half(front) && is_half(back) { Ok(both) } else { Err((front, back)) }
}

/// The words of a line that are boards by themselves.
fn compact<'a>(body: &'a str, options: &ReadOptions) -> Vec<Board<'a>> {
    let long = words(body)
        .coalesce(|front, back| rejoined(body, front, back))
        .filter(|word| word.len() >= 14 || cells::is_rounded(word))
        .map(Board::of_word);
    let is_board = |board: &Board| board.is_sound(options) || board.is_likely() || maps::kind(&board.cells).is_some();
    let (mut boards, others): (Vec<Board>, Vec<Board>) = long.partition(is_board);
    let largest = boards.iter().filter(|board| board.is_sound(options)).map(|board| board.cells.len()).max();
    if let Some(largest) = largest {
        // Beside a sound board, a word of about its length is a faulty one, and a much shorter one is an id.
        let near = |board: &Board| {
            board.cells.len().abs_diff(largest) <= 2
                && board.text.chars().filter(|&c| is_numeral(c)).count() * 4 >= largest * 3
        };
        boards.extend(others.into_iter().filter(near));
        boards.retain(|board| {
            board.cells.len() * 3 > largest * 2
                || board.is_open()
                    && board.cells.len() >= 26
                    && board.is_likely()
                    && !board.text.bytes().all(|byte| byte.is_ascii_hexdigit())
                || cells::is_rounded(board.text)
        });
        boards.sort_by_key(|board| board.text.as_ptr());
    }
    boards
}

/// A board whose cells or rows stand apart.
fn spread(body: &str) -> Option<Board<'_>> {
    let all: Vec<&str> = words(body).collect();
    let longest = |alike: &dyn Fn(&str, &str) -> bool| {
        all.chunk_by(|a, b| alike(a, b))
            .max_by_key(|run| run.iter().map(|word| word.len()).sum::<usize>() * usize::from(run.len() > 1))
    };
    let board = |cells: &[&'_ str]| Some(stretch(body, cells.first()?, cells.last()?));
    let is_cell = |word: &str| symbol(word) != Symbol::Other;
    let cells = longest(&|a, b| is_cell(a) && is_cell(b))?;
    let fields = cells::fields(body);
    let fields = &fields[..fields.len() - usize::from(size_of(fields.len()).is_none() && fields.last() == Some(&""))];
    let has_signs = || cells.iter().any(|cell| is_blank(cell));
    if size_of(fields.len()).is_some()
        && fields.contains(&"")
        && !has_signs()
        && fields.iter().all(|field| field.len() <= 4)
    {
        return Some(Board::new(body, fields.to_vec()));
    }
    let groups = longest(&|a, b| characters(a).count() == characters(b).count())?;
    let joined: Vec<&str> = groups.iter().flat_map(|group| characters(group)).collect();
    let is_grouped = groups.len() > 1
        && joined.len() > groups.len()
        && size_of(joined.len()).is_some()
        && groups.len() * 2 > all.len();
    let cells = match all.len() {
        _ if size_of(cells.len()).is_some() && cells.len() * 5 > all.len() * 3 && cells.len() * 4 > all.len() * 3 => {
            cells
        }
        _ if is_grouped && !(size_of(all.len()).is_some() && marks::are_marks(&all, false)) => {
            return Some(Board::new(board(groups)?, joined));
        }
        14.. if size_of(all.len()).is_some() || cells.len() * 4 <= all.len() * 3 => &all[..],
        14.. => cells,
        _ => return None,
    };
    let text = board(cells)?;
    Some(Board { ragged: ragged(text, cells.len()), ..Board::new(text, cells.to_vec()) })
}

/// A long row beside a short one must not pass for two right ones.
fn ragged(text: &str, count: usize) -> Option<Invalid> {
    let size = size_of(count)?;
    let rows = text.split([']', ')', '}', '/']).map(|row| (row, words(row).count())).filter(|&(_, length)| length > 0);
    let (index, (row, length)) = rows.clone().find_position(|&(_, length)| length != size)?;
    let reason = format!("row {} has {length} cells, expected {size}", index + 1);
    (!rows.map(|(_, length)| length).all_equal())
        .then(|| Invalid::at(row.trim_start_matches(cells::is_separator), reason))
}

pub(super) fn is_fixed_width(line: &str) -> bool {
    line.len() == 81 && is_spaced_out(line)
}

/// Whether the line can be a 9x9 whose blanks are spaces, or what is left of one whose ends were trimmed.
pub(super) fn is_spaced_out(line: &str) -> bool {
    line.bytes().all(|byte| matches!(byte, b' ' | b'1'..=b'9')) && line.contains("  ")
}

fn fixed_width(line: &str) -> Option<Board<'_>> {
    is_fixed_width(line).then(|| Board::new(line, characters(line).map(str::trim).collect()))
}

/// The boards of a line; at least one, however faulty.
fn boards<'a>(body: &'a str, options: &ReadOptions) -> Vec<Board<'a>> {
    let mut found = compact(body, options);
    if found.iter().any(|board| board.is_sound(options)) && found.iter().any(Board::is_open) {
        return found;
    }
    if let Some(board) = fixed_width(body) {
        return vec![board];
    }
    if let Some(solution) = found.iter().find(|board| board.is_sound(options)) {
        let before = &body[..cells::offset_in(body, solution.text)];
        let puzzle = spread(before).filter(|board| board.cells.len() * 2 > solution.cells.len() && board.is_open());
        let fragment = || words(before).find(|word| cells::is_fragment(word)).map(Board::of_word);
        found.splice(..0, puzzle.or_else(fragment));
        return found;
    }
    let apart = spread(body).filter(|board| found.is_empty() || size_of(board.cells.len()).is_some());
    let trimmed = body.trim_matches(cells::is_separator);
    let longest = words(body).max_by_key(|word| word.len()).filter(|word| word.len() * 2 > trimmed.len());
    let board = match apart {
        Some(board) => board,
        // The mistyped cell may be a character of several bytes.
        None if trimmed.chars().count() == 81 && words(trimmed).count() <= 2 => Board::of_word(trimmed),
        None if found.len() > 1 => return found,
        None => {
            found.pop().filter(|board| board.text.len() >= 60).or(longest.map(Board::of_word)).unwrap_or_else(|| {
                let cells: Vec<&str> = words(body).flat_map(characters).collect();
                let uneven = || Invalid::at(trimmed, "the cells stand in groups of uneven length");
                Board { ragged: size_of(cells.len()).map(|_| uneven()), ..Board::new(trimmed, cells) }
            })
        }
    };
    halves(board)
}

/// Parts a puzzle from a solution that follows it with nothing between.
fn halves(board: Board<'_>) -> Vec<Board<'_>> {
    let count = board.cells.len();
    if !count.is_multiple_of(2) || size_of(count / 2).is_none_or(|size| size < 9) {
        return vec![board];
    }
    let half = |cells: &[_]| Board::new(stretch(board.text, cells[0], cells[cells.len() - 1]), cells.to_vec());
    let pair: Vec<Board> = board.cells.chunks(count / 2).map(half).collect();
    if pair[1].is_open() { vec![board] } else { pair }
}

/// Whether a line that is no row of a grid holds a puzzle, or was meant to.
pub(in crate::format) fn is_board_line(line: &str, options: &ReadOptions) -> bool {
    let body = cells::split_comment(line).0;
    let (mut count, mut numerals, mut short) = (0, 0, 0);
    for word in words(body) {
        count += word.chars().count();
        numerals += word.chars().filter(|&c| is_numeral(c)).count();
        short += usize::from(symbol(word) != Symbol::Other);
    }
    let sound = || spread(body).is_some_and(|board| board.is_sound(options));
    numerals >= 26 && numerals * 10 >= count * 8
        || short >= 28 && short * 3 >= count
        || !compact(body, options).is_empty()
        || (78..=84).contains(&count) && words(body).count() == 1 && !body.contains("://")
        || (count >= 16 || body.len() >= 35) && (sound() || is_fixed_width(body))
}

/// The line's cells, if it holds one board as a single word; and what stands before them.
pub(super) fn only_board<'a>(line: &'a str, options: &ReadOptions) -> Option<(&'a str, Vec<&'a str>)> {
    let board = compact(cells::split_comment(line).0, options).into_iter().exactly_one().ok()?;
    size_of(board.cells.len()).map(|_| (&line[..cells::offset_in(line, board.text)], board.cells))
}

/// The records of a line: usually one.
pub(in crate::format) fn read_line(line: &str, decoder: &mut Decoder) -> Vec<Found> {
    let (body, comment) = cells::split_comment(line);
    let mut boards = boards(body, &decoder.options);
    let (Some(first), Some(last)) = (boards.first(), boards.last()) else { return Vec::new() };
    let mut details = beside(body, stretch(body, first.text, last.text), comment);
    for text in details.id.iter().chain(details.fields.iter().map(|(_, value)| value)) {
        decoder.suspect(text, "the text beside a puzzle");
    }
    let map = boards.iter().position(|board| boards.len() > 1 && maps::kind(&board.cells).is_some());
    let map = map.map(|index| boards.remove(index));
    let puzzle = boards.remove(boards.iter().position(|board| board.is_open() && !board.is_mask()).unwrap_or(0));
    let board = match map {
        Some(map) => with_map(&puzzle, &map, decoder),
        None => puzzle.puzzle(decoder),
    };
    let mut more = Vec::new();
    for other in boards.iter().filter(|other| !other.is_mask()) {
        let belongs = !other.is_open() && puzzle.is_open()
            || other.extends(&puzzle) && other.cells != puzzle.cells
            || cells::is_rounded(other.text);
        if details.solution.is_none() && more.is_empty() && (belongs || !other.is_open() && other.cells == puzzle.cells)
        {
            details.solution = Some(other.grid(decoder));
        } else if other.is_open() || !puzzle.is_open() {
            more.push(Found::from(other.puzzle(decoder)));
        } else {
            details.fields.push(("note".into(), other.text.into()));
        }
    }
    more.insert(0, Found { board, details });
    more
}

fn with_map(puzzle: &Board, map: &Board, decoder: &mut Decoder) -> Result<Puzzle, Invalid> {
    if maps::kind(&map.cells) != Some(Map::Regions) {
        return Err(Invalid::at(map.text, format!("{} is a map of killer cages without their sums", quoted(map.text))));
    }
    maps::with_rules(puzzle.grid(decoder)?, maps::regions(&map.cells, map.text)?, map.text)
}

/// The id before the boards, and the notes after them.
fn beside(body: &str, boards: &str, comment: &str) -> Details {
    let start = cells::offset_in(body, boards);
    let trim = |text: &str| Some(text.trim_matches(cells::is_separator).to_owned()).filter(|text| !text.is_empty());
    let fields = [("note", trim(&body[start + boards.len()..])), ("comment", trim(comment))];
    let fields = fields.into_iter().filter_map(|(name, value)| Some((name.to_owned(), value?))).collect();
    Details { id: trim(&body[..start]), fields, ..Details::default() }
}

/// The details of a line that the fast path took.
pub(in crate::format) fn plain_details(line: Place) -> Details {
    if line.text.len() == 81 {
        return Details::default();
    }
    let found = read_line(line.text, &mut Decoder::default()).into_iter().next();
    found.map(|found| found.settled(line).details).unwrap_or_default()
}

pub(in crate::format) fn plain_id(line: &str) -> Option<String> {
    plain_details(Place::new(line, 1)).id
}
