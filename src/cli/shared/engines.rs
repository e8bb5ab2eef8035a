//! The options that choose and limit the engines.

use super::terminal::{plural, remark};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::internal::{EngineStats, SimdLevel};
use ninefold::{Encoding, Engine, Verifier};
use std::time::Duration;

/// The default of commands that give a verdict.
pub const CROSS_CHECKED: &[Engine] = &[Engine::Native, Engine::Sat];
/// The default of commands that only need an answer.
pub const NATIVE: &[Engine] = &[Engine::Native];

#[derive(clap::Args)]
#[command(next_help_heading = "Engines")]
pub struct EngineArgs {
    /// Engines that must all agree, separated by commas
    #[arg(long, value_name = "LIST", value_delimiter = ',', value_parser = engine())]
    engines: Vec<Engine>,
    /// Give up after this long, for each puzzle and engine
    #[arg(long, value_name = "SECONDS", default_value = "60", value_parser = seconds)]
    pub timeout: Duration,
    /// `full` hands every puzzle to varisat, as the whole textbook formula; `residual` lets our own SAT code go first
    #[arg(long, value_name = "FORM", default_value = "residual", value_parser = encoding())]
    encoding: Encoding,
    /// Vector instructions to use [default: the best of this machine]
    #[arg(long, value_name = "LEVEL", value_parser = simd())]
    simd: Option<SimdLevel>,
    /// Report time, guesses and conflicts for each engine, and the SIMD level
    #[arg(long)]
    stats: bool,
}

impl EngineArgs {
    /// The engines asked for, or else `default`.
    pub fn engines<'a>(&'a self, default: &'a [Engine]) -> &'a [Engine] {
        if self.engines.is_empty() { default } else { &self.engines }
    }

    pub fn uses_sat(&self, default: &[Engine]) -> bool {
        self.engines(default).contains(&Engine::Sat)
    }

    pub fn verifier(&self, default: &[Engine]) -> Verifier {
        let verifier = Verifier::new().engines(self.engines(default).iter().copied());
        let verifier = verifier.timeout(self.timeout).encoding(self.encoding).simd(self.simd_level());
        if self.stats { verifier.measure() } else { verifier }
    }

    fn simd_level(&self) -> SimdLevel {
        self.simd.unwrap_or_else(SimdLevel::best)
    }

    /// Prints what `--stats` asks for, if it was given.
    pub fn report(&self, verifier: &Verifier) {
        if self.stats {
            remark(format_args!("SIMD level: {}", self.simd_level()));
            verifier.stats().iter().for_each(|stats| remark(describe(stats)));
        }
    }
}

fn describe(stats: &EngineStats) -> String {
    let EngineStats { engine, puzzles, effort, gave_up, .. } = *stats;
    let seconds = stats.time.as_secs_f64();
    let each = seconds * 1e6 / puzzles.max(1) as f64;
    let work = match engine {
        Engine::Sat => {
            let (own, by_varisat) = (stats.propagated, puzzles.saturating_sub(stats.propagated + gave_up));
            format!("{effort} conflicts, {by_varisat} decided by varisat, {own} by the batch solver or by propagation")
        }
        Engine::Native => format!("{effort} guesses, {} handed to Crook", stats.by_crook),
        _ => format!("{effort} guesses"),
    };
    let puzzles = plural(puzzles, "puzzle");
    format!("{engine}: {puzzles} in {seconds:.3} s ({each:.2} us each), {work}, {gave_up} given up")
}

#[derive(clap::Args)]
pub struct SampleArgs {
    /// Cross-check only this fraction (0 to 1) of the unique puzzles, and all that are not unique
    #[arg(long, value_name = "FRACTION", value_parser = fraction, help_heading = "Engines")]
    pub sample: Option<f64>,
    /// Which sample to draw
    #[arg(long, value_name = "N", default_value_t = 0, requires = "sample", help_heading = "Engines")]
    seed: u64,
}

impl SampleArgs {
    pub fn apply(&self, verifier: Verifier) -> Verifier {
        match self.sample {
            Some(fraction) => verifier.sample(fraction, self.seed),
            None => verifier,
        }
    }
}

fn engine() -> impl TypedValueParser<Value = Engine> {
    PossibleValuesParser::new(Engine::SOLVERS.iter().map(|engine| engine.name()))
        .try_map(|name| Engine::named(&name).ok_or("no such engine"))
}

fn encoding() -> impl TypedValueParser<Value = Encoding> {
    PossibleValuesParser::new(["residual", "full"])
        .map(|name| if name == "full" { Encoding::Full } else { Encoding::Residual })
}

fn simd() -> impl TypedValueParser<Value = SimdLevel> {
    PossibleValuesParser::new(SimdLevel::available().into_iter().map(SimdLevel::name))
        .try_map(|name| SimdLevel::available().into_iter().find(|level| level.name() == name).ok_or("no such level"))
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|&seconds: &f64| seconds > 0.0).ok_or("expected a number above 0")?;
    Ok(Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX))
}

fn fraction(text: &str) -> Result<f64, &'static str> {
    text.parse().ok().filter(|fraction| (0.0..=1.0).contains(fraction)).ok_or("expected a number from 0 to 1")
}
