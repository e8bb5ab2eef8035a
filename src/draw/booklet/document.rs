//! A booklet's contents, and its pages as HTML.

use super::layout::{Arrangement, Paper};
use super::paper::{Gutter, Trim};
use crate::draw::page::page;
use crate::draw::picture::Picture;
use crate::puzzle::{Constraint, Grid, Puzzle};
use maud::{Markup, PreEscaped, html};

const MOST_PER_PAGE: usize = 12;
const SOLUTIONS: &str = "Solutions";

/// A print-ready HTML document: several puzzles a page, with the solutions at the back.
///
/// It prints what it is given and solves nothing, so pass it verified solutions.
///
/// ```
/// use ninefold::{Booklet, Puzzle};
///
/// let mut booklet = Booklet::new("Sunday puzzles");
/// booklet.add("Warm-up", &Puzzle::new(".234341221434321".parse()?)?, Ok(&"1234341221434321".parse()?));
/// booklet.add("", &Puzzle::new("1...............".parse()?)?, Err("It has several solutions."));
/// assert_eq!(booklet.html().matches("<svg").count(), 3);
/// # Ok::<(), ninefold::BoardError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Booklet {
    title: String,
    per_page: Option<usize>,
    paper: Paper,
    /// The names of the sections so far.
    sections: Vec<String>,
    entries: Vec<Entry>,
}

#[derive(Clone, Debug)]
struct Entry {
    number: usize,
    /// How many sections had been started when it was added.
    section: usize,
    title: String,
    grade: String,
    unread: String,
    puzzle: Puzzle,
    solution: Result<Grid, String>,
}

/// A page of boards.
struct Page<'a> {
    number: usize,
    /// The name of the part of the booklet that it is in.
    part: &'a str,
    opens_part: bool,
    arrangement: Arrangement,
    entries: &'a [Entry],
}

impl Booklet {
    /// An empty booklet with this title at the head of every page.
    pub fn new(title: &str) -> Self {
        Self {
            title: title.to_owned(),
            per_page: None,
            paper: Paper::default(),
            sections: Vec::new(),
            entries: Vec::new(),
        }
    }

    /// How many puzzles share a page, from 1 to 12. By default 6 up to 6x6, 4 up to 12x12, 2 up to 16x16, and then 1;
    /// on a trimmed page, fewer if the cells would be under 8 mm.
    #[must_use]
    pub fn per_page(self, puzzles: usize) -> Self {
        Self { per_page: Some(puzzles.clamp(1, MOST_PER_PAGE)), ..self }
    }

    /// The size of the pages. By default they fit both A4 and US Letter.
    #[must_use]
    pub fn trim(self, trim: Trim) -> Self {
        Self { paper: Paper { trim: Some(trim), ..self.paper }, ..self }
    }

    /// Room for the binding: on the left of odd pages, and on the right of even ones.
    #[must_use]
    pub fn gutter(self, gutter: Gutter) -> Self {
        Self { paper: Paper { gutter, ..self.paper }, ..self }
    }

    /// The puzzles that are added next start a new page under this name. A booklet with sections opens with its
    /// title and contents.
    pub(crate) fn start_section(&mut self, name: &str) {
        self.sections.push(name.to_owned());
    }

    /// Adds a puzzle with its solution, or with the words to print in the solution's place.
    /// Puzzles are numbered from 1, and the title may be empty.
    pub fn add(&mut self, title: &str, puzzle: &Puzzle, solution: Result<&Grid, &str>) {
        self.add_graded(title, "", &[], puzzle, solution);
    }

    /// As [`Booklet::add`], with a grade to print above the puzzle, and what was not read to print under it.
    pub(crate) fn add_graded(
        &mut self,
        title: &str,
        grade: &str,
        unread: &[String],
        puzzle: &Puzzle,
        solution: Result<&Grid, &str>,
    ) {
        self.entries.push(Entry {
            number: self.entries.len() + 1,
            section: self.sections.len(),
            title: title.to_owned(),
            grade: grade.to_owned(),
            unread: crate::draw::picture::not_read(unread),
            puzzle: puzzle.clone(),
            solution: solution.cloned().map_err(str::to_owned),
        });
    }

    /// The whole document, which needs no other file.
    pub fn html(&self) -> String {
        let has_contents = !self.sections.is_empty();
        let mut puzzles = Vec::new();
        for entries in self.entries.chunk_by(|one, next| one.section == next.section) {
            let part = entries[0].section.checked_sub(1).map_or("Puzzles", |at| &self.sections[at]);
            let letters = entries.iter().map(|entry| entry.rules().chars().count()).max().unwrap_or(0);
            let arrangement = self.paper.for_puzzles(self.per_page, largest_size(entries), letters);
            puzzles.extend(paginate(1 + usize::from(has_contents) + puzzles.len(), part, arrangement, entries));
        }
        let arrangement = self.paper.for_solutions(self.per_page.unwrap_or(1), largest_size(&self.entries));
        let first = puzzles.last().map_or(1, |page| page.number + 1);
        let solutions = Vec::from_iter(paginate(first, SOLUTIONS, arrangement, &self.entries));
        let body = html! {
            style { (PreEscaped(self.paper.style())) }
            @if has_contents { (self.contents(&puzzles, &solutions)) }
            @for page in &puzzles {
                (self.sheet(page, &html! { @for entry in page.entries { (entry.question(page_of(entry, &solutions))) } }))
            }
            @for page in &solutions {
                (self.sheet(page, &html! { @for entry in page.entries { (entry.answer(page_of(entry, &puzzles))) } }))
            }
        };
        page(&self.title, include_str!("booklet.css"), &body)
    }

    fn contents(&self, puzzles: &[Page], solutions: &[Page]) -> Markup {
        let parts =
            puzzles.chunk_by(|_, next| !next.opens_part).chain(Some(solutions).filter(|pages| !pages.is_empty()));
        html! {
            section.sheet.cover #page-1 {
                h1 { (self.title) }
                ol {
                    @for pages in parts {
                        @let first = pages[0].entries[0].number;
                        @let count: usize = pages.iter().map(|page| page.entries.len()).sum();
                        li {
                            b { (pages[0].part) }
                            span { "No. " (first) @if count > 1 { "–" (first + count - 1) } }
                            a href={ "#page-" (pages[0].number) } { (pages[0].number) }
                        }
                    }
                }
            }
        }
    }

    fn sheet(&self, page: &Page, figures: &Markup) -> Markup {
        let opens_section = page.opens_part && !self.sections.is_empty();
        html! {
            section.sheet.opening[opens_section].verso[page.number.is_multiple_of(2)] id={ "page-" (page.number) } {
                header {
                    @if opens_section {
                        h2 { (page.part) } span { (self.title) }
                    } @else {
                        @if page.number == 1 { h1 { (self.title) } } @else { h2 { (self.title) } }
                        span { (page.part) }
                    }
                }
                .boards style=(page.arrangement.style()) { (figures) }
                footer { (page.number) }
            }
        }
    }
}

fn largest_size(entries: &[Entry]) -> usize {
    entries.iter().map(|entry| Picture::new(&entry.puzzle).span()).max().unwrap_or(0)
}

fn paginate<'a>(
    first: usize,
    part: &'a str,
    arrangement: Arrangement,
    entries: &'a [Entry],
) -> impl Iterator<Item = Page<'a>> + use<'a> {
    let pages = (first..).zip(entries.chunks(arrangement.boards));
    pages.map(move |(number, entries)| Page { number, part, opens_part: number == first, arrangement, entries })
}

/// The number of the one among these pages that shows the entry.
fn page_of(entry: &Entry, pages: &[Page]) -> usize {
    pages[pages.partition_point(|page| page.entries[0].number <= entry.number) - 1].number
}

impl Entry {
    /// The rules of a variant in words; nothing for a classic puzzle.
    fn rules(&self) -> String {
        let rules = self.puzzle.rules();
        if rules.is_classic() {
            return self.unread.clone();
        }
        let has_diagonal = rules.has(&Constraint::MainDiagonal {}) || rules.has(&Constraint::AntiDiagonal {});
        let diagonals = match (has_diagonal, rules.geometry().rows() == rules.geometry().digit_count()) {
            (true, true) => " Each shaded diagonal holds every digit.",
            (true, false) => " No shaded diagonal repeats a digit.",
            (false, _) => "",
        };
        format!("Rules: {}.{diagonals} {}", rules.summary().join("; "), self.unread).trim_end().into()
    }

    fn question(&self, solution_page: usize) -> Markup {
        html! {
            figure {
                (self.caption(&self.grade, "solution p. ", solution_page))
                (PreEscaped(Picture::new(&self.puzzle).svg()))
                p.rules { (self.rules()) }
            }
        }
    }

    fn answer(&self, puzzle_page: usize) -> Markup {
        html! {
            figure {
                (self.caption("", "p. ", puzzle_page))
                @match &self.solution {
                    Ok(grid) => (PreEscaped(Picture::new(&self.puzzle).filled(grid).svg())),
                    Err(why) => p.missing { (why) },
                }
            }
        }
    }

    fn caption(&self, grade: &str, see: &str, page: usize) -> Markup {
        html! {
            figcaption {
                b { (self.number) @if !self.title.is_empty() { ". " (self.title) } }
                @if !grade.is_empty() { span.grade { (grade) } }
                a href={ "#page-" (page) } { (see) (page) }
            }
        }
    }
}
