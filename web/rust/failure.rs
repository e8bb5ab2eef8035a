//! Why a call has no result. It is thrown as JSON, of which `errors.ts` makes an error of the right class.

use ninefold::internal::Setting;
use ninefold::{Disagreement, Invalid, ReadError};
use serde::Serialize;
use std::fmt::Display;
use wasm_bindgen::JsValue;

/// It is boxed because every result would otherwise be as large as the rare failure.
pub struct Failure(Box<Cause>);

enum Cause {
    Ours(Stated),
    /// What the caller's own callback threw, which goes back to the caller as it is.
    Thrown(JsValue),
}

#[derive(Default, Serialize)]
struct Stated {
    kind: Kind,
    message: String,
    /// The option that would settle it.
    option: Option<&'static str>,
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
        match *self.0 {
            Cause::Ours(stated) => Ok(stated.message),
            Cause::Thrown(thrown) => Err(thrown.into()),
        }
    }

    fn of_kind(kind: Kind, why: impl Display) -> Self {
        Self::stated(Stated { kind, message: why.to_string(), ..Stated::default() })
    }

    fn stated(stated: Stated) -> Self {
        Self(Box::new(Cause::Ours(stated)))
    }
}

/// The package's name for a reading option, if it has that option.
pub fn option_name(setting: Option<Setting>) -> Option<&'static str> {
    Some(match setting? {
        Setting::Layout => "layout",
        Setting::BoxShape(_) => "box",
        Setting::Symbols => "symbols",
        Setting::Column => "column",
        Setting::Diagonals => "diagonals",
        Setting::Range => "range",
        Setting::IgnoreUnread => "ignoreUnread",
        _ => return None,
    })
}

impl From<ReadError> for Failure {
    fn from(error: ReadError) -> Self {
        let (message, option) = (error.to_string(), option_name(error.setting()));
        Self::stated(Stated { message, option, line: error.line(), ..Stated::default() })
    }
}

impl From<&Invalid> for Failure {
    fn from(invalid: &Invalid) -> Self {
        let (line, column) = (invalid.line(), invalid.column());
        let hint = invalid.hint().map(|hint| format!("; {hint}")).unwrap_or_default();
        let excerpt = invalid.snippet().and_then(|(text, fault)| {
            Some([text.get(..fault.start)?, text.get(fault.clone())?, text.get(fault.end..)?].map(str::to_owned))
        });
        Self::stated(Stated {
            kind: Kind::Input,
            message: format!("line {line}, column {column}: {}{hint}", invalid.reason()),
            option: option_name(invalid.setting()),
            line: Some(line),
            column: Some(column),
            excerpt,
        })
    }
}

impl From<Disagreement> for Failure {
    fn from(disagreement: Disagreement) -> Self {
        Self::disagreement(disagreement)
    }
}

impl From<JsValue> for Failure {
    fn from(thrown: JsValue) -> Self {
        Self(Box::new(Cause::Thrown(thrown)))
    }
}

impl From<Failure> for JsValue {
    fn from(failure: Failure) -> Self {
        match *failure.0 {
            Cause::Ours(stated) => serde_json::json!(stated).to_string().into(),
            Cause::Thrown(thrown) => thrown,
        }
    }
}
