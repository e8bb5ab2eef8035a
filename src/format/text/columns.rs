//! Grids whose blanks are spaces, so that only its column says where a digit belongs.

use super::{
    block::Block,
    entry::{Entry, Kind},
};
use crate::format::cells::{characters, is_bar, is_space, words};
use crate::puzzle::{MAX_SIZE, MIN_SIZE};
use itertools::Itertools;
use std::ops::Range;

/// The grid at the start of the run, if its digits line up in as many columns as it has rows.
pub(super) fn find(run: &[Entry]) -> Option<Block> {
    let is_break = |entry: &Entry| matches!(entry.kind, Kind::Comment | Kind::Empty);
    let headings = run.iter().take(2).take_while(|entry| entry.header().is_some()).count();
    let ends = run.iter().positions(is_break).take(5).chain([run.len()]);
    let mut tries = ends.cartesian_product(0..=headings).cartesian_product([false, true]);
    tries.find_map(|((end, start), with_hollow)| {
        let is_row = |entry: &Entry| {
            let hollow = !is_break(entry)
                && entry.body().chars().all(|c| is_space(c) || matches!(c, '|' | '!' | '│' | '║' | '┃'));
            entry.kind == Kind::Row || with_hollow && hollow
        };
        let rows: Vec<usize> = (start..end).filter(|&index| is_row(&run[index])).collect();
        aligned(run, &rows)
    })
}

fn aligned(run: &[Entry], rows: &[usize]) -> Option<Block> {
    let size = rows.len();
    let bodies = || rows.iter().map(|&row| run[row].body());
    let is_filled =
        |word: &str| word.bytes().all(|byte| byte.is_ascii_alphanumeric()) && (size > 9 || !word.contains('0'));
    if !(MIN_SIZE..=MAX_SIZE).contains(&size)
        || !bodies().all(|body| !body.contains(['\t', ',', ';']) && words(body).all(is_filled))
    {
        return None;
    }
    let lines: Vec<Vec<&str>> = bodies().map(|body| characters(body).collect()).collect();
    let slots = slots(&lines, size)?;
    // Editors strip the spaces at the end of every row or of none.
    let padded = bodies().filter(|body| body.ends_with(' ')).count() > 1;
    if padded && lines.iter().any(|line| line.len() < slots[size - 1].end) {
        return None;
    }
    let cut = rows.iter().zip(&lines).map(|(&row, line)| {
        let body = run[row].body();
        let offset = |column: usize| line[..column.min(line.len())].iter().map(|cell| cell.len()).sum::<usize>();
        (&run[row].line, slots.iter().map(|slot| body[offset(slot.start)..offset(slot.end)].trim()).collect())
    });
    let block = Block::new(size, rows[0]..rows[size - 1] + 1, cut);
    // A full grid with a short row must not pass for one with a blank.
    let gapped = block.rows().filter(|row| row.clone().tuple_windows().any(|(a, b)| a.is_empty() && !b.is_empty()));
    (gapped.count() * 3 > size).then_some(block)
}

/// The columns of text that each column of cells takes.
fn slots(lines: &[Vec<&str>], size: usize) -> Option<Vec<Range<usize>>> {
    let bars = |line: &Vec<&str>| line.iter().positions(|cell| cell.starts_with(is_bar)).collect::<Vec<_>>();
    let bars = lines.iter().map(bars).all_equal_value().ok()?;
    let width = lines.iter().map(Vec::len).max()?;
    let is_used = |column: &usize| {
        lines.iter().any(|line| line.get(*column).is_some_and(|cell| cell.starts_with(char::is_alphanumeric)))
    };
    let used: Vec<usize> = (0..width).filter(is_used).collect();
    let runs: Vec<Range<usize>> = used.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()).collect();
    if runs.len() == size {
        return Some(runs);
    }
    let single = |column: usize| column..column + 1;
    if used.len() == size {
        return Some(used.into_iter().map(single).collect());
    }
    // Some column of cells is empty: take its place from the other boxes, or from an even pitch.
    let edges = [0].into_iter().chain(bars.iter().map(|bar| bar + 1)).zip(bars.iter().copied().chain([width]));
    let is_box = |part: &Range<usize>| {
        part.start > 0 && part.end < width && !part.is_empty() || used.iter().any(|column| part.contains(column))
    };
    let boxes: Vec<Range<usize>> = edges.map(|(start, end)| start..end).filter(is_box).collect();
    let each = size.checked_div(boxes.len()).filter(|each| each * boxes.len() == size && used.len() * 4 >= size * 3)?;
    let within = |part: &Range<usize>| {
        used.iter().filter(|column| part.contains(column)).map(|column| column - part.start).collect::<Vec<_>>()
    };
    let seen: Vec<usize> = boxes.iter().flat_map(within).sorted().dedup().collect();
    let offsets: Vec<usize> = match boxes[0].len() {
        _ if seen.len() == each => seen.clone(),
        length if length == each => (0..each).collect(),
        length if length + 1 == 2 * each => (0..length).step_by(2).collect(),
        length if length == 2 * each + 1 => (1..length).step_by(2).collect(),
        _ => return None,
    };
    let columns = boxes.iter().flat_map(|part| offsets.iter().map(|offset| single(part.start + offset)));
    seen.iter().all(|offset| offsets.contains(offset)).then(|| columns.collect())
}
