//! A killer as a line with its size and its number of cages, then `total;row,column;row,column` for each, from 0.

use super::Puzzles;
use crate::exchange::draft::{Draft, Read, cell_at, quoted};
use crate::puzzle::{Cage, Cell, Constraint};
use itertools::Itertools;

pub(super) fn recognises(head: &str) -> bool {
    let mut lines = head.lines();
    lines.next().and_then(|line| pair(line.split_whitespace())).is_some() && lines.next().and_then(cage).is_some()
}

fn pair<'a>(parts: impl Iterator<Item = &'a str>) -> Option<(usize, usize)> {
    let number = |text: &str| text.trim().parse::<u16>().ok().map(usize::from);
    let (first, second) = parts.collect_tuple()?;
    number(first).zip(number(second))
}

fn cage(line: &str) -> Option<(u32, Vec<(usize, usize)>)> {
    let (total, places) = line.trim().trim_end_matches(';').split_once(';')?;
    Some((total.trim().parse().ok()?, places.split(';').map(|place| pair(place.split(','))).collect::<Option<_>>()?))
}

pub(super) fn read(text: &str, _resume: bool) -> Puzzles<'_> {
    let mut lines = text.lines().filter(|line| !line.trim().is_empty());
    let (size, count) = lines.next().and_then(|line| pair(line.split_whitespace())).ok_or("the size is missing")?;
    let mut draft = Draft::new(size)?;
    if size.isqrt().pow(2) != size {
        return Err(format!(
            "this list of killer cages does not say how the boxes of its {size}x{size} grid lie: state them in JSON"
        ));
    }
    for line in lines {
        let (total, places) = cage(line).ok_or_else(|| format!("{} is not a cage such as 7;0,0;0,1", quoted(line)))?;
        let cells = places.into_iter().map(|(row, column)| cell_at(row + 1, column + 1, size));
        draft.add(Constraint::Cage(Cage::new(total, cells.collect::<Read<Vec<Cell>>>()?)));
    }
    if draft.constraints.len() != count {
        return Err(format!("the list has {} cages, but its first line says {count}", draft.constraints.len()));
    }
    Ok(vec![(text, draft.finish())])
}
