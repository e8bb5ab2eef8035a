//! Where each word, rule and board stands on a page, in points from its top left corner.

use super::contents::{Booklet, Entry};
use super::layout::{Area, CAPTION, HEADER};
use super::pages::{AROUND_RULES, Page, Shows};
use super::words::{BODY, Face, HEADING, LEAD_IN, LIST, NOTE, NUMBER, TITLE, shortened, wrapped};
use crate::draw::picture::Picture;
use crate::draw::shapes::Anchor;

const CONTENTS_LINE: f32 = 19.0;
const WIDEST_CONTENTS: f32 = 320.0;
const MOST_TITLE_LINES: usize = 4;
/// Between words that share a line.
const GAP: f32 = 7.0;

pub(super) struct Sheet<'a> {
    pub number: usize,
    pub items: Vec<Item<'a>>,
}

pub(super) enum Item<'a> {
    Words(Words),
    /// A level line of the finest width.
    Rule {
        left: f32,
        y: f32,
        width: f32,
    },
    Board(Board<'a>),
}

pub(super) struct Words {
    pub text: String,
    pub face: Face,
    pub anchor: Anchor,
    pub x: f32,
    pub baseline: f32,
    /// The page that they refer to.
    pub link: Option<usize>,
}

pub(super) struct Board<'a> {
    pub entry: &'a Entry,
    pub shows: Shows,
    pub left: f32,
    pub top: f32,
    /// The side of a cell.
    pub cell: f32,
}

impl Board<'_> {
    pub fn picture(&self) -> Picture {
        match (self.shows, &self.entry.solution) {
            (Shows::Answers, Ok(solution)) => Picture::new(&self.entry.puzzle).filled(solution),
            _ => Picture::new(&self.entry.puzzle),
        }
    }
}

/// Pages of boards, with the number of the first.
struct Part<'a, 'b> {
    first: usize,
    pages: &'b [Page<'a>],
}

impl Part<'_, '_> {
    /// The number of the page that shows the entry.
    fn page_of(&self, entry: &Entry) -> usize {
        self.first + self.pages.partition_point(|page| page.entries[0].number <= entry.number) - 1
    }
}

impl Booklet {
    /// All its pages: the title and the contents if it has sections, the puzzles, and the answers.
    pub(super) fn sheets(&self) -> Vec<Sheet<'_>> {
        let mut pages = self.puzzle_pages();
        let puzzle_pages = pages.len();
        pages.extend(self.answer_pages());
        // How many pages the contents take does not depend on the numbers in them.
        let first = 1 + self.front_matter(&pages, 0).len();
        let mut sheets = self.front_matter(&pages, first);
        let (puzzles, answers) = pages.split_at(puzzle_pages);
        let (puzzles, answers) = (Part { first, pages: puzzles }, Part { first: first + puzzle_pages, pages: answers });
        for (number, page) in (first..).zip(&pages) {
            sheets.push(self.sheet(number, page, if page.shows == Shows::Puzzles { &answers } else { &puzzles }));
        }
        sheets
    }

    /// The title and the contents, for pages of boards that are numbered from `first`.
    fn front_matter(&self, pages: &[Page], mut first: usize) -> Vec<Sheet<'_>> {
        if self.sections.is_empty() {
            return Vec::new();
        }
        let parts = Vec::from_iter(pages.chunk_by(|_, next| !next.opens_part));
        let (mut sheets, mut sheet, area) = (Vec::new(), Sheet::new(1), self.paper.type_area(1));
        let face = Face { size: TITLE.size.min(area.width / 11.0).floor().max(HEADING.size), ..TITLE };
        let title = shortened(&self.title, face, area.width * (MOST_TITLE_LINES - 1) as f32);
        let title = wrapped(&title, face, area.width);
        let height = (title.len() + 1) as f32 * face.leading() + parts.len() as f32 * CONTENTS_LINE;
        let mut y = area.top + ((area.height - height) * 0.4).max(0.0);
        for line in title {
            y += face.leading();
            sheet.write(line, face, Anchor::Middle, (area.left + area.width / 2.0, y));
        }
        y += face.leading();
        for part in parts {
            if y + CONTENTS_LINE > area.top + area.height {
                let next = Sheet::new(sheet.number + 1);
                sheets.push(std::mem::replace(&mut sheet, next));
                y = area.top;
            }
            y += CONTENTS_LINE;
            sheet.list(part, first, self.paper.type_area(sheet.number), y);
            first += part.len();
        }
        sheets.push(sheet);
        sheets
    }

    /// `others` has the answers to the page's puzzles, or the puzzles of its answers.
    fn sheet<'a>(&self, number: usize, page: &Page<'a>, others: &Part) -> Sheet<'a> {
        let (mut sheet, area) = (Sheet::new(number), self.paper.type_area(number));
        match (page.opens_part, self.sections.is_empty()) {
            (true, false) => sheet.head(area, (page.part, HEADING), &self.title),
            (true, true) if number == 1 => sheet.head(area, (&self.title, HEADING), page.part),
            _ => sheet.head(area, (&self.title, BODY), page.part),
        }
        let mut y = area.body().top + AROUND_RULES;
        let lead_in = page.rules.first().map(|_| ("How to play", LEAD_IN));
        for (line, face) in lead_in.into_iter().chain(page.rules.iter().map(|&line| (line, BODY))) {
            y += BODY.leading();
            sheet.write(line, face, Anchor::Start, (area.left, y));
        }
        for (at, entry) in page.entries.iter().enumerate() {
            let cell = entry.cell_within(page.arrangement.width, page.arrangement.height);
            let (width, height) = (entry.extent.0 * cell, entry.extent.1 * cell);
            let (middle, top) = page.arrangement.place(page.room(area.body()), at, height);
            let figure = Area { left: middle - width / 2.0, top, width, height: CAPTION + height };
            sheet.caption(figure, entry, page.shows, others.page_of(entry));
            match (page.shows, &entry.solution) {
                (Shows::Answers, Err(why)) => sheet.paragraph(why, Anchor::Middle, figure.below(figure.height / 2.5)),
                (shows, _) => {
                    sheet.items.push(Item::Board(Board { entry, shows, left: figure.left, top: top + CAPTION, cell }));
                }
            }
            let width = page.arrangement.side().max(width);
            let below = Area { left: middle - width / 2.0, width, ..figure.below(figure.height) };
            sheet.paragraph(&page.note(entry), Anchor::Start, below);
        }
        let foot = (area.left + area.width / 2.0, area.top + area.height - 2.0);
        sheet.write(&number.to_string(), BODY, Anchor::Middle, foot);
        sheet
    }
}

impl Sheet<'_> {
    fn new(number: usize) -> Self {
        Self { number, items: Vec::new() }
    }

    fn write(&mut self, text: &str, face: Face, anchor: Anchor, (x, baseline): (f32, f32)) {
        if !text.is_empty() {
            self.items.push(Item::Words(Words { text: text.to_owned(), face, anchor, x, baseline, link: None }));
        }
    }

    /// Words that end at that point, and lead to a page.
    fn refer(&mut self, text: String, face: Face, (x, baseline): (f32, f32), page: usize) {
        self.items.push(Item::Words(Words { text, face, anchor: Anchor::End, x, baseline, link: Some(page) }));
    }

    fn paragraph(&mut self, text: &str, anchor: Anchor, area: Area) {
        let x = area.left + if anchor == Anchor::Middle { area.width / 2.0 } else { 0.0 };
        for (at, line) in wrapped(text, NOTE, area.width).into_iter().enumerate() {
            self.write(line, NOTE, anchor, (x, area.top + (at + 1) as f32 * NOTE.leading()));
        }
    }

    /// The words on the left have the first claim to room, and a heading is set smaller before it is cut.
    fn head(&mut self, area: Area, (left, face): (&str, Face), right: &str) {
        let room = area.width - GAP - BODY.width(right).min(area.width / if face == BODY { 2.0 } else { 4.0 });
        let size = (face.size * room / face.width(left).max(room)).floor();
        let face = if size > NUMBER.size { Face { size, ..face } } else { BODY };
        let (left, y) = (shortened(left, face, room), area.top + HEADER - 12.0);
        self.write(&left, face, Anchor::Start, (area.left, y));
        let right = shortened(right, BODY, area.width - GAP - face.width(&left) + 0.1);
        self.write(&right, BODY, Anchor::End, (area.left + area.width, y));
        self.items.push(Item::Rule { left: area.left, y: y + 6.0, width: area.width });
    }

    /// A line of the contents, for the part that starts on page `first`.
    fn list(&mut self, part: &[Page], first: usize, area: Area, y: f32) {
        let width = area.width.min(WIDEST_CONTENTS);
        let left = area.left + (area.width - width) / 2.0;
        let (start, count) = (part[0].entries[0].number, part.iter().map(|page| page.entries.len()).sum::<usize>());
        let numbers = if count > 1 { format!("No. {start}–{}", start + count - 1) } else { format!("No. {start}") };
        let (numbers_end, baseline) = (left + width - LIST.width("00000") - GAP, y - 6.0);
        let name = shortened(part[0].part, LIST, numbers_end - left - BODY.width(&numbers) - GAP);
        self.write(&name, LIST, Anchor::Start, (left, baseline));
        self.write(&numbers, BODY, Anchor::End, (numbers_end, baseline));
        self.refer(first.to_string(), LIST, (left + width, baseline), first);
        self.items.push(Item::Rule { left, y, width });
    }

    /// The number is always there. The page to turn to, the grade and the title follow as room allows.
    fn caption(&mut self, figure: Area, entry: &Entry, shows: Shows, other_page: usize) {
        let (number, y) = (entry.number.to_string(), figure.top + CAPTION - 4.0);
        let name = if entry.title.is_empty() || entry.title == number {
            number.clone()
        } else {
            format!("{number}. {}", entry.title)
        };
        let grade = if shows == Shows::Puzzles { &entry.grade[..] } else { "" };
        let mut room = figure.width - NUMBER.width(&number) - GAP;
        let wanted = NUMBER.width(&name) + BODY.width(grade) + 2.0 * GAP;
        let long = format!("solution p. {other_page}");
        let has_room = shows == Shows::Puzzles && wanted + NOTE.width(&long) <= figure.width;
        let see = Some(if has_room { long } else { format!("p. {other_page}") }).filter(|see| NOTE.width(see) <= room);
        let see_width = see.as_ref().map_or(0.0, |see| NOTE.width(see) + GAP);
        room -= see_width;
        let grade = shortened(grade, BODY, room);
        room -= if grade.is_empty() { 0.0 } else { BODY.width(&grade) + GAP };
        let name = shortened(&name, NUMBER, room + GAP + NUMBER.width(&number));
        let name = if name.starts_with(&format!("{number}. ")) { name } else { number };
        let right = figure.left + figure.width;
        self.write(&name, NUMBER, Anchor::Start, (figure.left, y));
        self.write(&grade, BODY, Anchor::End, (right - see_width, y));
        if let Some(see) = see {
            self.refer(see, NOTE, (right, y), other_page);
        }
    }
}
