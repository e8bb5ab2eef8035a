//! The audit of a set in memory.

use crate::failure::Failure;
use crate::input::{Batch, Content, Intake, no_puzzle, send};
use crate::settings::{Settings, parsed};
use js_sys::Function;
use ninefold::internal::Setting;
use ninefold::{AuditError, AuditEvent, AuditInput, AuditJob, Auditor, NamedRule, Record, RecordWriter};
use serde_json::{json, value::RawValue};
use std::{collections::BTreeSet, io};
use wasm_bindgen::prelude::*;

/// Audits a set. The findings go to `on_lines` as JSON Lines, and the records and bytes so far to `on_progress`.
/// The rest is the JSON that comes back.
#[wasm_bindgen]
pub fn audit(
    batch: Batch,
    settings: &str,
    on_note: &Function,
    on_lines: &Function,
    on_progress: &Function,
) -> Result<String, Failure> {
    let settings = Settings::from_json(settings)?;
    let intake = Intake::new(&settings, on_note)?;
    let (name, options) = (intake.name, &intake.options);
    let (input, mut clean) = match batch.0 {
        Content::Whole(whole) => {
            (AuditInput::new(name, move || whole.open(name, options)), Some(Ok(RecordWriter::new(Vec::new()))))
        }
        Content::List(texts) => {
            let records = intake.listed(texts).collect::<Result<Vec<_>, _>>()?;
            (AuditInput::records(name, records.into_iter().map(Ok)), None)
        }
    };
    let (mut done, mut withheld, mut advice) = (0, 0, BTreeSet::new());
    let audit =
        AuditJob::new(auditor(&settings)?).threads(1).with_records(true).input(input).run(|event| match event {
            AuditEvent::Note { note, .. } => intake.tell(note),
            AuditEvent::Unreadable { error, .. } => Err(error.into()),
            AuditEvent::Checked { keep, records, .. } => {
                if let Some(Ok(file)) = &mut clean
                    && let Err(error) = write_kept(file, records, keep)
                {
                    clean = Some(Err(error));
                }
                withheld += records.iter().filter(|it| it.puzzle().is_err() && !it.unread().is_empty()).count();
                advice.extend(records.iter().map(advised_rule));
                Ok(())
            }
            AuditEvent::Findings(findings) => {
                send(on_lines, &String::from_iter(findings.iter().map(|finding| finding.to_json() + "\n")))
            }
            AuditEvent::Progress { records, bytes } => {
                done += records;
                send(on_progress, &json!({"records": done, "bytes": bytes}).to_string())
            }
            _ => Ok(()),
        })?;
    if audit.records() == 0 {
        return Err(no_puzzle());
    }
    let totals = RawValue::from_string(audit.to_json()).expect("the totals are JSON");
    let mut rest = json!({"totals": totals, "html": audit.to_html(), "withheld": withheld});
    // A rule is added to every puzzle or to none, so it is no way out unless they all speak of it.
    if let [Some(rule)] = Vec::from_iter(advice)[..] {
        rest["rule"] = rule.name().into();
    }
    let mut warnings = audit.warnings();
    match clean.map(|file| file.and_then(RecordWriter::finish)) {
        Some(Ok(bytes)) => rest["clean"] = String::from_utf8_lossy(&bytes).into(),
        Some(Err(why)) => warnings.push(format!("There is no clean file: {why}.")),
        None => {}
    }
    rest["warnings"] = warnings.into();
    Ok(rest.to_string())
}

fn advised_rule(record: &Record) -> Option<NamedRule> {
    match record.puzzle().err()?.setting()? {
        Setting::Rule(rule) => Some(rule),
        _ => None,
    }
}

fn auditor(settings: &Settings) -> Result<Auditor, Failure> {
    let auditor = Auditor::new().verifier(settings.verifier()?).rate(settings.rate).suggest(settings.suggest);
    settings.require.iter().try_fold(auditor, |auditor, name| Ok(auditor.require(parsed(name)?)))
}

fn write_kept(file: &mut RecordWriter<Vec<u8>>, records: &[Record], keep: &[bool]) -> io::Result<()> {
    // A file that gets no record should still have the header.
    records.first().map_or(Ok(()), |record| file.adopt(record))?;
    records.iter().zip(keep).filter(|&(_, &is_kept)| is_kept).try_for_each(|(record, _)| file.write(record))
}

impl From<AuditError> for Failure {
    fn from(error: AuditError) -> Self {
        match error {
            AuditError::Disagreement { .. } => Self::disagreement(error),
            other => Self::input(other),
        }
    }
}
