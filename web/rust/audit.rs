//! The audit of a set in memory.

use crate::failure::Failure;
use crate::input::{Batch, Content, Intake, no_puzzle, send};
use crate::settings::{Settings, parsed};
use js_sys::Function;
use ninefold::internal::Setting;
use ninefold::{AuditError, AuditEvent, AuditInput, AuditJob, Auditor, Finding, NamedRule, Record, RecordWriter};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::io;
use wasm_bindgen::prelude::*;

/// What findings call the set that the audited one is held against.
const OTHER_SET: &str = "<against>";

/// Audits a set. The findings go to `on_lines` as JSON Lines, and the records and bytes so far to `on_progress`.
/// The rest is the JSON that comes back.
#[wasm_bindgen]
pub fn audit(
    batch: Batch,
    against: Option<Batch>,
    answers: Option<Batch>,
    settings: &str,
    on_note: &Function,
    on_lines: &Function,
    on_progress: &Function,
) -> Result<String, Failure> {
    let settings = Settings::from_json(settings)?;
    let intake = Intake::new(&settings, on_note)?;
    let is_one_file = matches!(batch.0, Content::Whole(_));
    let mut seen = Seen { clean: is_one_file.then(|| Ok(RecordWriter::new(Vec::new()))), ..Seen::default() };
    let mut job = AuditJob::new(auditor(&settings)?).threads(1).with_records(true);
    job = job.input(input(&intake, intake.name, batch, settings.id_column.as_deref())?);
    if let Some((answers, name)) = answers.zip(settings.answers_name.as_deref()) {
        job = job.input(input(&intake, name, answers, None)?);
    }
    let has_other_set = against.is_some();
    if let Some(other) = against {
        job = job.against(input(&intake, OTHER_SET, other, None)?);
    }
    let mut done = 0;
    let audit = job.run(|event| match event {
        AuditEvent::Note { note, .. } => intake.tell(note),
        AuditEvent::Unreadable { error, .. } => Err(error.into()),
        AuditEvent::Checked { keep, records, .. } => {
            seen.add(records, keep);
            Ok(())
        }
        AuditEvent::Findings(findings) => send(on_lines, &String::from_iter(findings.iter().map(|it| seen.line(it)))),
        AuditEvent::Progress { records, bytes } => {
            done += records;
            send(on_progress, &json!({"records": done, "bytes": bytes}).to_string())
        }
        _ => Ok(()),
    })?;
    if audit.records() == 0 {
        return Err(no_puzzle());
    }
    if has_other_set && audit.total("against") == audit.total("against_invalid") {
        return Err(Failure::input("the option against holds no puzzle, so it could show no leak"));
    }
    if let Some(name) = settings.id_column.as_ref().filter(|name| !seen.columns.contains(name)) {
        return Err(Failure::input(format!("there is no column {name:?} to take the ids from")));
    }
    let totals: Value = serde_json::from_str(&audit.to_json()).expect("the totals are JSON");
    Ok(seen.finish(json!({"totals": totals, "html": audit.to_html()}), audit.warnings()).to_string())
}

fn auditor(settings: &Settings) -> Result<Auditor, Failure> {
    let auditor = Auditor::new().verifier(settings.verifier()?).rate(settings.rate).suggest(settings.suggest);
    settings.require.iter().try_fold(auditor, |auditor, name| Ok(auditor.require(parsed(name)?)))
}

fn input<'a>(
    intake: &'a Intake,
    name: &'a str,
    batch: Batch,
    id_column: Option<&'a str>,
) -> Result<AuditInput<'a>, Failure> {
    let named = move |record: Record| {
        let id = id_column.and_then(|wanted| record.columns().into_iter().find(|(name, _)| name == wanted));
        match id.filter(|(_, id)| !id.is_empty()) {
            Some((_, id)) => record.described(Some(id), Vec::new()),
            None => record,
        }
    };
    let options = &intake.options;
    Ok(match batch.0 {
        Content::Whole(whole) if id_column.is_none() => AuditInput::new(name, move || whole.open(name, options)),
        Content::Whole(whole) => AuditInput::records(name, whole.open(name, options)?.map(move |it| it.map(named))),
        Content::List(texts) => {
            let records = intake.listed(name, texts).collect::<Result<Vec<_>, _>>()?;
            AuditInput::records(name, records.into_iter().map(named).map(Ok))
        }
    })
}

/// What the records tell besides their findings.
#[derive(Default)]
struct Seen {
    clean: Option<io::Result<RecordWriter<Vec<u8>>>>,
    withheld: usize,
    advice: BTreeSet<Option<NamedRule>>,
    /// By source and line. A line that holds several records has none, since it does not say which is meant.
    ids: HashMap<String, HashMap<u64, Option<Box<str>>>>,
    /// Those of the first puzzle that may name it.
    columns: Vec<String>,
    is_from_workbook: bool,
}

impl Seen {
    fn add(&mut self, records: &[Record], keep: &[bool]) {
        if let Some(Ok(file)) = &mut self.clean
            && let Err(error) = write_kept(file, records, keep)
        {
            self.clean = Some(Err(error));
        }
        self.withheld += records.iter().filter(|it| it.puzzle().is_err() && !it.unread().is_empty()).count();
        self.advice.extend(records.iter().map(advised_rule));
        for (record, id) in records.iter().filter_map(|record| Some((record, record.id()?))) {
            let of_source = self.ids.entry(record.source().into()).or_default();
            of_source.entry(record.line()).and_modify(|shared| *shared = None).or_insert(Some(id.into()));
        }
        if let Some(record) = records.iter().find(|it| it.puzzle().is_ok()).filter(|_| self.columns.is_empty()) {
            self.columns = naming_columns(record);
            self.is_from_workbook |= record.sheet_cell().is_some();
        }
    }

    /// The finding as a line of JSON, in which a repeat has the id of what it repeats.
    fn line(&self, finding: &Finding) -> String {
        let id = finding.same_as().and_then(|(source, line)| self.ids.get(source)?.get(&line)?.as_deref());
        let Some(id) = id else { return finding.to_json() + "\n" };
        let mut row: Value = serde_json::from_str(&finding.to_json()).expect("a finding is JSON");
        row["same_as"]["id"] = id.into();
        format!("{row}\n")
    }

    fn finish(self, mut rest: Value, mut warnings: Vec<String>) -> Value {
        rest["withheld"] = self.withheld.into();
        rest["columns"] = self.columns.into();
        rest["is_from_workbook"] = self.is_from_workbook.into();
        // A rule is added to every puzzle or to none, so it is no way out unless they all speak of it.
        if let [Some(rule)] = Vec::from_iter(self.advice)[..] {
            rest["rule"] = rule.name().into();
        }
        match self.clean.map(|file| file.and_then(RecordWriter::finish)) {
            Some(Ok(bytes)) => rest["clean"] = String::from_utf8_lossy(&bytes).into(),
            Some(Err(why)) => warnings.push(format!("There is no clean file: {why}.")),
            None => {}
        }
        rest["warnings"] = warnings.into();
        rest
    }
}

/// The record's named columns, but for those that hold its boards.
fn naming_columns(record: &Record) -> Vec<String> {
    let (fields, id) = (record.fields(), record.id());
    let may_name = |column: &(String, String)| fields.contains(column) || id.as_ref() == Some(&column.1);
    record.columns().into_iter().filter(may_name).map(|(name, _)| name).filter(|name| !name.is_empty()).collect()
}

fn advised_rule(record: &Record) -> Option<NamedRule> {
    match record.puzzle().err()?.setting()? {
        Setting::Rule(rule) => Some(rule),
        _ => None,
    }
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
