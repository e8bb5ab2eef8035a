//! Finding the puzzles in a value, at whatever depth and under whatever keys.

use super::{
    columns, general,
    keys::Caution,
    named::{self, Column, Roles},
    rules::{self, Stated},
    syntax::{self, Member, Node, Value},
    value,
};
use crate::exchange;
use crate::format::{
    board::Look,
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, quoted},
    foreign,
    overlap::separate,
    record::Field,
    vocabulary::{self, is_solution, normal, puzzle_rank, stem},
};
use crate::prose::Variant;
use itertools::Itertools;
use std::mem::discriminant;

const SPEAKER: &[&str] = &["role", "from"];

/// A record within a value.
pub(super) struct Hit<'a> {
    pub draft: Draft,
    /// The largest value that holds this record and no other, and its key.
    pub raw: &'a str,
    pub key: Option<String>,
}

impl<'a> Hit<'a> {
    pub fn new(draft: impl Into<Draft>, raw: &'a str) -> Self {
        Self { draft: draft.into(), raw, key: None }
    }

    /// An element that has no puzzle, among elements that have one each.
    pub fn empty(raw: &'a str) -> Self {
        Self::new(Invalid::at(raw, format!("{} is not a puzzle, unlike the values around it", quoted(raw))), raw)
    }
}

/// The members of the objects around a value that hold for all within: rules, and the names of a table's columns.
pub(super) type Outer<'n, 'a> = [&'n Member<'a>];

/// Whether the member holds for all the records in its object.
pub(super) fn is_shared(member: &Member) -> bool {
    let is_name = |item: &Node| item.scalar().is_some_and(|name| name.len() < 64);
    member.name == "columns" && member.node.items().is_some_and(|names| names.iter().all(is_name))
        || rules::may_state_rule(member)
}

/// The draft of some named values. The puzzle's own value may be a whole object.
pub(in crate::format) fn draft(
    members: &[Member],
    roles: &Roles,
    outer: &Outer,
    whole: &str,
    decoder: &mut Decoder,
) -> Draft {
    let givens = roles.puzzle.iter().exactly_one().ok().and_then(|&at| members.get(at));
    let object = givens.and_then(|givens| value::inner_object(givens.node.text()));
    let read = object.map(|object| only_record(object.raw, decoder));
    roles.draft(members, outer, read, whole, decoder)
}

/// The one record that a JSON object must be. No header around it says how its boxes lie.
pub(in crate::format) fn only_record(text: &str, decoder: &mut Decoder) -> Draft {
    let stated_boxes = decoder.stated_boxes.take();
    let hits = syntax::parse(text).map(|object| Search { decoder, wanted: None }.value(&object, false, &[]));
    decoder.stated_boxes = stated_boxes;
    let only = hits.into_iter().flatten().map(|hit| hit.draft).exactly_one();
    only.unwrap_or_else(|_| Invalid::at(text, "this JSON is broken, or is not one puzzle").into())
}

pub(super) struct Search<'d> {
    pub decoder: &'d mut Decoder,
    /// The key that the user asked for, until the search is inside it.
    wanted: Option<String>,
}

impl<'d> Search<'d> {
    pub fn new(decoder: &'d mut Decoder) -> Self {
        Self { wanted: decoder.options.column.as_deref().map(normal), decoder }
    }

    /// The records in a value. One that is `listed` is itself an element of a list.
    pub fn value<'a>(&mut self, node: &Node<'a>, listed: bool, outer: &Outer) -> Vec<Hit<'a>> {
        let names = outer.iter().find(|it| it.name == "columns" && listed).and_then(|it| it.node.items());
        // Moves look like givens by their places, so those need a key, or must be all that the file has.
        let has_places = || !listed && node.raw.contains('{') && value::is_listed(node) && outer.is_empty();
        match (&node.value, names) {
            (Value::List(row), Some(names)) if row.len() == names.len() => {
                let member =
                    |(name, item): (&Node, &Node<'a>)| Member::new(name.text().to_owned().into(), item.clone());
                self.object(node, &names.iter().zip(row).map(member).collect_vec(), listed, outer)
            }
            (Value::Object(members), _) if members.len() < 9 || !has_places() => {
                self.object(node, members, listed, outer)
            }
            _ => {
                match (value::look(node, &self.decoder.options).or(node.members().map(|_| Look::Puzzle)), node.items())
                {
                    (Some(Look::Map(_)), _) | (None, None) => Vec::new(),
                    (Some(_), _) if self.wanted.is_some() => Vec::new(),
                    (Some(_), _) => vec![self.bare(node, outer)],
                    (None, Some(items)) => self.list(node, items, listed, outer),
                }
            }
        }
    }

    /// A board that has no name.
    pub fn bare<'a>(&mut self, node: &Node<'a>, outer: &Outer) -> Hit<'a> {
        let read = match node.scalar().and_then(value::inner_object) {
            Some(object) => only_record(object.raw, self.decoder),
            None => value::read(node, false, None, self.decoder),
        };
        let mut stated = Stated::default();
        let mut draft = match outer.iter().try_for_each(|member| stated.add(member, Caution::Usual)) {
            Ok(()) => stated.draft(Some(node), Some(read), node.raw, self.decoder),
            Err(invalid) => invalid.into(),
        };
        draft.details.is_scattered = !outer.is_empty();
        Hit::new(draft, node.raw)
    }

    fn list<'a>(&mut self, node: &Node<'a>, items: &[Node<'a>], listed: bool, outer: &Outer) -> Vec<Hit<'a>> {
        let mut each = items.iter().map(|item| self.value(item, true, outer)).collect_vec();
        if let Some(speakers) = items.iter().map(|item| item.get(SPEAKER)).collect::<Option<Vec<_>>>() {
            return chat(node.raw, speakers.into_iter().zip(each));
        }
        let holders = each.iter().positions(|hits| !hits.is_empty()).collect_vec();
        if holders.is_empty() || each.iter().any(|hits| hits.len() > 1) {
            return each.into_iter().flatten().collect();
        }
        // A list may be a row without names: a puzzle with its solution, its id or its rating.
        let is_row = match holders[..] {
            [_] => listed && items.len() > 1 && items.iter().all(|item| item.scalar().is_some()),
            [a, b] => (listed || items.len() == 2) && each[a][0].draft.is_solved_by(&each[b][0].draft),
            _ => false,
        };
        if is_row && items[holders[0]].members().is_none() {
            let members = items.iter().map(|item| Member::new("".into(), item.clone())).collect_vec();
            let roles = Roles { puzzle: holders[..1].into(), solution: holders[1..].into(), ..Roles::default() };
            return vec![Hit::new(draft(&members, &roles, outer, node.raw, self.decoder), node.raw)];
        }
        let is_alike = |item: &Node| discriminant(&item.value) == discriminant(&items[holders[0]].value);
        for (hits, item) in each.iter_mut().zip(items).filter(|(hits, _)| hits.is_empty()) {
            if is_alike(item) || item.is_nothing() || items.len() > 5 {
                hits.push(Hit::empty(item.raw));
            }
        }
        self.joined(each.into_iter().flatten().collect(), node.raw)
    }

    /// The hits in one value, as one if they are the grids of an arrangement.
    fn joined<'a>(&self, hits: Vec<Hit<'a>>, whole: &'a str) -> Vec<Hit<'a>> {
        let joined = separate::join(&hits.iter().map(|hit| &hit.draft).collect_vec(), self.decoder.options.arrangement);
        joined.map_or(hits, |draft| vec![Hit::new(draft, whole)])
    }

    fn object<'a>(&mut self, node: &Node<'a>, members: &[Member<'a>], listed: bool, outer: &Outer) -> Vec<Hit<'a>> {
        if let Some(draft) = self.foreign(node) {
            let mut stated = Stated::default();
            let draft = match outer.iter().try_for_each(|member| stated.add(member, Caution::Usual)) {
                Ok(()) => stated.draft(None, Some(draft), node.raw, self.decoder),
                Err(invalid) => invalid.into(),
            };
            return vec![Hit::new(draft, node.raw)];
        }
        // The turns of a chat are no rows of a table.
        let listed = listed && node.get(SPEAKER).is_none();
        let columns = members.iter().map(|member| Column::of(member, &self.decoder.options)).collect_vec();
        let answer = named::position(&columns, self.decoder.options.answers.as_deref());
        let is_container = |at: &usize| {
            let Member { name, node, .. } = &members[*at];
            let is_other = rules::is_rule(name) || is_solution(name) || answer == Some(*at);
            columns[*at].look.is_none() && node.scalar().is_none() && !is_other && self.holds_puzzle(node)
        };
        let containers = (0..members.len()).filter(is_container).collect_vec();
        let Some(puzzle) = self.puzzle_among(members, &columns, answer, listed, !containers.is_empty()) else {
            return self.collection(node, members, outer);
        };
        // Our own results have the values of extra cells under `extra`.
        let is_own = |at: &usize| members[*at].key == "extra" && members.iter().any(general::is_stated);
        let containers = containers.into_iter().filter(|at| !puzzle.contains(at) && !is_own(at)).collect_vec();
        let key = puzzle.first().map(|&at| &members[at]);
        if listed && self.decoder.puzzle_key.is_none() {
            self.decoder.puzzle_key = key.map(|member| member.name.to_string());
        }
        let id = key.filter(|it| members.len() == 1 && puzzle_rank(&it.name).is_none()).map(|it| it.key.to_string());
        let mut draft =
            draft(members, &Roles::new(&columns, puzzle, Vec::new(), answer), outer, node.raw, self.decoder);
        draft.details.id = id.or(draft.details.id);
        self.decoder.has_pairs |= draft.details.solution.is_some();
        let is_rival =
            |it: &&Member| answer.is_none() && (!vocabulary::is_ordinary(&it.name) || vocabulary::is_rival(&it.name));
        let rivals = containers.iter().map(|&at| &members[at]).filter(is_rival).filter(|_| self.wanted.is_none());
        vec![Hit::new(
            draft.beside(rivals.map(|it| Leftover::new(Kind::Rival(it.key.to_string()), it.node.raw))),
            node.raw,
        )]
    }

    /// Which member has the givens, if the object is one record. A killer may have none.
    fn puzzle_among(
        &self,
        members: &[Member],
        columns: &[Column],
        answer: Option<usize>,
        listed: bool,
        has_containers: bool,
    ) -> Option<Vec<usize>> {
        let can_be_puzzle = |&at: &usize| columns[at].look.is_some() || members[at].node.scalar().is_some();
        if self.wanted.is_some() {
            return named::position(columns, self.wanted.as_deref()).filter(can_be_puzzle).map(|at| vec![at]);
        }
        // On a board of another shape, the cells need not look like a grid.
        let is_own = |it: &Member| it.key == "givens" || it.key == "puzzle" && it.node.scalar().is_some();
        if let Some(at) = members.iter().position(is_own).filter(|_| members.iter().any(general::is_stated)) {
            return Some(vec![at]);
        }
        let best = named::puzzles(columns, answer);
        let named = best.first().filter(|&&at| columns[at].look.is_some() && puzzle_rank(columns[at].name).is_some());
        // The objects of a list are the rows of a table, whose columns have their roles once.
        let usual =
            named::position(columns, self.decoder.puzzle_key.as_deref().filter(|_| listed)).filter(can_be_puzzle);
        if let Some(at) = named.copied().or(usual) {
            return Some(vec![at]);
        }
        let is_series =
            |at: usize| members.iter().filter(|other| stem(&other.name) == stem(&members[at].name)).count() > 1;
        let fulls = columns.iter().filter(|it| it.look == Some(Look::Full) && !is_solution(it.name)).count();
        let is_row = answer.is_some() || fulls <= 1 || columns.iter().any(|it| it.look.is_none());
        match best[..] {
            _ if has_containers => None,
            [at, ..] if columns[at].look.is_none() => {
                let is_meant = members[at].node.raw != "[]" || members[at].key == "givens";
                (is_meant || columns.iter().any(|it| it.look.is_some())).then(|| vec![at])
            }
            [at] => (is_row && !is_series(at)).then(|| vec![at]),
            [at, ..] => answer.map(|_| vec![at]),
            [] => members.iter().any(rules::poses_puzzle).then(Vec::new),
        }
    }

    /// The draft, if the object is another program's.
    fn foreign(&self, node: &Node) -> Option<Draft> {
        let has = |name: &str| node.get(&[name]).is_some();
        let is_drawn = node.get(&["grid"]).is_some_and(|grid| grid.raw.contains('{'));
        let json = (is_drawn || has("formatversion") || has("cells") && has("constraints")).then(|| node.to_json())?;
        let import = exchange::read_object(json.as_object()?, self.decoder.options.resume)?;
        Some(foreign::imported(import, node.raw))
    }

    fn holds_puzzle(&self, node: &Node) -> bool {
        let holds = |member: &Member| {
            let is_listed = puzzle_rank(&member.name).is_some() && value::is_listed(&member.node);
            rules::poses_puzzle(member) || member.key == "givens" || is_listed || self.holds_puzzle(&member.node)
        };
        node.members().is_some_and(|members| members.iter().any(holds))
            || value::look(node, &self.decoder.options).is_some_and(Look::is_grid)
            || node.items().is_some_and(|items| items.iter().any(|item| self.holds_puzzle(item)))
    }

    /// An object whose members hold puzzles: the columns of a table, or groups, or one record in a wrapper.
    fn collection<'a>(&mut self, node: &Node<'a>, members: &[Member<'a>], outer: &Outer) -> Vec<Hit<'a>> {
        let table = match columns::table(members, self.wanted.as_deref(), &self.decoder.options).transpose() {
            Ok(table) => table,
            Err(invalid) => return vec![Hit::new(invalid, node.raw)],
        };
        let rest = table.as_ref().map_or_else(|| members.iter().collect(), |table| table.rest.clone());
        // Under `killer` may stand killer puzzles rather than the rule of one.
        let is_rule = |it: &&&Member| {
            let is_list = rules::poses_puzzle(it) || rules::is_rule(&it.name) && Variant::named(&it.name).is_none();
            (is_list || !self.holds_puzzle(&it.node)) && is_shared(it)
        };
        let (stating, holding): (Vec<&Member>, Vec<&Member>) = rest.iter().partition(is_rule);
        let inherited = outer.iter().copied().filter(|member| stating.iter().all(|own| own.key != member.key));
        let inner = inherited.chain(stating.iter().copied()).collect_vec();
        let answers = self.decoder.options.answers.as_deref().map(normal);
        let (answer, holding): (Vec<&Member>, Vec<&Member>) =
            holding.into_iter().partition(|it| answers.as_deref() == Some(&it.name));
        let (solved, unsolved): (Vec<&Member>, Vec<&Member>) = holding.iter().partition(|it| is_solution(&it.name));
        let mut hits = Vec::new();
        for (roles, row) in table.iter().flat_map(|table| table.rows.iter().map(|row| (&table.roles, row))) {
            let raw = row[roles.puzzle[0]].node.raw;
            hits.push(Hit::new(draft(row, roles, &inner, raw, self.decoder), raw));
            hits.last_mut().into_iter().for_each(|hit| hit.draft.details.is_scattered = true);
        }
        hits.extend(unsolved.iter().flat_map(|member| self.member(member, &inner)).collect_vec());
        self.add_solutions(&mut hits, &solved, &inner, node.raw);
        add_gaps(&mut hits, &unsolved);
        let mut hits = self.joined(hits, node.raw);
        // Of the puzzles in a chat that is being scored, all but the last are examples.
        if let (Some(answer), Some(last)) = (answer.first(), hits.len().checked_sub(1)) {
            hits.drain(..last);
            hits[0].draft.details.answer = Some(answer.node.written().into());
        }
        let index = node.get(&["columns"]).and(node.get(&["index"])).and_then(Node::items).unwrap_or_default();
        for (hit, label) in hits.iter_mut().zip(index) {
            add_values(hit, [&Member::new("index".into(), label.clone())]);
        }
        if let ([hit], None) = (&mut hits[..], &table) {
            let is_own = |it: &&Member| !it.node.raw.as_bytes().as_ptr_range().contains(&hit.raw.as_ptr());
            let own =
                rest.iter().copied().filter(is_own).filter(|it| it.node.scalar().is_some() && !is_solution(&it.name));
            add_values(hit, own.collect_vec());
            (hit.raw, hit.key, hit.draft.details.is_scattered) = (node.raw, None, !outer.is_empty());
        }
        hits
    }

    /// Gives the hits the solutions that stand apart from them, in the same order.
    fn add_solutions<'a>(&mut self, hits: &mut Vec<Hit<'a>>, solved: &[&Member<'a>], outer: &Outer, whole: &'a str) {
        let mut search = Search { decoder: self.decoder, wanted: None };
        let solutions = solved.iter().flat_map(|it| search.value(&it.node, false, &[])).collect_vec();
        match (hits.len(), solutions.len()) {
            (_, 0) => {}
            (0, 1) if self.decoder.has_pairs => hits.push(Hit::new(Invalid::lone_solution(whole), whole)),
            (0, _) => hits.extend(solved.iter().flat_map(|member| self.member(member, outer)).collect_vec()),
            (puzzles, count) if puzzles != count => {
                let raw = solutions[0].raw;
                hits.push(Hit::new(
                    Invalid::at(raw, format!("{count} solutions cannot be matched with {puzzles} puzzles")),
                    raw,
                ));
            }
            _ => {
                for (Hit { draft, .. }, solution) in hits.iter_mut().zip(solutions) {
                    let grid = solution
                        .draft
                        .into_grid()
                        .map_err(|invalid| invalid.written_as(solution.raw.trim_matches('"')));
                    (draft.details.solution, draft.details.is_scattered) = (Some(grid), true);
                }
            }
        }
    }

    /// The records under one key of a collection.
    pub fn member<'a>(&mut self, member: &Member<'a>, outer: &Outer) -> Vec<Hit<'a>> {
        let heading = heading(member);
        let inner = outer.iter().copied().chain(&heading).collect_vec();
        let wanted = self.wanted.clone().filter(|wanted| *wanted != member.name);
        let mut hits = Search { decoder: self.decoder, wanted }.value(&member.node, false, &inner);
        let is_telling =
            puzzle_rank(&member.name).is_none() && member.name != "messages" && !member.node.raw.starts_with('<');
        match &mut hits[..] {
            [hit] if hit.raw.len() == member.node.raw.len() => {
                hit.key = Some(member.key.to_string());
                match (&hit.draft.details.id, is_telling) {
                    (None, true) => hit.draft.details.id = hit.key.clone(),
                    (Some(id), true) if *id != member.key => {
                        hit.draft.details.fields.push(Field::text("key", &*member.key))
                    }
                    _ => {}
                }
            }
            _ => {}
        }
        hits
    }
}

/// A key that is a variant's name says that all under it are of that type, and one that speaks of a variant is a title.
pub(super) fn heading<'a>(Member { key, name, node }: &Member<'a>) -> Option<Member<'a>> {
    let role = if Variant::named(name).is_some() { "type" } else { "title" };
    let heading = Member::new(role.into(), Node { raw: node.raw, value: Value::Text(key.clone()) });
    Some(heading).filter(rules::may_state_rule)
}

/// In a chat, the grid of a reply is the solution of the puzzle before it.
fn chat<'n, 'a: 'n>(whole: &'a str, turns: impl Iterator<Item = (&'n Node<'a>, Vec<Hit<'a>>)>) -> Vec<Hit<'a>> {
    let mut all: Vec<Hit> = Vec::new();
    for (speaker, hit) in turns.flat_map(|(speaker, hits)| hits.into_iter().map(move |hit| (speaker, hit))) {
        let is_reply = matches!(normal(speaker.text()).as_str(), "assistant" | "gpt" | "model");
        match all.last_mut().filter(|_| is_reply) {
            Some(asked) if hit.draft.is_full() => {
                (asked.draft.details.solution, asked.raw) = (Some(hit.draft.into_grid()), whole);
            }
            Some(_) => {}
            None => all.push(hit),
        }
    }
    all
}

/// A member that is named like those with puzzles, as `"7"` among `"6"` and `"8"`, should hold one too.
fn add_gaps<'a>(hits: &mut Vec<Hit<'a>>, members: &[&Member<'a>]) {
    hits.sort_by_key(|hit| hit.raw.as_ptr());
    let Some(series) = hits.first().and_then(|hit| hit.key.as_deref()).map(stem).filter(|_| hits.len() > 1) else {
        return;
    };
    let is_empty = |member: &&&Member| {
        let range = member.node.raw.as_bytes().as_ptr_range();
        let next = hits.get(hits.partition_point(|hit| hit.raw.as_ptr() < range.start));
        next.is_none_or(|hit| hit.raw.as_ptr() >= range.end) && stem(&member.name) == series
    };
    let empty =
        members.iter().filter(is_empty).map(|it| Hit { key: Some(it.key.to_string()), ..Hit::empty(it.node.raw) });
    hits.extend(empty.collect_vec());
    hits.sort_by_key(|hit| hit.raw.as_ptr());
}

/// Gives a record values that stand beside it: the best name as its id if it has none, and the others as fields.
fn add_values<'n, 'a: 'n>(hit: &mut Hit, members: impl IntoIterator<Item = &'n Member<'a>>) {
    let details = &mut hit.draft.details;
    for member in members.into_iter().sorted_by_key(|it| vocabulary::id_rank(&it.name).unwrap_or(usize::MAX)) {
        if details.id.is_none() && vocabulary::id_rank(&member.name).is_some() {
            details.id = Some(member.node.text().into());
        } else if !rules::is_restated(member) {
            details.fields.push(member.to_field());
        }
    }
}
