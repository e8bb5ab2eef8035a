//! What a file says about its puzzle. SudokuPad takes it from keys, and from cages with a text such as `title: ...`.

use super::draft::{Draft, Import, Read, quoted};
use super::object::{Object, number};
use crate::puzzle::{Constraint, Grid};
use itertools::Itertools;
use serde_json::Value;

/// The name under which our own links carry what was not read when they were written.
pub(super) const UNREAD: &str = "unread";
/// A cage with one of these values lifts the fog.
const FOG: [&str; 2] = ["FOW", "FOGLIGHT"];

enum Meaning {
    Title,
    Author,
    Rules,
    Solution,
    Unread,
    Flag(Constraint),
    /// A background, which may show clues.
    Picture,
    Credit,
    /// Looks, and messages for the player who is done.
    Nothing,
}

fn meaning(name: &str) -> Option<Meaning> {
    Some(match name.to_lowercase().as_str() {
        "title" => Meaning::Title,
        "author" => Meaning::Author,
        "rules" | "rule" | "ruleset" | "instructions" | "description" => Meaning::Rules,
        "solution" => Meaning::Solution,
        UNREAD => Meaning::Unread,
        "antiknight" => Meaning::Flag(Constraint::AntiKnight {}),
        "antiking" => Meaning::Flag(Constraint::AntiKing {}),
        "bgimage" => Meaning::Picture,
        "source" | "id" | "url" | "date" | "video" => Meaning::Credit,
        "msgcorrect" | "msgincorrect" | "msgvalid" | "msginvalid" | "msgunknown" | "successmessage" => Meaning::Nothing,
        "customstyle" | "foganim" | "bgimageopacity" | "bgimagetarget" => Meaning::Nothing,
        _ => return None,
    })
}

#[derive(Default)]
pub(super) struct Metadata {
    title: Option<String>,
    author: Option<String>,
    solution: Option<String>,
    rules: Vec<String>,
    fields: Vec<(String, Value)>,
}

impl Metadata {
    /// Whether the name is one that says something about the puzzle. If so, its value has been taken.
    pub fn take(&mut self, name: &str, value: &Value, draft: &mut Draft) -> bool {
        let Some(meaning) = meaning(name) else { return false };
        let (place, text) = match meaning {
            Meaning::Title => (&mut self.title, Some(text_of(value))),
            Meaning::Author => (&mut self.author, Some(text_of(value))),
            Meaning::Solution => (&mut self.solution, solution(value, draft.size)),
            other => {
                self.take_rest(other, name, value, draft);
                return true;
            }
        };
        match text.filter(|text| !text.trim().is_empty()) {
            Some(text) if place.is_none() => *place = Some(text),
            Some(text) if place.as_ref() != Some(&text) => self.keep(&format!("other {name}"), text.into()),
            _ => {}
        }
        true
    }

    fn take_rest(&mut self, meaning: Meaning, name: &str, value: &Value, draft: &mut Draft) {
        let text = text_of(value);
        match meaning {
            Meaning::Rules => self.rules.push(text),
            Meaning::Unread => draft.unread.push(text),
            Meaning::Flag(rule) if text.eq_ignore_ascii_case("true") => draft.add(rule),
            Meaning::Flag(_) if text.eq_ignore_ascii_case("false") => {}
            Meaning::Flag(_) => draft.unread.push(format!("the key {}", quoted(name))),
            Meaning::Picture => draft.unread.push("a background picture".into()),
            Meaning::Credit => self.keep(name, value.clone()),
            Meaning::Title | Meaning::Author | Meaning::Solution | Meaning::Nothing => {}
        }
    }

    /// Takes the members that nothing else has asked for. An unknown one is a field if it is a string or a number.
    pub fn take_leftovers(&mut self, object: &Object<'_>, draft: &mut Draft) {
        for (key, value) in object.leftovers() {
            if self.take(key, value, draft) {
                continue;
            }
            match value {
                Value::String(_) | Value::Number(_) if value != "true" => self.keep(key, value.clone()),
                _ => draft.unread.push(format!("the key {}", quoted(key))),
            }
        }
    }

    /// Whether a cage with this text is no clue. If so, what it says has been taken.
    pub fn take_cage(&mut self, text: &str, has_cells: bool, draft: &mut Draft) -> bool {
        let text = text.trim();
        let named = text.split_once(':').map(|(name, value)| (name, value.trim()));
        if FOG.iter().any(|fog| fog.eq_ignore_ascii_case(text))
            || named.is_some_and(|(name, value)| self.take(name, &value.into(), draft))
        {
            return true;
        }
        match named {
            _ if has_cells => return false,
            Some((name, "true")) => draft.unread.push(format!("the key {}", quoted(name))),
            _ => self.rules.push(text.to_owned()),
        }
        true
    }

    fn keep(&mut self, name: &str, value: Value) {
        self.fields.push((name.to_owned(), value));
    }

    /// All the text in places for rules, but for that which `is_known`.
    pub fn prose(&self, is_known: impl Fn(&str) -> bool) -> Option<String> {
        let mut texts = self.rules.iter().filter(|text| !text.trim().is_empty() && !is_known(text)).unique();
        Some(texts.join("\n")).filter(|prose| !prose.is_empty())
    }

    /// `restatement` gives the text that says no more than the puzzle's own rules do.
    pub fn finish(self, draft: Draft, restatement: impl Fn(&Import) -> Option<String>) -> Read<Import> {
        let import = draft.finish()?;
        let restatement = restatement(&import);
        let prose = self.prose(|text| Some(text) == restatement.as_deref());
        let Self { title, author, solution, fields, .. } = self;
        Ok(Import { title, author, solution, prose, fields, ..import })
    }
}

fn text_of(value: &Value) -> String {
    match value {
        Value::String(text) => text.clone(),
        Value::Array(lines) => lines.iter().map(text_of).join("\n"),
        Value::Null => String::new(),
        _ => value.to_string(),
    }
}

/// A list, a list of rows, or a string with or without commas. Setters leave cells of it blank where the player need
/// not fill them, and then it is no solution to check.
fn solution(stated: &Value, size: usize) -> Option<String> {
    let cells: Vec<Value> = match stated {
        Value::Array(rows) => {
            rows.iter().flat_map(|row| row.as_array().cloned().unwrap_or(vec![row.clone()])).collect()
        }
        Value::String(text) if text.contains(',') => text.split(',').map(Value::from).collect(),
        Value::String(text) => text.split_whitespace().flat_map(str::chars).map(|it| it.to_string().into()).collect(),
        _ => Vec::new(),
    };
    let digit = |cell: &Value| match cell.as_str().map(|text| Vec::from_iter(text.trim().chars())).as_deref() {
        Some([] | ['.' | '?']) => Some(0),
        Some([symbol]) => symbol.to_digit(36)?.try_into().ok(),
        _ if cell.is_null() => Some(0),
        _ => number(cell).ok()?.try_into().ok(),
    };
    let digits = cells.iter().map(digit).collect::<Option<Vec<u8>>>();
    match digits.and_then(|digits| Grid::from_cells(&digits).ok()).filter(|grid| grid.size() == size) {
        Some(grid) => (grid.clue_count() == size * size).then(|| grid.to_string()),
        None => Some(stated.as_str().map_or_else(|| stated.to_string(), str::to_owned)),
    }
}
