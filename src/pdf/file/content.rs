//! Walks a page's instructions before hayro runs them.
//!
//! hayro cannot be stopped once it has started, and forms that draw each other take it for ever. It also passes over
//! what is damaged or missing, which would drop digits.

use super::streams::unpacked_size;
use crate::pdf::limits::{Budget, MAX_STREAM, Refusal};
use hayro_interpret::hayro_syntax::{
    content::{TypedIter, ops::TypedInstruction as Op},
    object::{Array, Dict, Name, Object, ObjectIdentifier, Stream},
    page::{Page, Resources},
};
use std::collections::HashSet;

const DEEPEST_FORM: usize = 16;
const DEEPEST_STATE: usize = 256;
const STEPS_A_GLYPH: usize = 6;
const STEPS_A_FORM: usize = 40;
/// An operator of our own after the last one. If it is never reached, the parser has given up.
const LAST: &[u8] = b"ninefoldend";

pub(in crate::pdf) struct Vetting<'v> {
    damaged: &'v HashSet<ObjectIdentifier>,
    sound_fonts: HashSet<ObjectIdentifier>,
}

fn damaged(part: &str) -> Refusal {
    format!("the PDF is damaged: {part} is missing or cannot be unpacked")
}

impl<'v> Vetting<'v> {
    pub fn new(damaged: &'v HashSet<ObjectIdentifier>) -> Self {
        Self { damaged, sound_fonts: HashSet::new() }
    }

    /// The page's instructions. hayro's own accessor would keep those of every page in memory.
    pub fn page(&mut self, page: &Page, budget: &mut Budget) -> Result<Vec<u8>, Refusal> {
        let (streams, stated) = match page.raw().get::<Object>("Contents") {
            Some(Object::Array(list)) => (list.filter_iter::<Stream>().collect(), list.raw_iter().count()),
            Some(Object::Stream(stream)) => (vec![stream], 1),
            _ => (Vec::new(), usize::from(page.raw().get_ref("Contents").is_some())),
        };
        if streams.len() < stated {
            return Err(damaged("the page's content"));
        }
        let mut content = Vec::new();
        for stream in &streams {
            content.extend(self.unpack(stream, "the page's content", budget)?);
            content.push(b'\n');
        }
        self.walk(content.clone(), page.resources(), 0, budget)?;
        for note in page.raw().get::<Array>("Annots").iter().flat_map(Array::filter_iter::<Dict>) {
            budget.spend(STEPS_A_FORM)?;
            let Some(looks) = note.get::<Dict>("AP") else { continue };
            let states = looks.get::<Dict>("N").unwrap_or_default();
            for form in states.keys().filter_map(|state| states.get(state)).chain(looks.get::<Stream>("N")) {
                self.form(&form, page.resources(), 0, budget)?;
            }
        }
        Ok(content)
    }

    fn unpack(&self, stream: &Stream, part: &str, budget: &mut Budget) -> Result<Vec<u8>, Refusal> {
        // The survey has passed over what calls itself a picture or an attachment.
        let size = unpacked_size(stream, MAX_STREAM).ok().filter(|_| !self.damaged.contains(&stream.obj_id()));
        budget.glance(size.ok_or_else(|| damaged(part))? / 2)?;
        stream.decoded_data().map(Vec::from).map_err(|_| damaged(part))
    }

    fn form(&mut self, form: &Stream, outer: &Resources, depth: usize, budget: &mut Budget) -> Result<(), Refusal> {
        if depth == DEEPEST_FORM {
            return Err(format!("the page's drawings contain themselves, or lie more than {DEEPEST_FORM} deep"));
        }
        budget.spend(STEPS_A_FORM)?;
        let content = self.unpack(form, "a drawing on the page", budget)?;
        match form.dict().get::<Dict>("Resources") {
            Some(own) => {
                budget.glance(own.data().len())?;
                self.walk(content, &Resources::new(own), depth + 1, budget)
            }
            None => self.walk(content, outer, depth + 1, budget),
        }
    }

    fn walk(
        &mut self,
        mut content: Vec<u8>,
        resources: &Resources,
        depth: usize,
        budget: &mut Budget,
    ) -> Result<(), Refusal> {
        content.extend([b"\n", LAST, b"\n"].concat());
        let (mut operations, mut states, mut is_whole) = (TypedIter::new(&content), 0usize, false);
        let mut fonts = HashSet::new();
        while let Some(operation) = operations.next() {
            budget.spend(1)?;
            is_whole = matches!(&operation, Op::Fallback(operator) if operator[..] == *LAST);
            match operation {
                Op::SaveState(_) if states == DEEPEST_STATE => {
                    return Err(format!("the page's settings lie more than {DEEPEST_STATE} deep"));
                }
                Op::SaveState(_) => states += 1,
                Op::RestoreState(_) => states = states.saturating_sub(1),
                Op::ShowText(text) => budget.spend(text.0.as_bytes().len() * STEPS_A_GLYPH)?,
                Op::NextLineAndShowText(text) => budget.spend(text.0.as_bytes().len() * STEPS_A_GLYPH)?,
                Op::ShowTextWithParameters(text) => budget.spend(text.2.as_bytes().len() * STEPS_A_GLYPH)?,
                Op::ShowTexts(texts) => budget.spend(texts.0.data().len() * STEPS_A_GLYPH / 2)?,
                Op::TextFont(font) if fonts.insert(font.0.to_vec()) => {
                    let font = resources.get_font(font.0).ok_or_else(|| damaged("a font"))?;
                    self.font(&font, resources, depth, budget)?;
                }
                Op::XObject(name) => {
                    let object = resources.get_x_object(name.0).ok_or_else(|| damaged("a drawing on the page"))?;
                    if object.dict().get::<Name>("Subtype").is_none_or(|kind| kind.as_str() != "Image") {
                        self.form(&object, resources, depth, budget)?;
                    }
                }
                Op::SetGraphicsState(name) => {
                    let state = resources.get_ext_g_state(name.0).unwrap_or_default();
                    if let Some(font) = state.get::<Array>("Font").and_then(|font| font.flex_iter().next::<Dict>()) {
                        self.font(&font, resources, depth, budget)?;
                    }
                    self.paint(state.get::<Dict>("SMask").and_then(|mask| mask.get("G")), budget)?;
                }
                Op::Shading(name) => self.paint(resources.get_shading(name.0), budget)?,
                Op::StrokeColorNamed(colour) => {
                    self.paint(colour.1.and_then(|it| resources.get_pattern(it)), budget)?
                }
                Op::NonStrokeColorNamed(colour) => {
                    self.paint(colour.1.and_then(|it| resources.get_pattern(it)), budget)?
                }
                _ => {}
            }
        }
        if is_whole { Ok(()) } else { Err("the PDF is damaged: the page's instructions break off".into()) }
    }

    /// A pattern, a shading or a mask, which is never drawn here but is unpacked whenever it is chosen.
    fn paint(&self, paint: Option<Object>, budget: &mut Budget) -> Result<(), Refusal> {
        let stream = match paint {
            Some(Object::Stream(stream)) => Some(stream),
            Some(Object::Dict(pattern)) => pattern.get("Shading"),
            _ => return Ok(()),
        };
        let size = stream.map_or(Ok(0), |stream| unpacked_size(&stream, MAX_STREAM));
        budget.spend(STEPS_A_FORM + size.map_err(|_| damaged("a pattern on the page"))? / 8)
    }

    fn font(&mut self, font: &Dict, outer: &Resources, depth: usize, budget: &mut Budget) -> Result<(), Refusal> {
        if font.obj_id().is_some_and(|id| self.sound_fonts.contains(&id)) {
            return Ok(());
        }
        let inner = font.get::<Array>("DescendantFonts").and_then(|fonts| fonts.flex_iter().next::<Dict>());
        let face = inner.as_ref().unwrap_or(font);
        let descriptor = face.get::<Dict>("FontDescriptor");
        let is_lost = descriptor.is_none() && face.contains_key("FontDescriptor")
            || inner.is_none() && font.contains_key("DescendantFonts");
        let descriptor = descriptor.unwrap_or_default();
        for key in ["FontFile", "FontFile2", "FontFile3"].into_iter().filter(|key| descriptor.get_ref(key).is_some()) {
            let size = descriptor.get::<Stream>(key).and_then(|program| unpacked_size(&program, MAX_STREAM).ok());
            budget.glance(size.ok_or_else(|| damaged("a font"))? / 8)?;
        }
        if is_lost || font.get::<Stream>("ToUnicode").is_some_and(|map| self.damaged.contains(&map.obj_id())) {
            return Err(damaged("a font"));
        }
        // The glyphs of a Type 3 font are drawings.
        let (glyphs, own) =
            (font.get::<Dict>("CharProcs").unwrap_or_default(), font.get("Resources").map(Resources::new));
        for name in glyphs.keys() {
            let glyph = glyphs.get::<Stream>(name).ok_or_else(|| damaged("a font"))?;
            self.form(&glyph, own.as_ref().unwrap_or(outer), depth, budget)?;
        }
        self.sound_fonts.extend(font.obj_id());
        Ok(())
    }
}
