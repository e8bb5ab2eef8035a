//! A booklet's sheets as HTML.

use super::contents::Booklet;
use super::layout::MM;
use super::pages::Shows;
use super::sheet::{Board, Item, Words};
use super::words::{HEADING, TITLE};
use crate::draw::page::page;
use crate::draw::shapes::Anchor;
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
            p style=(style) { (text) }
        }
    }
}

fn figure(board: &Board) -> Markup {
    let Board { entry, shows, left, top, cell } = *board;
    let is_puzzle = shows == Shows::Puzzles;
    html! {
        "\n"
        figure
            style=(format!("left:{left:.2}pt;top:{top:.2}pt;width:{:.2}pt", entry.extent.0 * cell))
            data-puzzle=[is_puzzle.then_some(entry.number)]
            data-answer=[(!is_puzzle).then_some(entry.number)]
            data-cell=(cell)
        {
            (PreEscaped(board.picture().printed_svg(cell)))
        }
    }
}
