//! Why a call has no result. It is thrown as JSON, of which `errors.ts` makes an error of the right class.

use ninefold::internal::{Fault, JobResult, Setting};
use ninefold::{Disagreement, Invalid, ReadError, Report};
use serde::Serialize;
use serde_json::{Value, json};
use std::fmt::Display;
use wasm_bindgen::JsValue;

pub struct Failure(Cause);

enum Cause {
    /// It is boxed because every result would otherwise be as large as the rare failure.
    Ours(Box<Stated>),
    /// What the caller's own callback threw, which goes back to the caller as it is.
    Thrown(JsValue),
}

#[derive(Default, Serialize)]
struct Stated {
    kind: Kind,
    message: String,
    /// The option that would settle it.
    option: Option<&'static str>,
    /// The value to try for that option, if one suggests itself.
    value: Option<Value>,
    unread: Vec<String>,
    verdict_as_read: Option<Value>,
    /// For a picture: the best reading, and the cells of it that are in doubt.
    puzzle_as_read: Option<Value>,
    doubtful: Option<Value>,
    line: Option<u64>,
    column: Option<usize>,
    /// The line at fault in three parts: before the fault, the fault, and after it.
    excerpt: Option<[String; 3]>,
}

#[derive(Default, Serialize)]
#[serde(rename_all = "lowercase")]
enum Kind {
    #[default]
    Input,
    Timeout,
    Disagreement,
}

impl Failure {
    pub fn input(why: impl Display) -> Self {
        Self::of_kind(Kind::Input, why)
    }

    pub fn timeout(why: impl Display) -> Self {
        Self::of_kind(Kind::Timeout, why)
    }

    pub fn disagreement(why: impl Display) -> Self {
        Self::of_kind(Kind::Disagreement, why)
    }

    /// The message, for a row of a batch. What a callback threw is still a failure of the whole call.
    pub fn into_message(self) -> Result<String, Self> {
        match self.0 {
            Cause::Ours(stated) => Ok(stated.message),
            Cause::Thrown(thrown) => Err(thrown.into()),
        }
    }

    fn of_kind(kind: Kind, why: impl Display) -> Self {
        Self::stated(Stated { kind, message: why.to_string(), ..Stated::default() })
    }

    fn stated(stated: Stated) -> Self {
        Self(Cause::Ours(Box::new(stated)))
    }
}

/// A report's result, or its fault as a failure.
pub fn result_of<'a, T: JobResult>(report: &'a Report<T>) -> Result<&'a T, Failure> {
    report.result().map(|(_, result)| result).map_err(|fault| match fault {
        Fault::Invalid(invalid) => {
            let row: Value = serde_json::from_str(&report.to_json()).expect("a report is JSON");
            Failure::stated(Stated {
                unread: report.record().unread().to_vec(),
                verdict_as_read: row.get("verdict_as_read").cloned(),
                puzzle_as_read: row.get("puzzle_as_read").cloned(),
                doubtful: row.get("doubtful").cloned(),
                ..Stated::of_record(invalid)
            })
        }
        other => Failure::disagreement(other.reason()),
    })
}

impl Stated {
    /// With the package's name for the setting, if it has that option.
    fn advising(message: String, setting: Option<Setting>) -> Self {
        let (option, value) = match setting {
            Some(Setting::Layout) => ("layout", None),
            Some(Setting::BoxShape(shape)) => ("box", shape.map(|shape| json!(shape))),
            Some(Setting::Symbols) => ("symbols", None),
            Some(Setting::Column) => ("column", None),
            Some(Setting::Rule(rule)) => ("rule", Some(rule.name().into())),
            Some(Setting::Arrangement) => ("arrangement", None),
            Some(Setting::Charset) => ("charset", None),
            Some(Setting::Range) => ("range", None),
            Some(Setting::IgnoreUnread) => ("ignoreUnread", None),
            _ => return Self { message, ..Self::default() },
        };
        Self { message, option: Some(option), value, ..Self::default() }
    }

    fn of_record(invalid: &Invalid) -> Self {
        let (line, column) = (invalid.line(), invalid.column());
        let hint = invalid.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
        // The library says where in the terms of the file: by a line, a sheet's cell or a page.
        let whole = invalid.to_string();
        let place = whole.find(invalid.reason()).map_or("", |start| &whole[..start]);
        let message = format!("{place}{}{hint}", invalid.reason());
        let excerpt = invalid.snippet().and_then(|(text, fault)| {
            Some([text.get(..fault.start)?, text.get(fault.clone())?, text.get(fault.end..)?].map(str::to_owned))
        });
        Self { line: Some(line), column: Some(column), excerpt, ..Self::advising(message, invalid.setting()) }
    }
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        Self::stated(Stated { line: error.line(), ..Stated::advising(error.to_string(), error.setting()) })
    }
}

impl From<Disagreement> for Failure {
    fn from(disagreement: Disagreement) -> Self {
        Self::disagreement(disagreement)
    }
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self(Cause::Thrown(thrown))
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match failure.0 {
            Cause::Ours(stated) => json!(stated).to_string().into(),
            Cause::Thrown(thrown) => thrown,
        }
    }
}
