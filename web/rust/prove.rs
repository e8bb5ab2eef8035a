//! A certificate as one file.

use crate::failure::Failure;
use crate::input::Intake;
use crate::jobs::puzzle_of;
use crate::settings::Settings;
use js_sys::Function;
use ninefold::{Certificate, ProofError};
use std::io::{Cursor, Write};
use wasm_bindgen::prelude::*;
use zip::{ZipWriter, result::ZipResult, write::SimpleFileOptions};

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
    archive(&certificate.with_unread(record.unread().into())).map_err(Failure::input)
}

fn archive(certificate: &Certificate) -> ZipResult<Vec<u8>> {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let contents = [certificate.manifest(), certificate.formula(), certificate.proof()];
    for (name, content) in Certificate::FILES.into_iter().zip(contents) {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(content)?;
    }
    Ok(archive.finish()?.into_inner())
}
