//! The save files of Simon Tatham's puzzle collection. Each line is `KEY:length:value`.

use super::Puzzles;
use crate::exchange::draft::{Draft, Import, Read, cell_at, quoted};
use crate::exchange::solo;
use crate::puzzle::Cell;
use itertools::Itertools;

const START: &str = "SAVEFILE:";
/// The keys that each add a state to the game.
const STEPS: [&str; 3] = ["MOVE", "SOLVE", "RESTART"];

pub(super) fn recognises(head: &str) -> bool {
    head.starts_with(START)
}

/// Files may have been joined end to end.
pub(super) fn read(text: &str, resume: bool) -> Puzzles<'_> {
    let bounds = text.match_indices(START).map(|(at, _)| at).chain([text.len()]);
    let games = bounds.tuple_windows().map(|(start, end)| &text[start..end]);
    Ok(games.map(|game| (game, read_game(game, resume))).collect())
}

fn read_game(text: &str, resume: bool) -> Read<Import> {
    let entries = text.lines().filter(|line| !line.trim().is_empty()).map(entry).collect::<Read<Vec<_>>>()?;
    let value = |key: &str| {
        let entry = entries.iter().find(|(known, _)| *known == key);
        entry.map(|&(_, value)| value).ok_or_else(|| format!("the save file has no {key} line"))
    };
    let game = value("GAME")?;
    if game != "Solo" {
        return Err(format!("this is a saved game of {}: of that collection only Solo is Sudoku", quoted(game)));
    }
    // PARAMS are those of the next game.
    let mut draft = solo::draft(value("CPARAMS")?, value("DESC")?)?;
    if resume {
        let steps = Vec::from_iter(entries.iter().copied().filter(|(key, _)| STEPS.contains(key)));
        // The steps beyond the position were undone.
        let done = value("STATEPOS")?.parse::<usize>().ok().and_then(|position| steps.get(..position.checked_sub(1)?));
        play(done.ok_or("STATEPOS is not one of the game's states")?, &mut draft)?;
    }
    draft.finish()
}

fn entry(line: &str) -> Read<(&str, &str)> {
    match line.trim_end().splitn(3, ':').collect_tuple() {
        Some((key, length, value)) if length.parse() == Ok(value.len()) => Ok((key.trim(), value)),
        _ => Err(format!("the save file's line {} is not a key, a length and a value of that length", quoted(line))),
    }
}

/// `Rx,y,n` writes a digit or with 0 erases it, and `S` fills the grid. `P` and `M` change pencil marks.
fn play(steps: &[(&str, &str)], draft: &mut Draft) -> Read<()> {
    let size = draft.size;
    let mut digits = vec![0; size * size];
    for &(key, step) in steps {
        let numbers = || step[1..].split(',').map(|number| number.parse().ok()).collect::<Option<Vec<u32>>>();
        let unknown = || format!("{} is not a move of Solo's", quoted(step));
        match step.chars().next() {
            _ if key == "RESTART" => digits.fill(0),
            Some('P' | 'M') => {}
            Some('S') => digits = numbers().filter(|all| all.len() == size * size).ok_or_else(unknown)?,
            Some('R') => {
                let Some(&[column, row, digit]) = numbers().as_deref() else { return Err(unknown()) };
                digits[cell_at(row as usize + 1, column as usize + 1, size)?.index(size)] = digit;
            }
            _ => return Err(unknown()),
        }
    }
    let mut entered = digits.into_iter().enumerate().filter(|&(_, digit)| digit != 0);
    entered.try_for_each(|(index, digit)| draft.give(Cell::at(index, size), digit))
}
