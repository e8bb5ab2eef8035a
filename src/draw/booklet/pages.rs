//! Which puzzles and answers share each page.

use super::contents::{Booklet, Entry};
use super::layout::{Area, Arrangement, MM};
use super::words::{BODY, wrapped};

pub(super) const SOLUTIONS: &str = "Solutions";
/// The smallest cells that a pencil can work in, and that can be read, where the count for a page is left to us.
const CELL_TO_WRITE_IN: f32 = 7.7 * MM;
const CELL_TO_READ: f32 = 5.0 * MM;
/// Above the rules at the head of a page, and below them.
pub(super) const AROUND_RULES: f32 = 4.0;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Shows {
    Puzzles,
    Answers,
}

/// A page of boards.
pub(super) struct Page<'a> {
    pub shows: Shows,
    /// The name of the part of the booklet that it is in.
    pub part: &'a str,
    pub opens_part: bool,
    /// The lines at its head that say how to play.
    pub rules: Vec<&'a str>,
    pub arrangement: Arrangement,
    pub entries: &'a [Entry],
}

impl Page<'_> {
    /// The words under one of its boards.
    pub fn note(&self, entry: &Entry) -> String {
        note(entry, self.shows, is_mixed(self.entries))
    }

    /// The part of a page's body that its boards have.
    pub fn room(&self, body: Area) -> Area {
        below_rules(body, &self.rules)
    }
}

fn below_rules(body: Area, rules: &[&str]) -> Area {
    body.below(if rules.is_empty() { 0.0 } else { (rules.len() + 1) as f32 * BODY.leading() + 2.0 * AROUND_RULES })
}

fn is_mixed(entries: &[Entry]) -> bool {
    entries.iter().any(|entry| entry.how_to_play != entries[0].how_to_play)
}

/// Where puzzles of several kinds share a page, each has its own rules under it.
fn note(entry: &Entry, shows: Shows, is_mixed: bool) -> String {
    match shows {
        Shows::Puzzles if is_mixed => format!("{} {}", entry.how_to_play, entry.not_read()).trim_end().to_owned(),
        Shows::Puzzles => entry.not_read(),
        Shows::Answers => String::new(),
    }
}

impl Booklet {
    /// The pages of puzzles. The rules are stated wherever they are not those of the page before.
    pub(super) fn puzzle_pages(&self) -> Vec<Page<'_>> {
        let (body, mut pages) = (self.paper.type_area(1).body(), Vec::<Page>::new());
        for section in self.entries.chunk_by(|one, next| one.section == next.section) {
            let part = section[0].section.checked_sub(1).map_or("Puzzles", |at| &self.sections[at]);
            let mut rest = section;
            while let Some(first) = rest.first() {
                let before = pages.last().filter(|page| !is_mixed(page.entries));
                let before = before.filter(|page| page.entries[0].how_to_play == first.how_to_play);
                let mut rules =
                    if before.is_some() { Vec::new() } else { wrapped(&first.how_to_play, BODY, body.width) };
                let (entries, boards) = match self.per_page {
                    Some(boards) => (&rest[..boards.min(rest.len())], boards),
                    None => {
                        let alike = rest.iter().take_while(|entry| entry.how_to_play == first.how_to_play);
                        let room = below_rules(body, &rules);
                        let (count, boards) = fill(alike.map(|entry| self.puzzles_beside(entry, room)));
                        (&rest[..count], boards)
                    }
                };
                let is_mixed = is_mixed(entries);
                if is_mixed {
                    rules.clear();
                }
                let notes = entries.iter().map(|entry| note(entry, Shows::Puzzles, is_mixed));
                let longest = notes.max_by_key(String::len).unwrap_or_default();
                let mut arrangement = below_rules(body, &rules).arrange(boards, &longest);
                // Facing pages look alike if the rules on the first cost its boards little.
                if let Some(before) = before.map(|page| page.arrangement).filter(|before| before.boards == boards) {
                    let shrunk = arrangement.shrunk_to(before);
                    let is_legible = |entry: &Entry| is_enough(entry, shrunk, 0.0);
                    if shrunk.side() > 0.95 * arrangement.side() && entries.iter().all(is_legible) {
                        arrangement = shrunk;
                    }
                }
                let opens_part = rest.len() == section.len();
                pages.push(Page { shows: Shows::Puzzles, part, opens_part, rules, arrangement, entries });
                rest = &rest[entries.len()..];
            }
        }
        pages
    }

    pub(super) fn answer_pages(&self) -> Vec<Page<'_>> {
        let (body, mut pages, mut rest) = (self.paper.type_area(1).body(), Vec::new(), &self.entries[..]);
        while !rest.is_empty() {
            let (count, boards) = fill(rest.iter().map(|entry| self.answers_beside(entry, body)));
            let entries;
            (entries, rest) = rest.split_at(count);
            let (opens_part, arrangement) = (pages.is_empty(), body.arrange(boards, ""));
            pages.push(Page {
                shows: Shows::Answers,
                part: SOLUTIONS,
                opens_part,
                rules: Vec::new(),
                arrangement,
                entries,
            });
        }
        pages
    }

    /// How many puzzles like this one fit.
    fn puzzles_beside(&self, entry: &Entry, room: Area) -> usize {
        let usual = match entry.span() {
            ..=6 => 6,
            7..=12 => 4,
            13..=16 => 2,
            _ => 1,
        };
        let cell = self.paper.trim.map_or(0.0, |_| CELL_TO_WRITE_IN);
        room.capacity(usual, &entry.not_read(), |arrangement| is_enough(entry, arrangement, cell))
    }

    /// How many answers like this one fit. There are no fewer than the puzzles that were asked for on a page.
    fn answers_beside(&self, entry: &Entry, room: Area) -> usize {
        let usual = match entry.span() {
            ..=9 => 12,
            10..=16 => 6,
            17..=25 => 4,
            _ => 1,
        };
        let cell = self.paper.trim.map_or(0.0, |_| CELL_TO_READ);
        room.capacity(usual, "", |arrangement| is_enough(entry, arrangement, cell)).max(self.per_page.unwrap_or(1))
    }
}

fn is_enough(entry: &Entry, arrangement: Arrangement, cell: f32) -> bool {
    entry.cell_within(arrangement.width, arrangement.height) >= entry.least_cell.max(cell)
}

/// Takes boards, each of which allows only so many on its page, while there is room. Gives how many were taken, and how
/// many places the page has.
fn fill(capacities: impl Iterator<Item = usize>) -> (usize, usize) {
    let (mut count, mut places) = (0, usize::MAX);
    for capacity in capacities {
        if count >= places.min(capacity) {
            break;
        }
        (count, places) = (count + 1, places.min(capacity));
    }
    (count, places)
}
