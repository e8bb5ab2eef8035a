//! From cells to a puzzle: the symbols, the box shape and the user's overrides, settled once for a file.

use super::{
    alphabet::Alphabet,
    cells::{self, Symbol, is_blank, size_of, symbol},
    error::{Invalid, Setting, quoted},
    maps, marks,
    notes::Notes,
    options::{Layout, ReadOptions},
};
use crate::{
    check::clashes,
    puzzle::{Cell, Constraint, Digits, Grid, MAX_SIZE, NamedRule, Puzzle, Rules},
};
use itertools::Itertools;

const UNSAVED_FORMULA: &str = "this is a formula without its value; open the workbook in a spreadsheet and save it";

#[derive(Default)]
pub(super) struct Decoder {
    pub options: ReadOptions,
    pub notes: Notes,
    /// The box shape that the file's own header states.
    pub stated_boxes: Option<(usize, usize)>,
    /// The size of the last puzzle, which a faulty one was most likely meant to have.
    pub last_size: Option<usize>,
    /// Whether the last record had both a puzzle and its solution.
    pub has_pairs: bool,
    /// The (normal) key under which the first of a list of objects had its puzzle.
    pub puzzle_key: Option<String>,
    /// For each size up to 9, how many boards the head of the file has that are written as one word.
    words_of_size: [usize; 10],
    alphabets: [Option<Alphabet>; MAX_SIZE + 1],
}

impl Decoder {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, ..Self::default() }
    }

    /// A decoder for trying a reading without leaving a trace.
    pub fn scratch(options: &ReadOptions) -> Self {
        Self::new(options.symbols.iter().fold(ReadOptions::new(), ReadOptions::symbols))
    }

    pub fn begin_document(&mut self) {
        *self = Self { notes: std::mem::take(&mut self.notes), ..Self::new(self.options.clone()) };
    }

    /// Lets all the large puzzles in the head of a file vote on its symbols, so that a typo in the first does not.
    pub fn survey(&mut self, head: &str) {
        let long = head.as_bytes().split(|&byte| !(byte.is_ascii_alphanumeric() || b"._-*?".contains(&byte)));
        for size in long.clone().filter_map(|word| size_of(word.len())).filter(|&size| size <= 9) {
            self.words_of_size[size] += 1;
        }
        let votes = long.filter(|word| word.len() >= 100).filter_map(|word| {
            let size = size_of(word.len())?;
            Some((size, Alphabet::proven_by(cells::characters(str::from_utf8(word).ok()?), size)?))
        });
        for (_, (size, alphabet)) in votes.sorted().dedup_with_count().sorted_by_key(|&(count, _)| count) {
            self.alphabets[size] = Some(alphabet);
        }
    }

    /// Whether a 9x9 of digits needs nothing from the decoder, so that the fast path may take it.
    pub fn is_plain(&self) -> bool {
        let options = &self.options;
        let overruled = options.symbols.is_some() || options.box_shape.is_some_and(|shape| shape != (3, 3));
        let usual = self.alphabets[9].is_none_or(|alphabet| alphabet == Alphabet::FromOne);
        !overruled && usual && !options.resume && options.rules.is_empty()
    }

    /// The puzzle in these cells, which are givens or pencil marks. `whole` is the text that they come from.
    pub fn puzzle(&mut self, cells: &[&str], whole: &str) -> Result<Puzzle, Invalid> {
        let forced = self.options.layout == Some(Layout::Marks);
        if self.options.symbols.is_none() && marks::are_marks(cells, forced) {
            let marked = marks::read(cells, whole, self.options.resume)?;
            let classic = self.classic(marked.givens, whole)?;
            let is_set_aside = marked.is_game && !self.saved_game();
            return if is_set_aside { Ok(classic) } else { self.restrict(classic, marked.allowed, whole) };
        }
        let givens = self.grid(cells, whole)?;
        if cells.len() == whole.len() && self.is_cut_nine(&givens) {
            let reason = format!("{} cells, expected 81 for a 9x9 grid", cells.len());
            let hint = format!("it seems cut short: as a {0}x{0} grid its givens clash", givens.size());
            return Err(Invalid::at(whole, reason).hinting(hint));
        }
        self.classic(givens, whole)
    }

    /// Adds pencil marks, unless they rule out no more than the givens do: a classic puzzle has the faster engine.
    pub fn restrict(&mut self, classic: Puzzle, allowed: Vec<Digits>, whole: &str) -> Result<Puzzle, Invalid> {
        if marks::candidates(&classic).iter().zip(&allowed).all(|(&open, &allowed)| (open - allowed).is_empty()) {
            return Ok(classic);
        }
        self.notes.remark("marks", || "pencil marks restrict the cells".into());
        let rules = classic
            .rules()
            .clone()
            .with_constraints([Constraint::Marks { digits: allowed }])
            .map_err(|error| Invalid::at(whole, error))?;
        maps::with_rules(classic.givens().clone(), rules, whole)
    }

    /// Whether a small grid among 9x9s clashes in every shape of its own, but not as the start or the end of a 9x9.
    fn is_cut_nine(&self, givens: &Grid) -> bool {
        let size = givens.size();
        let is_among_nines = self.words_of_size[9] > 0 || self.last_size == Some(9);
        is_among_nines
            && self.options.box_shape.is_none()
            && fits_a_nine(givens)
            && !(2..size).any(|rows| holds(givens.cells(), rows, size / rows))
    }

    /// Whether a small line follows a 9x9, has no like in the file's head, and would fit the start or the end of one.
    pub fn may_be_cut_nine(&self, puzzle: &Puzzle) -> bool {
        let is_stated = self.options.box_shape.is_some() || self.states_boxes(puzzle.size());
        self.last_size == Some(9)
            && !is_stated
            && fits_a_nine(puzzle.givens())
            && self.words_of_size[puzzle.size()] <= 1
    }

    /// Whether a header has given the boxes for grids of that size.
    pub fn states_boxes(&self, size: usize) -> bool {
        self.stated_boxes.is_some_and(|(rows, columns)| rows * columns == size)
    }

    pub fn grid(&mut self, cells: &[&str], whole: &str) -> Result<Grid, Invalid> {
        let Some(size) = size_of(cells.len()) else { return Err(self.miscount(cells, whole)) };
        let proven = Alphabet::proven_by(cells.iter().copied(), size);
        let alphabet = self.alphabets[size].or(proven).unwrap_or_default();
        let is_spare = |cell: &str| symbol(cell) == Symbol::Spare;
        let has_usual_blank = cells.iter().any(|cell| !is_spare(cell) && self.digit(cell, alphabet, size) == Some(0));
        let digit = |(index, cell): (usize, &&str)| {
            let digit = self.digit(cell, alphabet, size).filter(|_| !(has_usual_blank && is_spare(cell)));
            digit.ok_or_else(|| self.bad_symbol(cells, index, alphabet, whole))
        };
        let digits: Vec<u8> = cells.iter().enumerate().map(digit).collect::<Result<_, _>>()?;
        if self.options.symbols.is_none() {
            self.hold_to(alphabet, proven, cells, whole)?;
        }
        if cells.iter().any(|cell| symbol(cell) == Symbol::Placed) {
            self.saved_game();
        }
        Grid::from_cells(&digits).map_err(|error| Invalid::at(whole, error))
    }

    fn digit(&self, cell: &str, alphabet: Alphabet, size: usize) -> Option<u8> {
        let cell = if self.options.resume && symbol(cell) == Symbol::Placed { &cell[1..] } else { cell };
        let Some(symbols) = &self.options.symbols else { return alphabet.digit(symbol(cell), size) };
        let find = |same: fn(&str, &str) -> bool| cells::characters(symbols).position(|known| same(known, cell));
        match find(|a, b| a == b).or_else(|| find(str::eq_ignore_ascii_case)) {
            Some(index) => (index < size).then_some(index as u8 + 1),
            None => is_blank(cell).then_some(0),
        }
    }

    /// Fixes the alphabet for the rest of the file, and says which it is.
    fn hold_to(
        &mut self,
        alphabet: Alphabet,
        proven: Option<Alphabet>,
        cells: &[&str],
        whole: &str,
    ) -> Result<(), Invalid> {
        let size = cells.len().isqrt();
        let zero = cells.iter().find(|cell| symbol(cell) == Symbol::Number(0));
        let mixed = zero.is_some() && cells.iter().any(|cell| symbol(cell) == Symbol::Blank);
        let many_zeros = || cells.iter().filter(|cell| symbol(cell) == Symbol::Number(0)).count() > size;
        let contradicts = match (alphabet, proven) {
            (Alphabet::FromOne, Some(Alphabet::FromZero)) => mixed,
            (Alphabet::FromZero, _) => !mixed && many_zeros(),
            _ => false,
        };
        let may_be_value = mixed && alphabet == Alphabet::FromOne && self.alphabets[size].or(proven).is_none();
        if contradicts || may_be_value && self.last_size.is_none() {
            let reason = match contradicts {
                true => "0 is a value in some puzzles of this file and a blank in others",
                false => "0 stands beside another sign for a blank, and may be a value",
            };
            return Err(Invalid::at(zero.unwrap_or(&whole), reason).advising("list the values", Setting::Symbols));
        }
        self.alphabets[size] = self.alphabets[size].or(proven);
        let describe = || alphabet.describe(size, cells.iter().any(|cell| cell.len() > 1));
        if size > 9 && !cells.iter().all(|cell| cells::suits(cell, 9)) || alphabet != Alphabet::FromOne {
            let zero = if alphabet == Alphabet::FromZero { "a value" } else { "a blank" };
            let topic = ["from one", "from zero", "letters"][alphabet as usize];
            self.notes.remark(topic, || format!("{size}x{size} symbols are {}, and 0 is {zero}", describe()));
        }
        Ok(())
    }

    fn bad_symbol(&self, cells: &[&str], index: usize, alphabet: Alphabet, whole: &str) -> Invalid {
        let (cell, size) = (cells[index], cells.len().isqrt());
        // A 9x9 that was cut short at 16, 25, 36, 49 or 64 cells is no smaller grid.
        let one_word = cells.len() == whole.len();
        if one_word
            && size != 9
            && self.last_size.map_or(size > 4, |last| last == 9)
            && cells.contains(&"9")
            && cells.iter().all(|cell| cells::suits(cell, 9))
        {
            return self.miscount(cells, whole);
        }
        let symbols = self.options.symbols.clone();
        let expected = symbols
            .unwrap_or_else(|| alphabet.describe(size, cells.iter().any(|cell| cell.len() == 2 && cell.is_ascii())));
        let place = Cell::at(index, size);
        let invalid = Invalid::at(cell, format!("{place} holds {}, expected {expected} or a blank", quoted(cell)));
        let strangers = cells.iter().filter(|cell| self.digit(cell, alphabet, size).is_none());
        match (cell, cell.chars().next()) {
            _ if strangers.clone().count() > size && strangers.clone().all_equal() => {
                invalid.hinting("if this sign marks a blank, replace it by a dot")
            }
            _ if strangers.count() > size => {
                invalid.advising("if the puzzle has symbols of its own, list them", Setting::Symbols)
            }
            (_, Some('=')) => invalid.hinting(UNSAVED_FORMULA),
            ("O" | "o", _) => invalid.hinting("the letter O may have been typed for a zero"),
            ("l" | "I" | "i", _) => invalid.hinting("this letter may have been typed for the digit 1"),
            _ => invalid,
        }
    }

    /// The fault of a board that has too few or too many cells.
    pub fn miscount(&self, cells: &[&str], whole: &str) -> Invalid {
        if cells::is_rounded(whole) {
            return Invalid::at(whole, format!("{} is a rounded number, expected a row of cells", quoted(whole)))
                .hinting("a spreadsheet has turned the digits into a number and lost them; store the column as text");
        }
        let count = cells.len();
        let boxed = self.options.box_shape.map(|(rows, columns)| rows * columns);
        let nearest = [4, 6, 9, 12, 16, 25]
            .into_iter()
            .filter(|&size| size * size != count && (size >= 9 || cells.iter().all(|cell| cells::suits(cell, size))));
        let nearest = nearest.min_by_key(|size| (size * size).abs_diff(count) * if *size == 9 { 1 } else { 8 });
        let like_last = self.last_size.filter(|size| count < 2 * size * size && size * size != count);
        let size = boxed.or(like_last).or(nearest).unwrap_or(9);
        let expected = size * size;
        let culprit = cells.get(expected).copied().unwrap_or(whole);
        let plural = if count == 1 { "" } else { "s" };
        let invalid =
            Invalid::at(culprit, format!("{count} cell{plural}, expected {expected} for a {size}x{size} grid"));
        let digits_only = whole.bytes().all(|byte| byte.is_ascii_digit());
        if count < expected && digits_only && whole.contains('0') && !whole.starts_with('0') {
            invalid.hinting("a cell is missing, or a spreadsheet has dropped the leading zeros")
        } else if whole.starts_with('=') {
            invalid.hinting(UNSAVED_FORMULA)
        } else if count > expected && whole.starts_with('X') && !whole[1..].contains('X') {
            let advice = "a leading X marks a diagonal puzzle in some programs: keep only the cells, and add the rule";
            invalid.advising(advice, Setting::Rule(NamedRule::Diagonals))
        } else if count + 1 == expected {
            invalid.hinting("a cell is missing; runs of blanks are easy to miscount")
        } else if count == expected + 1 {
            invalid.hinting("there is one cell too many; runs of blanks are easy to miscount")
        } else {
            invalid
        }
    }

    /// Rows, columns and boxes, in the shape that the user, the file or custom gives.
    pub fn rules(&self, size: usize, whole: &str) -> Result<Rules, Invalid> {
        let stated = self.stated_boxes.filter(|(rows, columns)| rows * columns == size);
        let rules = match self.options.box_shape.or(stated) {
            Some((rows, columns)) if rows * columns != size => {
                let reason = format!("the grid is {size}x{size}, which boxes of {rows}x{columns} do not fit");
                return Err(
                    Invalid::at(whole, reason).advising("state boxes that fit, or none,", Setting::BoxShape(None))
                );
            }
            Some((rows, columns)) => Rules::boxes(rows, columns),
            None => Rules::classic(size),
        };
        rules.map_err(|error| Invalid::at(whole, error))
    }

    pub fn classic(&self, givens: Grid, whole: &str) -> Result<Puzzle, Invalid> {
        let rules = self.rules(givens.size(), whole)?;
        maps::with_rules(givens, rules, whole)
    }

    /// Notes that the file is a game in progress, and tells whether the player's digits and marks count.
    pub fn saved_game(&mut self) -> bool {
        let reading = match self.options.resume {
            true => "it is read as it stands, with the player's digits and marks",
            false => "its givens are the puzzle, and the player's digits and marks are set aside",
        };
        self.notes.remark("saved game", || format!("a game in progress: {reading}"));
        self.options.resume
    }

    /// Remarks on what a puzzle shows of its file.
    pub fn review(&mut self, puzzle: &Puzzle, line: u64) {
        let Some(size) = puzzle.geometry().plain_size() else { return };
        if let Some(last) = self.last_size.replace(size).filter(|&last| last != size) {
            self.notes
                .remark("sizes", || format!("sizes are mixed: {size}x{size} on line {line} follows {last}x{last}"));
        }
        if let Some((rows, columns)) = self.stated_boxes.filter(|&shape| puzzle.rules().box_shape() == Some(shape)) {
            self.notes.remark("header", || format!("boxes have {rows} rows and {columns} columns, as the header says"));
        }
    }
}

/// Whether the cells have no clash in boxes of that shape.
fn holds(cells: &[u8], rows: usize, columns: usize) -> bool {
    let puzzle = Grid::from_cells(cells).and_then(|grid| Puzzle::with_rules(grid, Rules::boxes(rows, columns)?));
    puzzle.is_ok_and(|puzzle| clashes(&puzzle).is_empty())
}

/// Whether the cells of a smaller grid could be the start or the end of a 9x9.
pub(super) fn fits_a_nine(givens: &Grid) -> bool {
    let cells = givens.cells();
    let Some(lost) = [0; 81].get(cells.len()..).filter(|lost| !lost.is_empty()) else { return false };
    [[cells, lost], [lost, cells]].iter().any(|parts| holds(&parts.concat(), 3, 3))
}
