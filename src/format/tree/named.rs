//! One draft from named values, whether they are an object's keys, a table's columns or an element's attributes.

use super::{
    game, general,
    keys::Caution,
    rules::{self, Stated},
    syntax::{Member, Node, Value},
    value,
};
use crate::exchange;
use crate::format::{
    board::Look,
    decoder::Decoder,
    draft::{Draft, Kind, Leftover},
    error::{Invalid, quoted},
    options::ReadOptions,
    record::{Details, Field},
    vocabulary::{self, is_solution, is_surely_puzzle, normal, puzzle_rank},
};
use crate::puzzle::{Cell, MAX_SIZE, Puzzle};
use itertools::Itertools;

/// What stands under one name: in a table, in most rows of its head.
pub(in crate::format) struct Column<'n> {
    /// The normal name.
    pub name: &'n str,
    pub look: Option<Look>,
    /// The length of the longest value.
    pub length: usize,
    /// Whether it is a count, a flag, an object or names of cells, so that not even its name makes it a damaged puzzle.
    pub is_other: bool,
}

impl<'n> Column<'n> {
    pub fn of(member: &'n Member, options: &ReadOptions) -> Self {
        let (name, node) = (&*member.name, &member.node);
        let is_listed = || (puzzle_rank(name).is_some() || name == "hints") && value::is_listed(node);
        let look = may_hold_board(name).then(|| value::look(node, options).or(is_listed().then_some(Look::Puzzle)));
        let is_count = node.number().is_some_and(|count| count <= MAX_SIZE * MAX_SIZE);
        let is_other = is_count || node.is_true() || node.members().is_some();
        Self { name, look: look.flatten(), length: node.scalar().map_or(0, str::len), is_other }
    }

    /// What most rows of a table have under that name, from their values and what those look like.
    pub fn of_rows(name: &'n str, values: &[&str], looks: &[Look]) -> Self {
        let values = values.iter().filter(|value| !value.is_empty()).collect_vec();
        let most = |test: fn(Look) -> bool| looks.iter().filter(|look| test(**look)).count() * 2 > looks.len();
        let look = match looks.iter().find(|look| !look.is_grid()) {
            _ if looks.is_empty() || looks.len() * 3 < values.len() || !may_hold_board(name) => None,
            Some(other) if most(|look| !look.is_grid()) => Some(*other),
            _ if most(|look| !look.has_blanks()) => Some(Look::Full),
            _ => Some(if looks.contains(&Look::Puzzle) { Look::Puzzle } else { Look::Faulty(true) }),
        };
        // An id or a solution may be missing from the head and be there further down.
        let least = if vocabulary::is_surely_solution(name) && values.is_empty() {
            16
        } else {
            usize::from(vocabulary::id_rank(name).is_some())
        };
        let length = values.iter().map(|value| value.len()).fold(least, usize::max);
        let are_counts = (1..=9).contains(&length) && values.iter().all(|it| vocabulary::count(it).is_some());
        let name_cells =
            !values.is_empty() && values.iter().all(|it| it.split(' ').all(|word| word.parse::<Cell>().is_ok()));
        let is_other = are_counts || name_cells;
        Self { name, look, length, is_other }
    }
}

/// A UUID of digits alone has the look of a 6x6.
fn may_hold_board(name: &str) -> bool {
    !rules::is_rule(name) && !matches!(name, "id" | "uuid" | "notes")
}

/// Which of the named values is what.
#[derive(Default)]
pub(in crate::format) struct Roles {
    /// One value, or one for each cell.
    pub puzzle: Vec<usize>,
    pub solution: Vec<usize>,
    pub answer: Option<usize>,
    pub id: Option<usize>,
    pub clues: Option<usize>,
    /// Maps of regions or cages under a name that is no rule's.
    pub maps: Vec<(usize, Option<Look>)>,
    /// Further grids, which are not read.
    pub others: Vec<usize>,
    /// In a table, rules are fields too.
    pub is_table: bool,
}

/// The column that the user means by a name.
pub(in crate::format) fn position(columns: &[Column], wanted: Option<&str>) -> Option<usize> {
    let wanted = normal(wanted?);
    columns.iter().position(|column| column.name == wanted)
}

/// The columns that have the best claim to be the puzzle: boards before damaged values, and names before blanks.
pub(in crate::format) fn puzzles(columns: &[Column], answer: Option<usize>) -> Vec<usize> {
    let all = || (0..columns.len()).filter(|&at| Some(at) != answer && !is_solution(columns[at].name));
    let open = all().filter(|&at| columns[at].look.is_some_and(Look::has_blanks)).collect_vec();
    let best = |among: &dyn Fn(&Column) -> bool| {
        let named = all().filter(|&at| among(&columns[at]) && puzzle_rank(columns[at].name).is_some());
        Some(named.min_set_by_key(|&at| puzzle_rank(columns[at].name))).filter(|best| !best.is_empty())
    };
    // A full grid called `board` is the solution of the open one beside it, whatever that is called.
    let is_board = |it: &Column| match it.look {
        Some(look) => look.has_blanks() || look.is_grid() && (open.is_empty() || is_surely_puzzle(it.name)),
        None => it.name == "givens" && !it.is_other && it.length > 0,
    };
    let is_solved = columns.iter().any(|it| it.look.is_some() && is_solution(it.name));
    let is_damaged = |it: &Column| !it.is_other && (is_surely_puzzle(it.name) || is_solved);
    best(&is_board)
        .or(Some(open.clone()).filter(|open| !open.is_empty()))
        .or_else(|| best(&is_damaged))
        .unwrap_or_default()
}

impl Roles {
    /// Finds the solution, the id and the rest, once the puzzle is known.
    pub fn new(columns: &[Column], puzzle: Vec<usize>, cells: Vec<usize>, answer: Option<usize>) -> Self {
        let is_free = |at: &usize| !puzzle.contains(at) && !cells.contains(at) && Some(*at) != answer;
        let free = (0..columns.len()).filter(is_free).collect_vec();
        let find = |test: &dyn Fn(&Column) -> bool| free.iter().copied().find(|&at| test(&columns[at]));
        let solution = find(&|it| is_solution(it.name) && it.look.is_some_and(Look::is_grid))
            .or_else(|| find(&|it| vocabulary::is_surely_solution(it.name) && !it.is_other && it.length > 9))
            .or_else(|| find(&|it| it.name == "solution" && columns.iter().any(|it| general::key(it.name).is_some())))
            .or_else(|| find(&|it| it.look == Some(Look::Full) && answer.is_none() && it.name != "entries"))
            .filter(|_| cells.is_empty());
        let is_map = |at: &usize| matches!(columns[*at].look, Some(Look::Map(_))) && !is_solution(columns[*at].name);
        let is_other =
            |at: &usize| matches!(columns[*at].look, Some(Look::Puzzle | Look::Full)) && Some(*at) != solution;
        let ids = free
            .iter()
            .filter(|&&at| columns[at].length > 0 && columns[at].look.is_none())
            .filter_map(|&at| Some((vocabulary::id_rank(columns[at].name)?, at)));
        Self {
            id: ids.min().map(|(_, at)| at),
            clues: find(&|it| vocabulary::is_clue_count(it.name) && it.length < 16 && it.look.is_none()),
            maps: free.iter().copied().filter(is_map).map(|at| (at, columns[at].look)).collect(),
            others: free.iter().copied().filter(is_other).collect(),
            solution: solution.into_iter().chain(cells).collect(),
            puzzle,
            answer,
            is_table: false,
        }
    }

    /// Whether the value at that place is kept as a field.
    pub fn is_field(&self, at: usize) -> bool {
        !self.puzzle.contains(&at) && !self.solution.contains(&at) && self.id != Some(at)
    }

    pub fn fields(&self, members: &[Member]) -> Vec<Field> {
        let mut fields = Vec::new();
        for (at, member) in members.iter().enumerate().filter(|(at, _)| self.is_field(*at)) {
            match member.node.members() {
                // We write a record's other columns under one key, where they cannot be taken for rules.
                Some(inner) if member.key == "fields" && !self.is_table => {
                    fields.extend(inner.iter().map(Member::to_field))
                }
                _ if member.key.is_empty() && member.node.written().is_empty() => {}
                _ if member.name == "unread" || !self.is_table && rules::is_restated(member) => {}
                _ if member.key.is_empty() => fields.push(Field { name: name_of(members, at), ..member.to_field() }),
                _ => fields.push(member.to_field()),
            }
        }
        fields
    }

    /// The draft. `outer` are the members around it that state rules for all within, and `read` is what its puzzle's
    /// value is if that holds a whole record.
    pub fn draft(
        &self,
        members: &[Member],
        outer: &[&Member],
        read: Option<Draft>,
        whole: &str,
        decoder: &mut Decoder,
    ) -> Draft {
        let givens = gathered(members, &self.puzzle, whole);
        let key =
            self.puzzle.iter().exactly_one().ok().and_then(|&at| members.get(at)).map_or("", |member| &member.key);
        let is_our_form = key == "givens" && !self.is_table;
        // Only a link or an object has a title and fields of its own.
        let is_nested =
            read.is_some() || givens.as_ref().is_some_and(|node| exchange::find_link(node.text()).is_some());
        let caution = if is_our_form { Caution::Strict } else { Caution::Usual };
        let mut draft = match self.stated(members, outer, caution, &decoder.options) {
            Ok(stated) => stated.draft(givens.as_ref(), read, whole, decoder),
            Err(invalid) => invalid.into(),
        };
        draft.is_shape_stated |= is_our_form;
        draft.leftovers.extend(Leftover::names(key, "the name of the puzzle's column"));
        if let Some(twin) = members.iter().filter(|member| member.key == key && !key.is_empty()).nth(1) {
            let invalid = Invalid::at(twin.node.raw, format!("the name {} stands twice in one record", quoted(key)));
            draft.board = Err(invalid.hinting("two records may have run together"));
        }
        // What stands beside someone's answers may be made of them.
        if let (Ok(puzzle), None, None) = (&draft.board, self.answer, &decoder.options.column) {
            draft.leftovers.extend(self.rivals(members, puzzle, &decoder.options));
        }
        let puzzle = draft.board.as_ref().ok().filter(|_| self.answer.is_none());
        let game = puzzle.and_then(|puzzle| game::read(members, &self.others, puzzle, decoder));
        if let Some(game) = game.clone().filter(|_| decoder.saved_game()) {
            draft.board = game.and_then(|game| game.as_it_stands().map_err(|why| Invalid::at(whole, why)));
        }
        let is_written = |node: &Node| !matches!(node.text().trim(), "" | "null" | "None" | "NaN" | "nan");
        let solution = gathered(members, &self.solution, whole).filter(is_written).map(|node| {
            value::solution(&node, draft.board.as_ref().ok(), decoder)
                .map_err(|invalid| invalid.written_as(node.text()))
        });
        let text = |at: Option<usize>| members.get(at?).map(|member| member.node.written());
        let (inner, own_id) = (draft.details, text(self.id).filter(|id| !id.is_empty()));
        let (inner_id, inner_fields) = if is_nested { (inner.id, inner.fields) } else { (None, Vec::new()) };
        let title = inner_id.clone().filter(|_| own_id.is_some()).map(|title| Field::text("title", title));
        draft.details = Details {
            id: own_id.map(String::from).or(inner_id),
            clues: text(self.clues).and_then(vocabulary::count),
            fields: self.fields(members).into_iter().chain(title).chain(inner_fields).collect(),
            columns: members.iter().map(Member::to_field).collect(),
            solution: solution.or(inner.solution),
            answer: self.answer.map(|at| text(Some(at)).unwrap_or_default().into()),
            other_grids: self.others.iter().map(|&at| name_of(members, at)).collect(),
            game: game.map(|game| game.map(Box::new).map_err(|invalid| invalid.reason().to_string())),
            is_scattered: !outer.is_empty(),
            ..Details::default()
        };
        draft
    }

    fn stated<'n, 'a>(
        &self,
        members: &'n [Member<'a>],
        outer: &[&'n Member<'a>],
        caution: Caution,
        options: &ReadOptions,
    ) -> Result<Stated<'n, 'a>, Invalid> {
        let mut stated = Stated::default();
        for (at, member) in members.iter().enumerate() {
            match self.maps.iter().find(|(map, _)| *map == at) {
                Some((_, look)) if !member.node.is_nothing() => stated.add_map(member, *look, options)?,
                _ if self.puzzle.contains(&at) || self.solution.contains(&at) || self.answer == Some(at) => {}
                _ => stated.add(member, caution)?,
            }
        }
        // A record's own flag or shape overrules that of its set. Lists of rules add up.
        let is_inherited = |member: &&&Member| {
            vocabulary::is_rule_list(&member.name)
                || !rules::is_rule(&member.name)
                || members.iter().all(|own| own.key != member.key)
        };
        outer.iter().filter(is_inherited).try_for_each(|member| stated.add(member, Caution::Usual))?;
        Ok(stated)
    }

    /// The other values that are named like a puzzle and hold one, which does not just carry this one further.
    fn rivals(&self, members: &[Member], puzzle: &Puzzle, options: &ReadOptions) -> Vec<Leftover> {
        let is_rival = |&(at, member): &(usize, &Member)| {
            if !self.is_field(at)
                || member.node.raw.len() < 16
                || !vocabulary::is_rival(&member.name)
                || rules::is_rule(&member.name)
            {
                return false;
            }
            let grid = || value::grid(&member.node, None, &mut Decoder::scratch(options)).ok();
            let is_other = |grid: crate::puzzle::Grid| {
                grid.clue_count() > 0 && !puzzle.givens().filled().all(|(cell, digit)| grid.get(cell) == Some(digit))
            };
            value::look(&member.node, options).is_some_and(|look| look.is_sound() && look.is_grid())
                && grid().is_some_and(is_other)
        };
        let rivals = members.iter().enumerate().filter(is_rival);
        rivals.map(|(at, member)| Leftover::new(Kind::Rival(name_of(members, at)), member.node.raw)).collect()
    }
}

/// The value at the one place, or those at several as a list of cells.
fn gathered<'a>(members: &[Member<'a>], places: &[usize], whole: &'a str) -> Option<Node<'a>> {
    let mut nodes = places.iter().filter_map(|&at| Some(members.get(at)?.node.clone()));
    if places.len() > 1 { Some(Node { raw: whole, value: Value::List(nodes.collect()) }) } else { nodes.next() }
}

fn name_of(members: &[Member], at: usize) -> String {
    let key = members.get(at).map(|member| member.key.to_string()).filter(|key| !key.is_empty());
    key.unwrap_or_else(|| format!("column {}", at + 1))
}
