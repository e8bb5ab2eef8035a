//! Game IDs of Solo, from Simon Tatham's puzzle collection: `params:givens,regions,cage borders,totals`.

use super::draft::{Draft, Import, Read, cage, groups, quoted, words};
use crate::puzzle::{Cell, Constraint, MAX_SIZE, MIN_SIZE, Rules};
use itertools::Itertools;

struct Params {
    box_rows: usize,
    box_columns: usize,
    is_jigsaw: bool,
    has_diagonals: bool,
    is_killer: bool,
}

/// `2x3` or `9j`, then `x` and `k`. A seed's parameters go on with the symmetry and the difficulty.
fn params(text: &str) -> Option<Params> {
    fn number(text: &str) -> Option<(usize, &str)> {
        let rest = text.trim_start_matches(|character: char| character.is_ascii_digit());
        Some((text[..text.len() - rest.len()].parse().ok()?, rest))
    }
    let (box_rows, rest) = number(text)?;
    let (box_columns, flags) = match rest.strip_prefix('x').and_then(number) {
        Some(columns_and_flags) => columns_and_flags,
        None if rest.starts_with('j') => (1, rest),
        None => return None,
    };
    let generation = flags.trim_start_matches(['j', 'x', 'k']);
    let flags = &flags[..flags.len() - generation.len()];
    let is_known = (MIN_SIZE..=MAX_SIZE).contains(&box_rows.checked_mul(box_columns)?)
        && generation.chars().all(|character| "rma248dtbieu".contains(character));
    let [is_jigsaw, has_diagonals, is_killer] = ['j', 'x', 'k'].map(|flag| flags.contains(flag));
    is_known.then_some(Params { box_rows, box_columns, is_jigsaw, has_diagonals, is_killer })
}

pub(super) fn recognises(text: &str) -> bool {
    let Some((head, rest)) = text.split_once([':', '#']).filter(|(head, _)| params(head).is_some()) else {
        return false;
    };
    if text[head.len()..].starts_with('#') {
        return !rest.is_empty() && rest.len() < 30 && rest.bytes().all(|byte| byte.is_ascii_digit());
    }
    // A line of digits and blanks after a size is a puzzle with a label.
    let givens = rest.split(',').next().unwrap_or(rest);
    let has_skips = givens.contains(|character: char| character.is_ascii_lowercase() && character != 'x');
    let is_full = givens.split('_').count() > MIN_SIZE && !givens.contains("__");
    let is_plain = |byte: u8| byte.is_ascii_digit() || byte.is_ascii_lowercase() || b"_,".contains(&byte);
    (has_skips || is_full || rest.contains(',')) && rest.bytes().all(is_plain)
}

pub(super) fn read(text: &str) -> Read<Import> {
    let Some((head, description)) = text.split_once(':') else {
        return Err("a random seed needs Solo's own generator: export the game ID, which has a colon, instead".into());
    };
    draft(head, description)?.finish()
}

pub(super) fn draft(head: &str, description: &str) -> Read<Draft> {
    let params = params(head).ok_or_else(|| format!("{} is not a size of Solo's", quoted(head)))?;
    let size = params.box_rows * params.box_columns;
    let mut draft = Draft::new(size)?;
    let mut parts = description.split(',');
    let mut part = |name: &str| parts.next().ok_or_else(|| format!("the game ID ends before its {name}"));

    for (cell, digit) in numbers(part("givens")?, size).map_err(|why| format!("the givens {why}"))? {
        draft.give(cell, digit)?;
    }
    if params.is_jigsaw {
        let regions = areas(part("regions")?, size).map_err(|why| format!("the regions {why}"))?;
        draft.set_regions(&Vec::from_iter(regions.into_iter().map(Some)))?;
    } else {
        draft.shape = Rules::boxes(params.box_rows, params.box_columns).map_err(words)?;
    }
    if params.has_diagonals {
        draft.constraints.extend([Constraint::MainDiagonal {}, Constraint::AntiDiagonal {}]);
    }
    if params.is_killer {
        let cages = areas(part("cages")?, size).map_err(|why| format!("the cages {why}"))?;
        let totals = numbers(part("totals")?, size).map_err(|why| format!("the totals {why}"))?;
        for (_, cells) in groups(cages.into_iter().map(Some), size) {
            let Ok(&(_, total)) = totals.iter().filter(|(cell, _)| cells.contains(cell)).exactly_one() else {
                return Err(format!("the cage at {} must have exactly one total", cells[0]));
            };
            draft.add(cage(total, cells));
        }
    }
    match parts.next() {
        Some(extra) => Err(format!("the game ID goes on with {}, which its parameters do not call for", quoted(extra))),
        None => Ok(draft),
    }
}

/// A grid in which `a` to `z` skip 1 to 26 cells, and `_` stands between numbers.
fn numbers(text: &str, size: usize) -> Read<Vec<(Cell, u32)>> {
    let (mut found, mut index) = (Vec::new(), 0);
    for run in text.as_bytes().chunk_by(|a, b| a.is_ascii_digit() && b.is_ascii_digit()) {
        match run[0] {
            b'_' => {}
            skip @ b'a'..=b'z' => index += usize::from(skip - b'a') + 1,
            _ => {
                let run = String::from_utf8_lossy(run);
                let number = run.parse().map_err(|_| format!("hold {}, expected a number", quoted(&run)))?;
                found.push((index, number));
                index += 1;
            }
        }
    }
    if index != size * size {
        return Err(format!("cover {index} cells, but the grid has {}", size * size));
    }
    Ok(found.into_iter().map(|(index, number)| (Cell::at(index, size), number)).collect())
}

/// A label for each cell, from the walls between cells: those within rows by row, then those within columns by column.
fn areas(text: &str, size: usize) -> Read<Vec<usize>> {
    let lines = || (0..size).cartesian_product(0..size - 1);
    let within_rows = lines().map(|(row, column)| (row * size + column, row * size + column + 1));
    let within_columns = lines().map(|(column, row)| (row * size + column, (row + 1) * size + column));
    let edges = Vec::from_iter(within_rows.chain(within_columns));

    // Solo writes `z` for 25 open edges and reads it as 26. The number of edges shows which is meant.
    let (written, read) = (walls(text, 25)?, walls(text, 26)?);
    let Some(walls) = [&written, &read].into_iter().find(|walls| walls.len() == edges.len() + 1) else {
        return Err(format!("describe {} edges, but the grid has {}", written.len().saturating_sub(1), edges.len()));
    };
    let mut labels = Vec::from_iter(1..=size * size);
    for (&(first, second), _) in edges.iter().zip(walls).filter(|(_, is_wall)| !**is_wall) {
        let (kept, merged) = (labels[first].min(labels[second]), labels[first].max(labels[second]));
        labels.iter_mut().filter(|label| **label == merged).for_each(|label| *label = kept);
    }
    Ok(labels)
}

/// `_` is a wall, `a` to `y` are 1 to 25 open edges and a wall, and `z` is a run of open edges alone.
fn walls(text: &str, long_run: usize) -> Read<Vec<bool>> {
    let mut walls = Vec::new();
    for symbol in text.chars() {
        let open = match symbol {
            '_' => 0,
            'a'..='y' => usize::from(symbol as u8 - b'a') + 1,
            'z' => long_run,
            _ => return Err(format!("hold {symbol:?}, expected a letter or '_'")),
        };
        walls.extend(std::iter::repeat_n(false, open).chain((symbol != 'z').then_some(true)));
    }
    Ok(walls)
}
