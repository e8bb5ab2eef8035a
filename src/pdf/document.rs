//! Reads a file page by page, and keeps nothing of a page once it is read.

use super::{
    figure::Page,
    file::{self, Opened, Vetting},
    ink::{Faces, Recorder, Sheet},
    limits::{Budget, MAX_GRIDS, Refusal},
    page::{self, Known},
};
use hayro_interpret::{
    Context, InterpreterCache, InterpreterSettings, InterpreterWarning, RenderContent, TransformExt,
    hayro_syntax::{content::TypedIter, page::Page as Source},
    interpret, interpret_page,
};
use kurbo::Rect;
use std::{
    panic::{self, AssertUnwindSafe},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
};

/// Fonts and shapes are forgotten after this many pages, since some programs embed new ones for each.
const PAGES_REMEMBERED: usize = 64;

/// What pages have in common.
#[derive(Default)]
struct Memory<'a> {
    cache: InterpreterCache<'a>,
    faces: Faces,
    known: Known,
}

/// Hands on each page with its number, from 1. What keeps the file from being read any further is a last page that
/// is refused, and so is a lock. Fails if the file has no page, or is over a limit.
pub(crate) fn read(bytes: Vec<u8>, take: &mut dyn FnMut(u64, Page)) -> Result<(), String> {
    let mut budget = Budget::for_file(bytes.len());
    match guarded(|| file::open(bytes))? {
        Some(opened) => read_pages(opened, &mut budget, take),
        None => take(1, Page::refused("the PDF is locked; save a copy that needs no password".into())),
    }
    Ok(())
}

fn read_pages(Opened { pdf, damaged, loss }: Opened, budget: &mut Budget, take: &mut dyn FnMut(u64, Page)) {
    let (mut vetting, mut memory, mut grids) = (Vetting::new(&damaged), Memory::default(), 0);
    for (number, source) in (1..).zip(pdf.pages().iter()) {
        if (number as usize).is_multiple_of(PAGES_REMEMBERED) {
            memory = Memory::default();
        }
        budget.turn_page();
        let page = guarded(|| read_page(source, &mut vetting, &mut memory, budget)).unwrap_or_else(Page::refused);
        grids += page.figures.len();
        if budget.is_spent() {
            let why = "from here on the PDF is not read: it draws far more than a file of its size can hold";
            return take(number, Page::refused(why.into()));
        } else if grids > MAX_GRIDS {
            return take(
                number,
                Page::refused(format!("from here on the PDF is over the limit of {MAX_GRIDS} grids; split it")),
            );
        }
        take(number, page);
    }
    loss.into_iter().for_each(|why| take(pdf.pages().len().max(1) as u64, Page::refused(why)));
}

/// hayro and the decoders of fonts and pictures may panic on a damaged file.
fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err("the PDF is damaged".into()))
}

fn read_page<'a>(
    source: &Source<'a>,
    vetting: &mut Vetting,
    memory: &mut Memory<'a>,
    budget: &mut Budget,
) -> Result<Page, Refusal> {
    let content = vetting.page(source, budget)?;
    let Memory { cache, faces, known } = memory;
    let mut draw = |decodes_pictures: bool, budget: &mut Budget| {
        let (width, height) = source.render_dimensions();
        let paper = Rect::new(0.0, 0.0, width.into(), height.into());
        let lacks_font = Arc::new(AtomicBool::new(false));
        let flag = lacks_font.clone();
        let settings = InterpreterSettings {
            warning_sink: Arc::new(move |warning| {
                _ = flag.fetch_or(matches!(warning, InterpreterWarning::UnsupportedFont), Ordering::Relaxed)
            }),
            render_content: RenderContent::ANNOTATIONS,
            ..InterpreterSettings::default()
        };
        let context =
            || Context::new(source.initial_transform(true).to_kurbo(), paper, cache, source.xref(), settings.clone());
        let mut recorder = Recorder::new(faces, budget, decodes_pictures);
        interpret(TypedIter::new(&content), source.resources(), &mut context(), &mut recorder);
        recorder.unclip();
        interpret_page(source, &mut context(), &mut recorder);
        let marks = recorder.finish()?;
        if lacks_font.load(Ordering::Relaxed) {
            return Err("the page has a font that cannot be read, so digits may be missing".into());
        }
        Sheet::new(paper, marks, budget)
    };
    let sheet = draw(false, budget)?;
    page::read(&sheet, &mut |budget| draw(true, budget), known, budget)
}
