//! LibreSudoku's backups: JSON with `boards`, and with `savedGames` that have the same `uid`.

use super::Puzzles;
use crate::exchange::draft::{Draft, Import, Read, cage, cell_at, quoted};
use crate::exchange::object::{Object, list, number};
use crate::puzzle::{Cell, Grid};
use serde::Deserialize;
use serde_json::{Value, value::RawValue};
use std::collections::HashMap;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Backup<'a> {
    #[serde(borrow)]
    boards: Vec<&'a RawValue>,
    #[serde(default)]
    saved_games: Vec<Value>,
}

pub(super) fn recognises(head: &str) -> bool {
    let has = |key: &str| head.contains(&format!("\"{key}\""));
    head.starts_with('{')
        && has("boards")
        && (has("backupSchemeVersion") || has("appVersionCode") && has("initialBoard"))
}

pub(super) fn read(text: &str, resume: bool) -> Puzzles<'_> {
    let backup: Backup<'_> = serde_json::from_str(text).map_err(|why| format!("the backup is broken: {why}"))?;
    if backup.boards.is_empty() {
        return Err("this LibreSudoku backup holds no boards".into());
    }
    let games = backup.saved_games.iter().filter(|_| resume);
    let games = HashMap::from_iter(games.filter_map(|game| Some((game["uid"].as_u64()?, game))));
    Ok(backup.boards.iter().map(|board| (board.get(), read_board(board.get(), &games))).collect())
}

fn read_board(json: &str, games: &HashMap<u64, &Value>) -> Read<Import> {
    let stated: Value = serde_json::from_str(json).map_err(|why| format!("the board is broken: {why}"))?;
    let board = Object::of(&stated)?;
    let givens = grid(&board, "initialBoard")?;
    let (size, kind) = (givens.size(), board.text("type").unwrap_or("Unspecified".into()));
    let is_killer = kind == format!("Killer{size}x{size}");
    if !is_killer && kind != format!("Default{size}x{size}") && kind != "Unspecified" {
        return Err(format!("the type {} is not one of LibreSudoku's for a {size}x{size} board", quoted(&kind)));
    }
    let mut draft = Draft::new(size)?;
    let game = stated["uid"].as_u64().and_then(|uid| games.get(&uid));
    let current = game.map(|game| grid(&Object::of(game)?, "currentBoard")).transpose()?;
    if current.as_ref().is_some_and(|current| current.size() != size) {
        return Err("the saved game has another size than its board".into());
    }
    for (cell, digit) in givens.filled().chain(current.iter().flat_map(Grid::filled)) {
        draft.give(cell, digit.into())?;
    }
    if let Some(cages) = board.text("killerCages") {
        add_cages(&mut draft, &cages).map_err(|why| format!("in killerCages, {why}"))?;
    }
    if is_killer && draft.constraints.is_empty() {
        return Err("this killer has no cages".into());
    }
    // An imported board has no solution until it is first opened.
    let solution =
        board.text("solvedBoard").map(|text| grid(&board, "solvedBoard").map_or(text, |grid| grid.to_string()));
    let fields = board.leftovers().into_iter().map(|(key, value)| (key.to_owned(), value.clone())).collect();
    Ok(Import { solution, fields, ..draft.finish()? })
}

/// Digits above 9 are letters from `a`.
fn grid(object: &Object<'_>, key: &str) -> Read<Grid> {
    let digit = |symbol: char| match symbol {
        '.' | '-' | '_' => Ok(0),
        _ => symbol.to_digit(36).map(|digit| digit as u8).ok_or_else(|| format!("{key} holds {symbol:?}")),
    };
    let text = object.text(key).ok_or_else(|| format!("{key:?} is missing"))?;
    Grid::from_cells(&text.chars().map(digit).collect::<Read<Vec<u8>>>()?).map_err(|why| format!("in {key}, {why}"))
}

/// The cages are JSON within a string. A cell's `value` there is that of the solution.
fn add_cages(draft: &mut Draft, json: &str) -> Read<()> {
    let size = draft.size;
    let cell = |stated: &Value| -> Read<Cell> {
        let place = |key: &str| number(Object::of(stated)?.need(key)?).map(|place| place as usize + 1);
        cell_at(place("row")?, place("col")?, size)
    };
    for stated in list(&serde_json::from_str(json).map_err(|why| why.to_string())?)? {
        let stated = Object::of(stated)?;
        draft.add(cage(number(stated.need("sum")?)?, stated.list("cells")?.iter().map(cell).collect::<Read<_>>()?));
    }
    Ok(())
}
