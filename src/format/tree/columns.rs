//! Tables that are written by columns: a list for each, or as pandas has it, an object with a key for each row.

use super::{
    named::{self, Column, Roles},
    rules,
    syntax::{Member, Node, Value},
    value,
};
use crate::format::{
    board::Look,
    error::{Invalid, quoted},
    options::ReadOptions,
    vocabulary::{self, is_solution, puzzle_rank},
};
use itertools::Itertools;

pub(super) struct Table<'n, 'a> {
    pub roles: Roles,
    pub rows: Vec<Vec<Member<'a>>>,
    /// The members of the object that are no columns.
    pub rest: Vec<&'n Member<'a>>,
}

/// A column's values, each with its row's key if it has one.
fn entries<'n, 'a>(node: &'n Node<'a>) -> Vec<(Option<&'n Member<'a>>, &'n Node<'a>)> {
    match &node.value {
        Value::List(items) => items.iter().map(|item| (None, item)).collect(),
        Value::Object(members) => members.iter().map(|member| (Some(member), &member.node)).collect(),
        Value::Word | Value::Text(_) => Vec::new(),
    }
}

fn describe<'n>(member: &'n Member, options: &ReadOptions) -> Column<'n> {
    const SAMPLE: usize = 32;
    let nodes = entries(&member.node).into_iter().take(SAMPLE).map(|(_, node)| node).collect_vec();
    let looks = nodes.iter().filter_map(|node| value::look(node, options)).collect_vec();
    Column::of_rows(&member.name, &nodes.iter().map(|node| node.written()).collect_vec(), &looks)
}

/// The table that the members make, if one has a puzzle in each entry and others run alongside it. `wanted` is the key
/// that the user asked for.
pub(super) fn table<'n, 'a>(
    members: &'n [Member<'a>],
    wanted: Option<&str>,
    options: &ReadOptions,
) -> Option<Result<Table<'n, 'a>, Invalid>> {
    let answers = options.answers.as_deref().map(vocabulary::normal);
    let is_open = |it: &&Member| {
        let is_given = !is_solution(&it.name) && answers.as_deref() != Some(&it.name);
        is_given && describe(it, options).look.is_some_and(Look::is_grid)
    };
    let open = members.iter().filter(is_open).collect_vec();
    // Several lists of puzzles are as many groups, unless the name of one says that it is the puzzles' column.
    let puzzles = match wanted {
        Some(wanted) => open.iter().find(|it| it.name == wanted)?,
        None if open.len() == 1 => &open[0],
        None => open.iter().filter(|it| puzzle_rank(&it.name).is_some()).exactly_one().ok()?,
    };
    let keys = entries(&puzzles.node).into_iter().map(|(key, _)| key).collect_vec();
    // Under `data` or `grid` stands the puzzle of one record, and no row of a table.
    keys.iter().flatten().all(|key| puzzle_rank(&key.name).is_none()).then_some(())?;
    let is_column = |member: &&Member| {
        let own = entries(&member.node);
        // A list of cages or the two sides of a box hold for every puzzle, however many there are.
        let is_shared = rules::poses_puzzle(member) && own[0].1.members().is_some()
            || member.name.starts_with("box") && own.iter().all(|(_, node)| node.number().is_some());
        // Under `jigsaw` may stand jigsaw puzzles, and not the maps of the others.
        let is_group = || {
            rules::is_rule(&member.name)
                && own.first().is_some_and(|(_, it)| value::look(it, options) == Some(Look::Puzzle))
        };
        !is_shared
            && !is_group()
            && own.iter().map(|(key, _)| key.map(|it| &it.key)).eq(keys.iter().map(|key| key.map(|it| &it.key)))
    };
    let (columns, rest): (Vec<&Member>, Vec<&Member>) = members.iter().partition(is_column);
    let is_unclear = |it: &&&Member| {
        let is_plural = |it: &Member| it.name.ends_with('s');
        let names = it.node.items().unwrap_or_default().iter().map(Node::text);
        vocabulary::is_kind(&it.name)
            && is_plural(it)
            && is_plural(puzzles)
            && keys.len() > 1
            && columns.len() == 2
            && it.node.items().is_some()
            && names.clone().all_unique()
            && !names.clone().any(super::keys::is_classic)
    };
    if let Some(list) = columns.iter().find(is_unclear) {
        let reason = format!("{} may hold for every puzzle, or have one entry for each", quoted(&list.key));
        return Some(Err(Invalid::at(list.node.raw, reason).hinting("put each puzzle in an object with its rules")));
    } else if columns.len() < 2 {
        return None;
    }
    let mut described = columns.iter().map(|member| describe(member, options)).collect_vec();
    let mut rows = vec![Vec::new(); keys.len()];
    for column in &columns {
        for (row, (_, node)) in rows.iter_mut().zip(entries(&column.node)) {
            row.push(Member { key: column.key.clone(), name: column.name.clone(), node: node.clone() });
        }
    }
    if keys[0].is_some() && keys.len() > 1 {
        described.push(Column::of_rows("index", &[], &[]));
        for (row, key) in rows.iter_mut().zip(keys.into_iter().flatten()) {
            row.push(Member::new(
                "index".into(),
                Node { raw: &key.node.raw[..0], value: Value::Text(key.key.clone()) },
            ));
        }
    }
    let puzzle = Vec::from_iter(columns.iter().position(|column| std::ptr::eq(*column, *puzzles)));
    let roles = Roles::new(&described, puzzle, Vec::new(), named::position(&described, options.answers.as_deref()));
    Some(Ok(Table { roles, rows, rest }))
}
