//! From the pages of a PDF to drafts.

use super::answers::Entry;
use crate::check::clashes;
use crate::format::{
    cells::names_cell,
    decoder::Decoder,
    draft::{Kind, Leftover},
    error::{ReadError, quoted},
    printed::{Board, Doubt, Houses, Printed},
    source::Stream,
    vocabulary::{Words, normal},
};
use crate::pdf::{self, Content, Drawn, Figure, MAX_FILE, Page};
use crate::prose::{self, Variant};
use crate::puzzle::NamedRule;
use itertools::Itertools;
use std::io::Read;

pub(super) fn read(input: Stream, decoder: &mut Decoder) -> Result<Vec<Entry>, ReadError> {
    let mut bytes = Vec::new();
    if input.take(MAX_FILE + 1).read_to_end(&mut bytes)? as u64 > MAX_FILE {
        return Err(ReadError::new(format!("the PDF is over the limit of {} MiB; split it", MAX_FILE >> 20)));
    }
    let (mut entries, mut illustrated, mut preface) = (Vec::new(), Vec::new(), Preface::default());
    pdf::read(bytes, &mut |page, Page { figures, prose }| {
        preface.add(&prose);
        for figure in figures {
            let drawn_rule = drawn_rule(&figure);
            match printed(figure, page) {
                Some(printed) => entries.push(entry(printed, [preface.leftovers(), drawn_rule].concat(), decoder)),
                None => illustrated.extend((illustrated.last() != Some(&page)).then_some(page)),
            }
        }
    })
    .map_err(ReadError::new)?;
    if entries.is_empty() {
        let refusal = |page| Printed {
            page: Some(page),
            ..Printed::picture(Err("no grid was found in the page's picture".into()))
        };
        entries.extend(illustrated.into_iter().map(|page| entry(refusal(page), Vec::new(), decoder)));
    } else if let Some(first) = illustrated.first() {
        let count = illustrated.len();
        decoder.notes.add(format!("pages with a picture that shows no grid: {count}, the first being page {first}"));
    }
    Ok(entries)
}

fn entry(printed: Printed, further: Vec<Leftover>, decoder: &mut Decoder) -> Entry {
    let names_no_box = printed.texts.iter().any(|text| speaks_of_lines_alone(text));
    let listed = printed.texts.iter().filter(|text| lists_rules(text));
    let listed =
        listed.map(|text| Leftover::new(Kind::Unknown(format!("the rules {}", quoted(text))), "")).collect_vec();
    let mut draft = printed.into_draft(decoder).beside(listed).beside(further);
    // Many Sudoku are printed with no thick lines, and so is every Latin square.
    if let (Ok(puzzle), false, None) = (&draft.board, draft.is_shape_stated, decoder.options.box_shape) {
        let in_boxes = clashes(puzzle).into_iter().filter(|clash| {
            clash.cells().iter().map(|it| it.row()).all_unique()
                && clash.cells().iter().map(|it| it.column()).all_unique()
        });
        let sign = if names_no_box {
            Some("the page names none")
        } else {
            (in_boxes.count() > 3).then_some("the digits do not fit the usual ones")
        };
        draft.leftovers.extend(sign.map(|sign| {
            Leftover::new(Kind::Unknown(format!("whether there are boxes: none is drawn, and {sign}")), "")
        }));
    }
    Entry { draft, number: None, code: None, source: None }
}

/// Ink that is the usual sign of a rule counts as a title that names it: no verdict, until the user adds the rule.
fn drawn_rule(figure: &Figure) -> Vec<Leftover> {
    let Content::Drawn(drawn) = &figure.content else { return Vec::new() };
    let kind = |rule: &NamedRule| match Variant::named(&normal(rule.name())) {
        Some(variant) => Kind::Name(variant, "what is drawn in the grid"),
        None => Kind::Unknown(format!("the signs of the rule {rule}")),
    };
    drawn.signs_of.iter().map(|rule| Leftover::new(kind(rule), "")).collect()
}

/// Whether it is the list under a grid in which our own books state what they cannot draw.
fn lists_rules(text: &str) -> bool {
    text.contains("too many to spell out") || text.contains('•') && names_cell(text)
}

fn speaks_of_lines_alone(text: &str) -> bool {
    let text = text.to_lowercase();
    text.contains("row")
        && text.contains("column")
        && !Words("box block region square section subgrid sub-grid 3x3 3×3").is_in(&text)
}

/// `None` for a mere illustration.
fn printed(Figure { content, title, texts, .. }: Figure, page: u64) -> Option<Printed> {
    let bare = match content {
        Content::Drawn(drawn) => of_drawn(drawn),
        Content::Scanned(reading) => Printed::from(reading),
        Content::Refused(why) => Printed::picture(Err(why)),
        Content::Illustration => return None,
    };
    Some(Printed { page: Some(page), title, texts, ..bare })
}

fn of_drawn(Drawn { geometry, symbols, boxes, regions, cages, unread, is_by_shape, doubtful, .. }: Drawn) -> Printed {
    let houses = match (boxes, regions) {
        (Some((rows, columns)), _) => Houses::Boxes(rows, columns),
        (None, Some(labels)) => Houses::Regions(labels),
        (None, None) => Houses::Unmarked,
    };
    let why = "some shapes have no known character, and are not clearly digits".into();
    let doubt = (!doubtful.is_empty()).then_some(Doubt { why, cells: doubtful });
    Printed {
        unread,
        doubt,
        is_picture: is_by_shape,
        ..Printed::picture(Ok(Board { geometry, symbols, houses, cages }))
    }
}

/// The variants that the latest pages without a grid speak of, such as a cover or the opening of a section.
#[derive(Default)]
struct Preface {
    variants: Vec<Variant>,
    /// Whether grids have followed them.
    is_past: bool,
}

impl Preface {
    fn add(&mut self, paragraphs: &[String]) {
        let named = Vec::from_iter(paragraphs.iter().flat_map(|text| prose::variants_in(text)));
        let opens_section = !named.is_empty() || paragraphs.iter().any(|text| text.to_lowercase().contains("classic"));
        if opens_section && std::mem::take(&mut self.is_past) {
            self.variants.clear();
        }
        for variant in named {
            self.variants.extend((!self.variants.contains(&variant)).then_some(variant));
        }
    }

    /// Any other kind would show in the grid.
    fn leftovers(&mut self) -> Vec<Leftover> {
        self.is_past = true;
        let undrawn = self.variants.iter().filter(|variant| variant.named_rule().is_some());
        undrawn.map(|&variant| Leftover::new(Kind::Foretold(variant), "")).collect()
    }
}
