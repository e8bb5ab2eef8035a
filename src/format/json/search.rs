//! Finding the puzzles in a JSON value, at whatever depth and under whatever keys.

use super::{
    board,
    rules::{self, Stated},
    syntax::{Member, Node, Value},
};
use crate::format::{
    Invalid,
    decoder::Decoder,
    embedded::Look,
    error::quoted,
    record::{Details, Found},
    vocabulary::{self, stem},
};
use crate::puzzle::Grid;
use itertools::Itertools;
use std::mem::discriminant;

/// A record within a value.
pub(super) struct Hit<'a> {
    pub found: Found,
    /// The largest value that holds this record and no other, and its key.
    pub raw: &'a str,
    pub key: Option<String>,
    /// Whether rules or a solution that belong to it stand outside that value.
    pub scattered: bool,
}

impl<'a> Hit<'a> {
    fn new(found: Found, node: &Node<'a>) -> Self {
        Self { found, raw: node.raw, key: None, scattered: false }
    }

    /// An element that has no puzzle, among elements that have one each.
    pub fn barren(raw: &'a str) -> Self {
        let found = Invalid::at(raw, format!("{} is not a puzzle, unlike the values around it", quoted(raw))).into();
        Self { found, raw, key: None, scattered: false }
    }

    fn is_full(&self) -> bool {
        self.found.board.as_ref().is_ok_and(|puzzle| Look::of_grid(puzzle.givens()) == Look::Full)
    }

    /// Whether the other is a full grid that has all the givens of this one.
    fn is_solved_by(&self, other: &Self) -> bool {
        let (Ok(puzzle), Ok(full)) = (&self.found.board, &other.found.board) else { return false };
        !self.is_full() && other.is_full() && extends(full.givens(), puzzle.givens())
    }
}

/// Whether the later grid has all the givens.
fn extends(later: &Grid, givens: &Grid) -> bool {
    later.size() == givens.size() && givens.filled().all(|(cell, digit)| later.get(cell) == Some(digit))
}

/// The members of the objects around a value that state rules for all within.
pub(super) type Outer<'n, 'a> = [&'n Member<'a>];

pub(super) struct Search<'d> {
    pub decoder: &'d mut Decoder,
}

impl Search<'_> {
    /// The records in a value. One that is `listed` is itself an element of a list.
    pub fn value<'a>(&mut self, node: &Node<'a>, listed: bool, outer: &Outer) -> Vec<Hit<'a>> {
        if let Value::Object(members) = &node.value {
            return self.object(node, members, outer);
        }
        let is_wanted = self.decoder.options.column.is_none();
        match (board::look(node, &self.decoder.options), node.items()) {
            (Some(Look::Map), _) | (None, None) => Vec::new(),
            (Some(_), _) if is_wanted => vec![self.bare(node, outer)],
            (Some(_), _) => Vec::new(),
            (None, Some(items)) => self.list(node, items, listed, outer),
        }
    }

    fn bare<'a>(&mut self, node: &Node<'a>, outer: &Outer) -> Hit<'a> {
        let found = self.puzzle(Some(node), false, outer.iter().copied(), false, node.raw);
        Hit { scattered: !outer.is_empty(), ..Hit::new(found, node) }
    }

    pub fn puzzle<'n, 'a: 'n>(
        &mut self,
        givens: Option<&Node>,
        named: bool,
        mut members: impl Iterator<Item = &'n Member<'a>>,
        strict: bool,
        whole: &str,
    ) -> Found {
        let mut stated = Stated::default();
        match members.try_for_each(|member| stated.add(member, strict)) {
            Ok(()) => stated.found(givens, named, whole, self.decoder),
            Err(invalid) => invalid.into(),
        }
    }

    fn list<'a>(&mut self, node: &Node<'a>, items: &[Node<'a>], listed: bool, outer: &Outer) -> Vec<Hit<'a>> {
        let mut each: Vec<Vec<Hit>> = items.iter().map(|item| self.value(item, true, outer)).collect();
        let fruitful: Vec<usize> = each.iter().positions(|hits| !hits.is_empty()).collect();
        if fruitful.is_empty() || each.iter().any(|hits| hits.len() > 1) {
            return each.into_iter().flatten().collect();
        }
        // A short list may be one record: a puzzle with its solution, its name or its rating.
        if items.len() <= 5 && items[fruitful[0]].members().is_none() {
            let is_pair = fruitful.len() == 2 && each[fruitful[0]][0].is_solved_by(&each[fruitful[1]][0]);
            if is_pair && (listed || items.len() == 2)
                || fruitful.len() == 1 && listed && items.iter().all(|item| item.scalar().is_some())
            {
                let mut hits = each.into_iter().flatten();
                let puzzle = hits.next().map(|mut hit| {
                    hit.found.details.solution =
                        hits.next().map(|solution| solution.found.into_grid()).or(hit.found.details.solution);
                    Hit { raw: node.raw, ..hit }
                });
                return puzzle.into_iter().collect();
            }
        }
        let kind = discriminant(&items[fruitful[0]].value);
        let is_missing = |item: &Node| matches!(item.raw, "null" | "None" | "NaN" | "nan");
        for (hits, item) in each.iter_mut().zip(items) {
            if hits.is_empty() && (discriminant(&item.value) == kind || is_missing(item) || items.len() > 5) {
                hits.push(Hit::barren(item.raw));
            }
        }
        each.into_iter().flatten().collect()
    }

    fn object<'a>(&mut self, node: &Node<'a>, members: &[Member<'a>], outer: &Outer) -> Vec<Hit<'a>> {
        members.iter().for_each(|member| self.notice(member));
        let options = &self.decoder.options;
        let look = |member: &Member| board::look(&member.node, options).filter(|_| !rules::is_rule(&member.name));
        let looks: Vec<Option<Look>> = members.iter().map(look).collect();
        if let Some(wanted) = options.column.as_deref().map(vocabulary::normal) {
            return match members.iter().position(|member| member.name == wanted) {
                Some(index) if looks[index].is_some() || members[index].node.scalar().is_some() => {
                    vec![self.record(node, members, &looks, Some(index), outer)]
                }
                _ => self.collection(node, members, outer),
            };
        }
        let is_board = |index: &usize| looks[*index].is_some_and(|look| look != Look::Map);
        let unsolved = || (0..members.len()).filter(|&index| !vocabulary::is_solution(&members[index].name));
        let ranked = unsolved()
            .filter(is_board)
            .filter_map(|index| Some((vocabulary::puzzle_rank(&members[index].name)?, index)));
        // A full grid called `board` is the solution of the open one beside it, whatever that is called.
        let open: Vec<usize> = unsolved().filter(|&index| looks[index].is_some_and(Look::has_blanks)).collect();
        let is_lesser = |index: usize| {
            !vocabulary::is_surely_puzzle(&members[index].name) && !open.is_empty() && !open.contains(&index)
        };
        let named = ranked.filter(|&(_, index)| !is_lesser(index)).min().map(|(_, index)| index);
        let is_own = |member: &Member| {
            member.key == "givens"
                && member.node.number().is_none_or(|count| count > 625)
                && member.node.members().is_none()
        };
        let own = members
            .iter()
            .position(is_own)
            .filter(|&index| named.is_none() || members[index].node.scalar().is_some() || is_board(&index));
        if let Some(index) = own.or(named) {
            return vec![self.record(node, members, &looks, Some(index), outer)];
        }
        let is_container = |index: &usize| {
            looks[*index].is_none() && members[*index].node.scalar().is_none() && !rules::is_rule(&members[*index].name)
        };
        let has_more = unsolved().filter(is_container).any(|index| self.holds_puzzle(&members[index].node));
        let is_solved =
            members.iter().zip(&looks).any(|(it, look)| look.is_some() && vocabulary::is_solution(&it.name));
        let is_damaged = |&index: &usize| {
            let name = &members[index].name;
            (vocabulary::is_surely_puzzle(name) || is_solved && vocabulary::puzzle_rank(name).is_some())
                && members[index].node.members().is_none()
                && members[index].node.number().is_none_or(|count| count > 625)
        };
        let is_series =
            |&index: &usize| members.iter().filter(|other| stem(&other.name) == stem(&members[index].name)).count() > 1;
        let damaged = || {
            unsolved().filter(is_damaged).find(|&index| {
                !members[index].node.is_nothing()
                    || looks.iter().any(Option::is_some)
                    || members[index].node.scalar().is_some()
            })
        };
        let fulls = unsolved().filter(|&index| looks[index] == Some(Look::Full)).count();
        match open[..] {
            _ if has_more => self.collection(node, members, outer),
            [only] if !is_series(&only) && fulls <= 1 => vec![self.record(node, members, &looks, Some(only), outer)],
            [] if damaged().is_some() => vec![self.record(node, members, &looks, damaged(), outer)],
            [] if members.iter().any(rules::poses_puzzle) => vec![self.record(node, members, &looks, None, outer)],
            _ => self.collection(node, members, outer),
        }
    }

    fn holds_puzzle(&self, node: &Node) -> bool {
        match &node.value {
            Value::Object(members) => members
                .iter()
                .any(|member| rules::poses_puzzle(member) || member.key == "givens" || self.holds_puzzle(&member.node)),
            _ if board::look(node, &self.decoder.options).is_some_and(|look| look != Look::Map) => true,
            _ => node.items().is_some_and(|items| items.iter().any(|item| self.holds_puzzle(item))),
        }
    }

    /// Remembers a title or a description that speaks of a variant.
    pub fn notice(&mut self, member: &Member) {
        if matches!(member.name.as_str(), "name" | "title" | "description" | "ruleset" | "instructions") {
            self.decoder.suspect(member.node.scalar().unwrap_or_default(), "a title or description");
        }
    }

    /// An object that is one puzzle, with its givens in the member at `index`.
    fn record<'a>(
        &mut self,
        node: &Node<'a>,
        members: &[Member<'a>],
        looks: &[Option<Look>],
        index: Option<usize>,
        outer: &Outer,
    ) -> Hit<'a> {
        let givens = index.map(|index| &members[index]);
        let is_f_puzzles =
            |givens: &Member| givens.key == "grid" && node.get(&["size"]).is_some() && givens.node.raw.contains('{');
        let strict = givens.is_some_and(|givens| givens.key == "givens" || is_f_puzzles(givens));
        let others =
            || members.iter().zip(looks).enumerate().filter(|&(at, _)| Some(at) != index).map(|(_, pair)| pair);
        // A map of regions is one whatever its key is called.
        let maps = others()
            .filter(|(_, look)| **look == Some(Look::Map))
            .filter_map(|(member, _)| Some(Member::new("regions".into(), super::syntax::parse(member.node.raw)?)));
        let maps: Vec<Member> = maps.filter(|map| !rules::is_usual_boxes(&map.node)).collect();
        let stating = others().filter(|(_, look)| **look != Some(Look::Map)).map(|(member, _)| member).chain(&maps);
        let inherited = outer.iter().copied().filter(|member| members.iter().all(|own| own.key != member.key));
        let mut found =
            self.puzzle(givens.map(|givens| &givens.node), true, stating.chain(inherited), strict, node.raw);
        let solution = others().find(|(member, look)| vocabulary::is_solution(&member.name) && look.is_some());
        let damaged = || {
            others().find(|(member, _)| {
                vocabulary::is_surely_solution(&member.name) && member.node.scalar().is_some_and(|text| text.len() > 9)
            })
        };
        let solution = solution
            .or_else(damaged)
            .or_else(|| others().find(|(_, look)| **look == Some(Look::Full)))
            .map(|(member, _)| member);
        let stated = solution.map(|member| board::grid(&member.node, self.decoder)).or(found.details.solution);
        let is_solution = |member: &Member| solution.is_some_and(|solution| solution.key == member.key);
        self.decoder.has_pairs |= solution.is_some();
        if let Some((twin, _)) = others().find(|(member, _)| givens.is_some_and(|givens| givens.key == member.key)) {
            let invalid =
                Invalid::at(twin.node.raw, format!("the key {} stands twice in one object", quoted(&twin.key)));
            found.board = Err(invalid.hinting("two records may have run together"));
        }
        if let Ok(puzzle) = &found.board
            && let Some((rival, _)) =
                others().find(|(member, look)| !is_solution(member) && self.is_rival(member, **look, puzzle.givens()))
        {
            self.decoder.notes.rival("key", &rival.key);
        }
        found.details = Details {
            solution: stated,
            ..details(others().map(|(member, _)| member).filter(|member| !is_solution(member)))
        };
        let key = givens.map(|givens| &givens.key).filter(|_| members.len() == 1);
        found.details.id = found.details.id.or(key
            .filter(|key| vocabulary::puzzle_rank(&vocabulary::normal(key)).is_none())
            .map(|key| key.to_string()));
        Hit { scattered: !outer.is_empty(), ..Hit::new(found, node) }
    }

    /// Whether the member holds another puzzle, rather than a state of the game with these givens.
    fn is_rival(&self, member: &Member, look: Option<Look>, givens: &Grid) -> bool {
        let is_container = look.is_none() && member.node.scalar().is_none() && !rules::is_descriptive(&member.name);
        if !(look == Some(Look::Puzzle) || is_container) || rules::is_rule(&member.name) {
            return false;
        }
        let hits = Search { decoder: &mut Decoder::scratch(&self.decoder.options) }.value(&member.node, false, &[]);
        let mut grids = hits.iter().filter_map(|hit| Some(hit.found.board.as_ref().ok()?.givens()));
        grids.any(|grid| Look::of_grid(grid) == Look::Puzzle && grid.clue_count() > 0 && !extends(grid, givens))
    }

    /// An object whose members hold puzzles, and perhaps their solutions in the same order.
    fn collection<'a>(&mut self, node: &Node<'a>, members: &[Member<'a>], outer: &Outer) -> Vec<Hit<'a>> {
        // Under `killer` may stand killer puzzles rather than the rule of one.
        let is_rule = |member: &&Member| {
            rules::states_rule(member)
                && (rules::poses_puzzle(member)
                    || vocabulary::variant_named(&member.name).is_none()
                    || !self.holds_puzzle(&member.node))
        };
        let (stating, holding): (Vec<&Member>, Vec<&Member>) = members.iter().partition(is_rule);
        let inner: Vec<&Member> = outer
            .iter()
            .copied()
            .filter(|member| stating.iter().all(|own| own.key != member.key))
            .chain(stating.iter().copied())
            .collect();
        let (mut hits, mut solutions) = (Vec::new(), Vec::new());
        for member in &holding {
            match vocabulary::is_solution(&member.name) {
                true => solutions.extend(self.whatever(&member.node, &[])),
                false => hits.extend(self.member(member, &inner)),
            }
        }
        if hits.is_empty() && solutions.len() == 1 && self.decoder.has_pairs {
            return vec![Hit::new(Invalid::lone_solution(node.raw).into(), node)];
        } else if hits.is_empty() && self.decoder.options.column.is_none() {
            hits = holding
                .iter()
                .filter(|member| !solutions.is_empty() && vocabulary::is_solution(&member.name))
                .flat_map(|member| self.member(member, &inner))
                .collect();
        } else if hits.len() == solutions.len() {
            for (hit, solution) in hits.iter_mut().zip(solutions) {
                (hit.found.details.solution, hit.scattered) = (Some(solution.found.into_grid()), true);
            }
        } else if !solutions.is_empty() && !hits.is_empty() {
            self.decoder.notes.warn("solutions", || {
                format!(
                    "{} solutions cannot be matched with {} puzzles, and were passed over",
                    solutions.len(),
                    hits.len()
                )
            });
        }
        let is_series = hits.len() > 1
            && hits.iter().all(|hit| {
                hit.key.is_some() && holding.iter().any(|member| member.node.raw.as_ptr() == hit.raw.as_ptr())
                    || members.len() > 64
            });
        if is_series {
            self.add_barren(&mut hits, &holding);
        }
        if let [hit] = &mut hits[..] {
            let around = details(holding.iter().copied().filter(|member| {
                member.node.raw.len() < 16
                    || board::look(&member.node, &self.decoder.options).is_none() && member.node.scalar().is_some()
            }));
            hit.found.details.id = hit.found.details.id.take().or(around.id);
            (hit.raw, hit.key, hit.scattered) = (node.raw, None, !outer.is_empty());
        }
        hits
    }

    /// Adds the members that are named like those with puzzles, as `"7"` among `"6"` and `"8"`, but hold none.
    fn add_barren<'a>(&self, hits: &mut Vec<Hit<'a>>, members: &[&Member<'a>]) {
        let Some(series) = hits[0].key.as_deref().map(|key| stem(&vocabulary::normal(key))) else { return };
        let is_barren = |member: &&&Member| {
            let (start, end) = (member.node.raw.as_ptr(), member.node.raw.as_bytes().as_ptr_range().end);
            let next = hits.partition_point(|hit| hit.raw.as_ptr() < start);
            hits.get(next).is_none_or(|hit| hit.raw.as_ptr() >= end) && stem(&member.name) == series
        };
        let barren: Vec<Hit> = members
            .iter()
            .filter(is_barren)
            .map(|member| Hit { key: Some(member.key.to_string()), ..Hit::barren(member.node.raw) })
            .collect();
        hits.extend(barren);
        hits.sort_by_key(|hit| hit.raw.as_ptr());
    }

    /// The records under one key of a collection.
    pub fn member<'a>(&mut self, member: &Member<'a>, outer: &Outer) -> Vec<Hit<'a>> {
        let is_wanted =
            self.decoder.options.column.as_deref().is_some_and(|wanted| vocabulary::normal(wanted) == member.name);
        // A key that names a variant claims it for all that stands under it.
        let claim = vocabulary::variant_named(&member.name)
            .map(|_| Member::new("type".into(), Node { raw: member.node.raw, value: Value::Text(member.key.clone()) }));
        let inner: Vec<&Member> = outer.iter().copied().chain(&claim).collect();
        let mut hits =
            if is_wanted { self.whatever(&member.node, &inner) } else { self.value(&member.node, false, &inner) };
        if let [hit] = &mut hits[..]
            && hit.raw.len() == member.node.raw.len()
        {
            hit.key = Some(member.key.to_string());
            let is_telling = vocabulary::puzzle_rank(&member.name).is_none();
            hit.found.details.id = hit.found.details.id.take().or(hit.key.clone().filter(|_| is_telling));
        }
        hits
    }

    /// The records in a value, whichever key the user asked for.
    fn whatever<'a>(&mut self, node: &Node<'a>, outer: &Outer) -> Vec<Hit<'a>> {
        let wanted = self.decoder.options.column.take();
        let hits = self.value(node, false, outer);
        self.decoder.options.column = wanted;
        hits
    }
}

fn details<'n, 'a: 'n>(members: impl Iterator<Item = &'n Member<'a>> + Clone) -> Details {
    let scalars = || members.clone().filter(|member| member.node.scalar().is_some());
    let id = scalars()
        .filter_map(|member| Some((vocabulary::id_rank(&member.name)?, member)))
        .min_by_key(|&(rank, _)| rank)
        .map(|(_, member)| member);
    let text = |member: &Member| member.node.scalar().unwrap_or(member.node.raw).to_owned();
    let others =
        members.clone().filter(|member| id.is_none_or(|id| id.key != member.key) && !rules::is_rule(&member.name));
    // We write a record's other columns under one key, where they cannot be taken for rules.
    let spread = |member: &'n Member<'a>| {
        member.node.members().filter(|_| member.key == "fields").unwrap_or(std::slice::from_ref(member))
    };
    Details {
        id: id.map(text),
        fields: others.flat_map(spread).map(|member| (member.key.to_string(), text(member))).collect(),
        clues: scalars()
            .filter(|member| vocabulary::is_clue_count(&member.name))
            .find_map(|member| member.node.number()),
        solution: None,
    }
}
