//! A certificate as one file.

use crate::archive::archive;
use crate::failure::Failure;
use crate::input::Intake;
use crate::jobs::puzzle_of;
use crate::settings::Settings;
use js_sys::Function;
use ninefold::{Certificate, ProofError};
use wasm_bindgen::prelude::*;

/// A zip archive of the files that `ninefold check-proof` takes as a folder.
#[wasm_bindgen]
pub fn prove(puzzle: Vec<u8>, settings: &str, on_note: &Function) -> Result<Vec<u8>, Failure> {
    let settings = Settings::from_json(settings)?;
    let record = Intake::new(&settings, on_note)?.only_record(puzzle)?;
    let certificate = settings.verifier()?.prove(puzzle_of(&record, &settings)?).map_err(|error| match error {
        ProofError::Undecided(_) => Failure::timeout(error),
        ProofError::Disagreement(disagreement) => disagreement.into(),
        other => Failure::input(other),
    })?;
    let certificate = certificate.with_unread(record.unread().into());
    let contents = [certificate.manifest(), certificate.formula(), certificate.proof()];
    archive(&Vec::from_iter(Certificate::FILES.into_iter().zip(contents))).map_err(Failure::input)
}
