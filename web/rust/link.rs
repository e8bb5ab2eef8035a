//! A link that opens a puzzle in SudokuPad.

use crate::failure::Failure;
use crate::input::Intake;
use crate::jobs::puzzle_of;
use crate::settings::Settings;
use js_sys::Function;
use ninefold::internal::LinkOptions;
use ninefold::{Form, PuzzleWriter};
use wasm_bindgen::prelude::*;

/// It fails, naming the rule, for what SudokuPad cannot show.
#[wasm_bindgen(js_name = linkToPlay)]
pub fn link_to_play(puzzle: Vec<u8>, settings: &str, on_note: &Function) -> Result<String, Failure> {
    let settings = Settings::from_json(settings)?;
    let record = Intake::new(&settings, on_note)?.only_record(puzzle)?;
    let links = LinkOptions { title: settings.title.clone(), author: None, verifier: settings.verifier()? };
    let mut writer = PuzzleWriter::new(Vec::new(), Form::SudokuPad).links(links);
    writer.write_from(puzzle_of(&record, &settings)?, &record).map_err(Failure::input)?;
    Ok(String::from_utf8_lossy(&writer.finish().map_err(Failure::input)?).trim().into())
}
