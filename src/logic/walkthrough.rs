//! An explanation as a web page, with a picture for each step.

use super::{Explanation, Step, step::ToldCase};
use crate::draw::{Picture, page};
use maud::{Markup, PreEscaped, html};

impl Explanation {
    /// One self-contained HTML page. `remark` is a sentence to show under the title, such as the puzzle's verdict.
    pub fn html(&self, title: &str, remark: &str) -> String {
        // Only a square gets numbers along its sides.
        let size = (self.puzzle.geometry().rows(), self.puzzle.geometry().columns());
        let body = html! {
            h1 { (title) }
            main.large[size.0.max(size.1) > 9] {
                section.step {
                    (figure(&Picture::new(&self.puzzle), size))
                    div { p { (remark) " " (self.summary()) } (key()) }
                }
                @for (number, step) in (1..).zip(self.steps()) { (section(number, step, size)) }
                section.step { (figure(self.picture(), size)) div { h2 { (self.summary()) } } }
            }
        };
        page(title, include_str!("walkthrough.css"), &body)
    }
}

fn key() -> Markup {
    html! {
        p.muted { "Each picture shows the grid just before its step. Small digits are candidates. Cells are named by \
                   row and column, counted from the top left." }
        ul.key {
            li { b.placed { "Green" } ": the digit to place." }
            li { b.wrong { "Red" } ": the candidates to remove." }
            li { b.focus { "Blue" } ": the pattern, or what a chain makes true." }
            li { b.alternate { "Amber" } ": the pattern's other half, or what a chain makes false." }
            li { b { "Arrows" } ": dashed ones rule a candidate out, solid ones force one." }
        }
    }
}

fn section(number: usize, step: &Step, size: (usize, usize)) -> Markup {
    let (drawn, undrawn): (Vec<&ToldCase>, Vec<&ToldCase>) = step.cases.iter().partition(|case| case.picture.is_some());
    html! {
        section.step id={ "step-" (number) } {
            (figure(step.picture(), size))
            div {
                h2 { a href={ "#step-" (number) } { (number) ". " (step.title) } }
                @if !step.opening.is_empty() { p { (step.opening) } }
                @for case in undrawn { (words(case)) }
                @if !drawn.is_empty() { p.muted { "The cases are followed one by one below." } }
                p { (step.closing) " " b { (step.action) } }
            }
        }
        @for case in drawn {
            section.case { @if let Some(picture) = &case.picture { (figure(picture, size)) } div { (words(case)) } }
        }
    }
}

fn words(case: &ToldCase) -> Markup {
    html! {
        p { (case.heading) }
        @if !case.lines.is_empty() { ol { @for line in &case.lines { li { (line) } } } }
    }
}

fn figure(picture: &Picture, (rows, columns): (usize, usize)) -> Markup {
    let numbers = |count: usize| html! { @for number in 1..=count { span { (number) } } };
    html! { figure { div.columns { (numbers(columns)) } div.rows { (numbers(rows)) } (PreEscaped(picture.svg())) } }
}
