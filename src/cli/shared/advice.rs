//! The library's advice names no option, so each front end adds its own spelling.

use ninefold::internal::Setting;
use ninefold::{Invalid, ReadError};

/// The options as the command line spells them.
pub const FLAGS: Spelling = Spelling(|setting| {
    Some(match setting {
        Setting::Layout => "--from".into(),
        Setting::BoxShape(Some((rows, columns))) => format!("--box {rows}x{columns}"),
        Setting::BoxShape(None) => "--box".into(),
        Setting::Symbols => "--symbols".into(),
        Setting::Column => "--column".into(),
        Setting::Answers => "--answers".into(),
        Setting::Rule(rule) => format!("--rule {rule}"),
        Setting::Charset => "--charset".into(),
        Setting::Arrangement => "--arrangement".into(),
        Setting::Range => "--range".into(),
        Setting::IgnoreUnread => "--ignore-unread".into(),
        _ => return None,
    })
});

/// A front end's name for each option that it has.
pub struct Spelling(pub fn(Setting) -> Option<String>);

impl Spelling {
    pub fn error(&self, error: &ReadError) -> String {
        format!("{error}{}", self.ending(error.setting()))
    }

    pub fn hint(&self, invalid: &Invalid) -> Option<String> {
        invalid.hint().map(|hint| format!("{hint}{}", self.ending(invalid.setting())))
    }

    /// The whole message, which has its hint at the end in brackets.
    pub fn invalid(&self, invalid: &Invalid) -> String {
        let message = invalid.to_string();
        match message.strip_suffix(')') {
            Some(open) => format!("{open}{})", self.ending(invalid.setting())),
            None => message + &self.ending(invalid.setting()),
        }
    }

    fn ending(&self, setting: Option<Setting>) -> String {
        setting.and_then(self.0).map_or_else(String::new, |option| format!(" with {option}"))
    }
}
