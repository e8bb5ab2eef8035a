//! Finds the grids of a known size among whatever else a program prints.
//!
//! The reader of puzzle files must account for every piece of its input. This must pass over chatter instead, and
//! take a grid however wrong it is.

/// Cells in row order, with 0 for a blank. A digit may be too large for the board.
pub(super) type Cells = Vec<u8>;

/// The grids in the text, in order.
pub(super) fn find(text: &str, size: usize) -> Vec<Cells> {
    let area = size * size;
    let (mut grids, mut rows) = (Vec::new(), Vec::new());
    // Cells that no word has come between, across lines: an array printed with one number a line, or wrapped.
    let (mut stretch, mut stretches) = (Cells::new(), Vec::new());
    for line in text.lines() {
        let runs = runs(line, size);
        let row = runs.iter().find_map(|run| as_row(run, size, rows.len()));
        if row.is_none() && line.contains(char::is_alphanumeric) {
            end_block(&mut rows, size, &mut grids);
        }
        rows.extend(row);
        for (at, run) in runs.iter().enumerate() {
            if run.len() % area == 0 {
                grids.extend(run.chunks(area).map(<[u8]>::to_vec));
            }
            if at > 0 {
                stretches.push(std::mem::take(&mut stretch));
            }
            stretch.extend(run);
        }
    }
    end_block(&mut rows, size, &mut grids);
    if grids.is_empty() {
        grids.extend(stretches.into_iter().chain([stretch]).filter(|stretch| stretch.len() == area));
    }
    grids
}

/// The cells of a line, split wherever a word stands between them. A whole board in one token is a run by itself.
fn runs(line: &str, size: usize) -> Vec<Cells> {
    let (mut runs, mut run) = (Vec::new(), Cells::new());
    let tokens = line.split(|symbol: char| !symbol.is_alphanumeric() && !matches!(symbol, '.' | '_'));
    for token in tokens.filter(|token| !token.is_empty()) {
        match cells(token, size) {
            Some(cells) if cells.len() == size * size => runs.extend([std::mem::take(&mut run), cells]),
            Some(cells) => run.extend(cells),
            None => runs.push(std::mem::take(&mut run)),
        }
    }
    runs.push(run);
    runs
}

fn cells(token: &str, size: usize) -> Option<Cells> {
    // A full stop after a board, or after a number of floating point, is no blank.
    let is_dotted = token.len() == size * size + 1 || token.len() == 2 && !token.starts_with('.');
    let token = token.strip_suffix('.').filter(|_| is_dotted).unwrap_or(token);
    if matches!(token, "null" | "None") {
        return Some(vec![0]);
    }
    if size > 9
        && token.len() == 2
        && let Ok(number) = token.parse()
    {
        return Some(vec![number]);
    }
    let may_have_letters = size > 9 && (token.len() == 1 || token.len() >= size || !token.contains(char::is_lowercase));
    let cell = |symbol: char| match symbol {
        '.' | '_' => Some(0),
        _ => symbol.to_digit(if may_have_letters { size as u32 + 1 } else { 10 }).map(|digit| digit as u8),
    };
    token.chars().map(cell).collect()
}

/// A row, without the number that may label it. `above` rows come before it, perhaps with a heading among them.
fn as_row(run: &[u8], size: usize, above: usize) -> Option<Cells> {
    let is_labelled = run.len() == size + 1 && usize::from(run[0]).abs_diff(above) <= 1;
    (run.len() == size || is_labelled).then(|| run[run.len() - size..].to_vec())
}

/// Turns rows that follow each other into grids. One row too many is a heading that numbers the columns.
fn end_block(rows: &mut Vec<Cells>, size: usize, grids: &mut Vec<Cells>) {
    let counts_up = |row: &Cells| row.is_sorted_by(|left, right| left + 1 == *right);
    let heading = usize::from(rows.len() % size == 1 && counts_up(&rows[0]));
    if (rows.len() - heading).is_multiple_of(size) {
        grids.extend(rows[heading..].chunks(size).map(<[Cells]>::concat));
    }
    rows.clear();
}
