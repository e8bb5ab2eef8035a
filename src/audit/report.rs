//! An audit as one HTML page, for a reader who may never see a terminal.

use super::charts::{Chart, boards, caveats, charts, disorder, labels_all_alike};
use super::finding::Finding;
use super::kind::Kind;
use super::pictures::pictures;
use super::problem::Problem;
use super::tally::Tally;
use super::whole::Audit;
use super::words::{counted, grouped, rating_in_words};
use crate::draw::page;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

/// What keeps the page small. For each kind of finding: how many are drawn at most, the bytes that those may take,
/// and the bytes for the list of the next ones.
const MOST_DRAWN: usize = 48;
const DRAWN_BYTES: usize = 150_000;
const LISTED_BYTES: usize = 40_000;
const LONGEST_TEXT: usize = 300;
const MOST_FILES: usize = 20;
const MOST_BARS: usize = 45;
/// Up to this many findings are also listed in the order of the set, for working through the file.
const MOST_IN_WORK_LIST: u64 = 200;
const MOST_REPAIRS: usize = 3;

const CELL_NAMES: &str = "A puzzle's cells are named from its top left: r3c5 is in row 3, column 5.";

impl Audit {
    /// The report: one HTML page with no script and nothing to fetch, which stays small however many findings there are.
    pub fn to_html(&self) -> String {
        render(self)
    }
}

fn render(audit: &Audit) -> String {
    let tally = &audit.tally;
    let files: Vec<&str> = tally.sources.iter().sorted_by_key(|&(_, start)| start).map(|(name, _)| &**name).collect();
    let subject = match files[..] {
        [only] => shortened(only.rsplit(['/', '\\']).next().unwrap_or(only)),
        _ => counted(files.len() as u64, "file"),
    };
    let body = html! {
        header {
            p.eyebrow { "Sudoku audit" }
            h1 { (subject) }
            p.verdict.(if audit.is_clean() { "clean" } else { "faulty" }) { (audit.headline()) }
        }
        main {
            (tiles(audit))
            (checks(audit))
            (work_list(audit, files.len() > 1))
            @for kind in Kind::ALL.into_iter().filter(|&kind| audit.count(kind) > 0) { (findings(audit, kind)) }
            (statistics(tally))
            (labels(tally))
        }
        (scope(tally, &files))
    };
    page(&format!("Sudoku audit: {subject}"), include_str!("report.css"), &body)
}

fn tiles(audit: &Audit) -> Markup {
    let tiles = [
        (audit.tally.records, "read"),
        (audit.unique(), "with exactly one solution"),
        (audit.kept(), "passed every check"),
        (audit.rejected, "to look at"),
    ];
    html! { ul.tiles { @for (count, what) in tiles { li { b { (grouped(count)) } " " (what) } } } }
}

fn checks(audit: &Audit) -> Markup {
    html! {
        h2 { "Checks" }
        table.checks {
            @for kind in audit.checked_kinds() {
                @let (count, words) = (audit.count(kind), kind.words());
                tr.(if count == 0 { "passed" } else { "failed" }) {
                    th scope="row" {
                        @if count == 0 { (words.heading) } @else { a href={ "#" (words.name) } { (words.heading) } }
                        @if let Some(remark) = audit.remark(kind) { " " small.muted { (remark) } }
                    }
                    td.number { @if count == 0 { "none" } @else { (grouped(count)) } }
                }
            }
        }
        @for caveat in caveats(&audit.tally) { p.muted { (caveat) } }
    }
}

fn work_list(audit: &Audit, names_files: bool) -> Markup {
    let count: u64 = Kind::ALL.into_iter().map(|kind| audit.count(kind)).sum();
    if !(1..=MOST_IN_WORK_LIST).contains(&count) {
        return html! {};
    }
    let findings = Kind::ALL.into_iter().flat_map(|kind| audit.firsts(kind)).sorted_by_key(|one| one.position());
    html! {
        h2 { "What to correct, in the order of the file" }
        p.muted { (CELL_NAMES) }
        table.work {
            thead { tr { th { "Record" } th { "Finding" } th { "Details" } } }
            @for finding in findings {
                tr {
                    th scope="row" { (place(finding, names_files)) }
                    td { a href={ "#" (finding.kind()) } { (finding.0.fault.kind().words().heading) } }
                    td { (message(finding)) (advice(finding)) }
                }
            }
        }
    }
}

fn statistics(tally: &Tally) -> Markup {
    let charts = charts(tally, MOST_BARS);
    html! {
        @if !charts.is_empty() { h2 { "The set in figures" } }
        div.charts {
            @for chart in &charts {
                @let is_wide = chart.is_scale && chart.bars.len() > 6;
                figure.wide[is_wide] {
                    figcaption { (chart.title) }
                    @if is_wide { (columns(chart)) } @else { (rows(chart)) }
                }
            }
        }
    }
}

fn share(count: u64, chart: &Chart) -> String {
    let percent = 100.0 * count as f64 / chart.tallest() as f64;
    format!("{:.1}%", if count == 0 { 0.0 } else { percent.max(1.5) })
}

fn columns(chart: &Chart) -> Markup {
    let named_every = chart.bars.len().div_ceil(9);
    let peak = chart.bars.iter().position(|&(_, count)| count == chart.tallest());
    html! {
        ol.columns.roomy[chart.bars.len() <= 20] {
            @for (at, (name, count)) in chart.bars.iter().enumerate() {
                li.named[at % named_every == 0].peak[Some(at) == peak] title={ (name) ": " (grouped(*count)) } {
                    i style={ "height:" (share(*count, chart)) } { @if *count > 0 { b { (grouped(*count)) } } }
                    span { (name.split('-').next().unwrap_or(name)) }
                }
            }
        }
    }
}

fn rows(chart: &Chart) -> Markup {
    html! {
        table.bars {
            @for (name, count) in &chart.bars {
                tr {
                    th scope="row" { (name) }
                    td.bar { i style={ "width:" (share(*count, chart)) } {} }
                    td.number { (grouped(*count)) }
                }
            }
        }
    }
}

fn labels(tally: &Tally) -> Markup {
    let rows = tally.labels.rows();
    html! {
        @if !rows.is_empty() { h2 { "The set's own difficulty labels" } }
        @if let Some(sentence) = labels_all_alike(&tally.labels) {
            p { (sentence) }
        } @else if !rows.is_empty() {
            @if !tally.requires(Kind::WrongLabel) {
                p.muted {
                    "A puzzle is out of order when it rates above the median of the next harder label, or below that \
                     of the next easier one. Graders differ, so this is advice and fails no puzzle."
                }
            }
            table.labels {
                thead { tr { th { "Label" } th.number { "Puzzles" } th.number { "Median" } th.number { "Range" } } }
                @for row in &rows {
                    @let [lowest, median, highest] = row.ratings.map(rating_in_words);
                    tbody {
                        tr {
                            th scope="row" { (row.label) }
                            td.number { (grouped(row.puzzles)) }
                            td.number { (median) }
                            td.number { (lowest) " to " (highest) }
                        }
                        @for sentence in disorder(row, tally) { tr { td.disorder colspan="4" { (sentence) } } }
                    }
                }
            }
        }
    }
}

fn findings(audit: &Audit, kind: Kind) -> Markup {
    let (count, words, firsts) = (audit.count(kind), kind.words(), audit.firsts(kind));
    let drawn = within(DRAWN_BYTES, firsts.iter().take(MOST_DRAWN).map(card));
    let listed = within(
        LISTED_BYTES,
        firsts[drawn.len()..].iter().map(|one| html! { li { (place(one, true)) " " (message(one)) } }),
    );
    let left_out = count - (drawn.len() + listed.len()) as u64;
    html! {
        section id=(words.name) {
            h2 { (words.heading) " " span.count { (grouped(count)) } }
            p.muted { (words.advice) }
            div.cards { @for card in &drawn { (card) } }
            @if !listed.is_empty() {
                details {
                    summary { "The first " (drawn.len()) " are drawn. List the next " (listed.len()) }
                    ul { @for item in &listed { (item) } }
                }
            }
            @if left_out > 0 {
                p.left-out {
                    (grouped(left_out)) " more left out, to keep this page small. The audit's list of findings has them all."
                }
            }
        }
    }
}

/// The pieces up to the one that uses the last of the bytes.
fn within(mut bytes: usize, pieces: impl Iterator<Item = Markup>) -> Vec<Markup> {
    let has_room = |piece: &Markup| {
        bytes = bytes.saturating_sub(piece.0.len());
        bytes > 0
    };
    pieces.take_while_inclusive(has_room).collect()
}

fn card(finding: &Finding) -> Markup {
    let pictures = pictures(finding);
    let is_large = finding.puzzle().is_some_and(|puzzle| puzzle.geometry().columns() > 12);
    html! {
        article.pair[pictures.len() != 1].large[is_large] {
            h3 { (place(finding, true)) }
            p { (message(finding)) (advice(finding)) }
            @if let Problem::Invalid { excerpt: Some(excerpt), .. } = &finding.0.fault.problem {
                pre { (excerpt[0]) mark { (excerpt[1]) } (excerpt[2]) }
            }
            div.boards {
                @for (caption, picture) in &pictures {
                    figure { (PreEscaped(picture.svg())) @if !caption.is_empty() { figcaption { (caption) } } }
                }
            }
        }
    }
}

fn place(finding: &Finding, names_file: bool) -> Markup {
    html! {
        @if let Some(id) = finding.id() { bdi.id { (shortened(id)) } " " }
        span.place {
            @if names_file { bdi { (shortened(finding.source())) } ", " }
            @match finding.sheet_cell() {
                Some(cell) => bdi { (shortened(cell)) },
                None if finding.page().is_some() => { "page\u{a0}" (finding.line()) },
                None => { "line\u{a0}" (finding.line()) },
            }
        }
    }
}

/// The repairs, if they were asked for, and what was not read.
fn advice(finding: &Finding) -> Markup {
    html! {
        @if let Some(repairs) = &finding.0.fault.repairs {
            span.repair {
                @match &repairs.texts[..] {
                    [] if repairs.is_complete => "No small change makes it unique.",
                    [] => "The time ran out before a repair was found.",
                    [first, ..] if repairs.restores_stated => { "To get the stated solution: " b { (shortened(first)) } "." },
                    [only] => { "To make it unique: " b { (shortened(only)) } "." },
                    all => {
                        "Any one of " (all.len()) " changes makes it unique, so check against the original. The likeliest: "
                        b { (shortened(&all.iter().take(MOST_REPAIRS).join("; "))) } "."
                    },
                }
            }
        }
        @if !finding.unread().is_empty() { span.repair { "Not read: " (shortened(&finding.unread().join("; "))) "." } }
    }
}

fn message(finding: &Finding) -> String {
    let mut sentence = shortened(&finding.to_string());
    // A cell's name keeps its case.
    if !sentence.chars().nth(1).is_some_and(|second| second.is_ascii_digit()) {
        sentence.get_mut(..1).into_iter().for_each(str::make_ascii_uppercase);
    }
    sentence + "."
}

fn scope(tally: &Tally, files: &[&str]) -> Markup {
    let list = |names: &[&str]| {
        let more = names.len().checked_sub(MOST_FILES + 1).map(|more| format!("and {} more", more + 1));
        names.iter().take(MOST_FILES).map(|name| shortened(name)).chain(more).join(", ")
    };
    let (confirmed, puzzles) = (grouped(tally.cross_checked), counted(tally.boards.sum(), "verdict"));
    let facts = [
        ("Files", list(files)),
        ("Boards", boards(tally).iter().map(|(board, _)| board).join(", ")),
        ("The other set", list(&tally.other_sources.iter().map(String::as_str).collect_vec())),
        ("House rules", tally.requirements.iter().map(|((_, rule), _)| rule).join("; ")),
        ("Cross-check", format!("{confirmed} of {puzzles} confirmed by a second, independent method")),
        ("Made by", concat!("ninefold ", env!("CARGO_PKG_VERSION")).into()),
    ];
    html! {
        footer {
            h2 { "About this audit" }
            dl { @for (name, value) in facts { @if !value.is_empty() { dt { (name) } dd { (value) } } } }
            p.muted { (CELL_NAMES) }
        }
    }
}

fn shortened(text: &str) -> String {
    text.char_indices().nth(LONGEST_TEXT).map_or(text.into(), |(end, _)| format!("{}…", &text[..end]))
}
