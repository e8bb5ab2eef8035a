//! A booklet's sheets as HTML.

use super::contents::Booklet;
use super::layout::MM;
use super::pages::Shows;
use super::sheet::{Board, Item, Words};
use super::words::{HEADING, NUMBER, TITLE, tidy};
use crate::draw::page::page;
use crate::draw::shapes::Anchor;
use crate::puzzle::Puzzle;
use itertools::Itertools;
use maud::{Markup, PreEscaped, html};

/// How far the baseline lies below the top of a line that is as high as its type, in the usual sans serif faces.
const ASCENT: f32 = 0.85;

impl Booklet {
    /// The whole document, which needs no other file.
    pub fn html(&self) -> String {
        let (width, height) = self.paper.size();
        let (width, height) = (width / MM, height / MM);
        let trim = self.paper.trim.map(|_| format!("@page{{size:{width:.2}mm {height:.2}mm;margin:0}}"));
        let rim = if trim.is_some() { 0 } else { 13 };
        let body = html! {
            style {
                (PreEscaped(trim.unwrap_or_default()))
                (format!(":root{{--width:{width:.2}mm;--height:{height:.2}mm;--rim:{rim}mm}}"))
            }
            @for sheet in self.sheets() {
                "\n"
                section.sheet id={ "page-" (sheet.number) } { @for item in &sheet.items { (markup(item)) } }
            }
        };
        page(&self.title, include_str!("booklet.css"), &body)
    }
}

fn markup(item: &Item) -> Markup {
    match item {
        Item::Words(words) => line(words),
        Item::Rule { left, y, width } => {
            html! { hr style=(format!("left:{left:.1}pt;top:{y:.1}pt;width:{width:.1}pt")); }
        }
        Item::Board(board) => figure(board),
    }
}

fn line(Words { text, face, anchor, x, baseline, link }: &Words) -> Markup {
    let mut style = format!("left:{x:.1}pt;top:{:.1}pt;font-size:{}pt", baseline - ASCENT * face.size, face.size);
    style.extend(face.is_bold.then_some(";font-weight:700"));
    style += match anchor {
        Anchor::Start => "",
        Anchor::Middle => ";translate:-50%",
        Anchor::End => ";translate:-100%",
    };
    html! {
        @if let Some(page) = link {
            a href={ "#page-" (page) } style=(style) { (text) }
        } @else if face.size == TITLE.size {
            h1 style=(style) { (text) }
        } @else if face.size == HEADING.size {
            h2 style=(style) { (text) }
        } @else {
            p.number[*face == NUMBER] style=(style) { (text) }
        }
    }
}

/// A puzzle's figure says what a reader of the file could not tell from the drawing: see `format/own_book.rs`.
fn figure(board: &Board) -> Markup {
    let Board { entry, shows, left, top, cell } = *board;
    let stated = |text: String| Some(text).filter(|text| shows == Shows::Puzzles && !text.is_empty());
    html! {
        "\n"
        figure.answer[shows == Shows::Answers]
            style=(format!("left:{left:.2}pt;top:{top:.2}pt;width:{:.2}pt", entry.extent.0 * cell))
            data-cell=(cell)
            data-id=[stated(entry.title.clone())]
            data-grade=[stated(entry.grade.clone())]
            data-unread=[stated(entry.unread.iter().map(|words| tidy(words)).join("\n"))]
            data-rules=[stated(without_digits(&entry.puzzle).to_json())]
        {
            (PreEscaped(board.picture().printed_svg(cell)))
        }
    }
}

/// The puzzle with no givens but those in extra cells.
fn without_digits(puzzle: &Puzzle) -> Puzzle {
    let mut givens = puzzle.givens().clone();
    puzzle.geometry().grid_cells().for_each(|cell| givens.put(cell, None).expect("the cell is the grid's own"));
    Puzzle::with_rules(givens, puzzle.rules().clone()).expect("the board is unchanged")
}
