//! The options of every call, as `types.ts` documents them.

use crate::failure::Failure;
use ninefold::{Engine, NamedRule, ReadOptions, Rules, Variant, Verifier};
use serde::Deserialize;
use std::fmt::Display;
use std::str::FromStr;
use std::time::Duration;

/// A misspelt option is an error: passing over `diagonal` would give a verdict under the wrong rules.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Settings {
    pub name: Option<String>,
    layout: Option<String>,
    #[serde(rename = "box")]
    box_shape: Option<(usize, usize)>,
    rule: Vec<String>,
    diagonals: bool,
    arrangement: Option<String>,
    charset: Option<String>,
    symbols: Option<String>,
    column: Option<String>,
    range: Option<String>,
    ignore_unread: bool,
    resume: bool,

    engines: Option<Vec<String>>,
    timeout: Option<f64>,

    pub conflicts: Option<bool>,
    pub suggest: bool,
    pub limit: Option<u64>,
    pub counts: bool,
    pub method: Method,
    pub techniques: Option<Vec<String>>,
    pub max_steps: Option<usize>,
    pub require: Vec<String>,
    pub rate: bool,
    pub id_column: Option<String>,
    pub answers_name: Option<String>,

    pub count: Option<usize>,
    pub seed: u64,
    size: Option<usize>,
    variant: Option<String>,
    pub level: Option<String>,
    pub rating: Option<(f64, f64)>,
    pub technique: Option<String>,
    pub clues: Option<(usize, usize)>,
    pub symmetry: Option<String>,
    pub minimal: bool,

    pub title: Option<String>,
    pub per_page: Option<usize>,
    pub trim: Option<String>,
    pub gutter: Option<String>,
    pub sections_by: Vec<String>,
    pub order: Vec<String>,

    pub claims: Option<String>,
    #[serde(rename = "as")]
    pub spelling: Option<String>,
    pub skip: Vec<String>,
    pub saved: Vec<String>,
}

#[derive(Default, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    #[default]
    Techniques,
    Crook,
}

impl Settings {
    pub fn from_json(json: &str) -> Result<Self, Failure> {
        // By way of a value, so that the message names no column of a text that the caller never wrote.
        let settings = serde_json::from_str(json).and_then(serde_json::from_value);
        settings.map_err(|why| Failure::input(format!("in the options, {why}")))
    }

    pub fn reading(&self) -> Result<ReadOptions, Failure> {
        let options = ReadOptions::new().ignore_unread(self.ignore_unread).resume(self.resume);
        let mut options = self.named_rules()?.into_iter().fold(options, ReadOptions::rule);
        if let Some(layout) = &self.layout {
            options = options.layout(parsed(layout)?);
        }
        if let Some((rows, columns)) = self.box_shape {
            options = options.box_shape(rows, columns);
        }
        if let Some(name) = &self.arrangement {
            options = options.arrangement(parsed(name)?);
        }
        options = self.charset.iter().fold(options, ReadOptions::charset);
        options = self.symbols.iter().fold(options, ReadOptions::symbols);
        options = self.column.iter().fold(options, ReadOptions::column);
        Ok(self.range.iter().fold(options, ReadOptions::range))
    }

    /// The rules of boards that are to be made. They are of `usual_size`, or 9, unless an option says otherwise.
    pub fn rules(&self, usual_size: Option<usize>) -> Result<Rules, Failure> {
        if self.arrangement.is_some() {
            return Err(Failure::input(
                "overlapping grids cannot be made, but for the variant \"samurai\" of generate",
            ));
        }
        let size = self.size.or(usual_size).unwrap_or(9);
        let rules = match self.box_shape {
            Some((rows, columns)) => Rules::boxes(rows, columns),
            None => self.variant()?.map_or_else(|| Rules::classic(size), |variant| variant.board(size)),
        };
        let rules = rules.map_err(Failure::input)?;
        if let Some(size) = self.size.filter(|&size| size != rules.size()) {
            return Err(Failure::input(format!("those boxes make a grid of size {}, not {size}", rules.size())));
        }
        self.named_rules()?.into_iter().try_fold(rules, |rules, rule| rule.add_to(rules)).map_err(Failure::input)
    }

    pub fn variant(&self) -> Result<Option<Variant>, Failure> {
        self.variant.as_deref().map(parsed).transpose()
    }

    fn named_rules(&self) -> Result<Vec<NamedRule>, Failure> {
        self.rule.iter().map(|name| parsed(name)).chain(self.diagonals.then_some(Ok(NamedRule::Diagonals))).collect()
    }

    pub fn verifier(&self) -> Result<Verifier, Failure> {
        self.adjust(Verifier::new())
    }

    /// The verifier with the engines and the timeout that the caller chose, if any.
    pub fn adjust(&self, mut verifier: Verifier) -> Result<Verifier, Failure> {
        if let Some(names) = &self.engines {
            verifier = verifier.engines(engines(names)?);
        }
        if let Some(seconds) = self.timeout {
            let timeout = Duration::try_from_secs_f64(seconds).ok().filter(|timeout| !timeout.is_zero());
            verifier = verifier.timeout(timeout.ok_or_else(|| Failure::input("the timeout must be above 0 seconds"))?);
        }
        Ok(verifier)
    }
}

fn engines(names: &[String]) -> Result<Vec<Engine>, Failure> {
    let solver = |name: &String| Engine::named(name).filter(|engine| Engine::SOLVERS.contains(engine));
    let engines: Option<Vec<Engine>> = names.iter().map(solver).collect();
    engines.filter(|engines| !engines.is_empty()).ok_or_else(|| {
        let known: Vec<&str> = Engine::SOLVERS.iter().map(|engine| engine.name()).collect();
        Failure::input(format!("the engines must be one or more of {}", known.join(", ")))
    })
}

/// A level, a symmetry, a cell or the like from its name.
pub fn parsed<T: FromStr<Err: Display>>(name: &str) -> Result<T, Failure> {
    name.parse().map_err(Failure::input)
}
