//! `ninefold generate`

use super::shared::engines::{CROSS_CHECKED, EngineArgs};
use super::shared::input::{RuleArgs, ThreadArgs, box_shape};
use super::shared::progress::Progress;
use super::shared::rows::{Format, FormatArgs};
use super::shared::status::{Done, Failure, Status};
use super::shared::terminal::{plural, print, remark};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use ninefold::{GenerateError, Generated, Generator, Level, Rules, Score, Symmetry, Technique, Variant, Verifier};
use std::fmt::Display;
use std::hash::{BuildHasher, RandomState};
use std::ops::{ControlFlow, RangeInclusive};
use std::str::FromStr;

const EXAMPLES: &str = "\
Examples:
  ninefold generate -n 10 --level hard --symmetry rotate180
  ninefold generate -n 10 --variant killer --level medium
  ninefold generate -n 1000 --minimal --seed 7 > set.txt
  ninefold generate --technique x-wing | ninefold explain
  ninefold generate -n 12 --size 6 | ninefold convert --to html > booklet.html";

/// Make new puzzles that have exactly one solution
///
/// One puzzle a line, each cross-checked before it is printed, and none twice. One with more than the classic rules
/// is printed as JSON, so that it keeps them. The search gives up when half of --timeout passes without a new puzzle.
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// How many puzzles
    #[arg(short = 'n', long = "count", value_name = "COUNT", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    wanted: u64,
    /// Makes the same puzzles on any machine [default: a random one, which is reported]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    #[command(flatten)]
    threads: ThreadArgs,
    #[command(flatten)]
    wishes: Wishes,
    #[command(flatten)]
    output: FormatArgs,
    #[command(flatten)]
    engines: EngineArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Puzzles")]
struct Wishes {
    /// The kind of puzzle [default: classic]
    #[arg(long, value_name = "NAME", ignore_case = true, value_parser = variant())]
    variant: Option<Variant>,
    /// Difficulty by the hardest step, as `rate` gives it [default: any; at most hard for a variant, easy for a killer]
    #[arg(long, ignore_case = true, value_parser = level())]
    level: Option<Level>,
    /// Sudoku Explainer rating, as in 4.2, 3.0-4.4 or 7-
    #[arg(long, value_name = "LOW-HIGH", allow_hyphen_values = true, value_parser = ratings)]
    rating: Option<RangeInclusive<Score>>,
    /// A technique that must be needed, as in x-wing
    #[arg(long, value_name = "NAME")]
    technique: Option<Technique>,
    /// Number of givens, as in 30, 26-30 or -24
    #[arg(long, value_name = "LOW-HIGH", allow_hyphen_values = true, value_parser = clues)]
    clues: Option<RangeInclusive<usize>>,
    /// Symmetry of the givens, cages and lines
    #[arg(long, default_value = "none", ignore_case = true, value_parser = symmetry())]
    symmetry: Symmetry,
    /// Every given must be needed
    #[arg(long)]
    minimal: bool,
    /// Rows, columns and digits, from 4 to 25, or to 16 for a variant [default: 9]
    #[arg(long, value_name = "N")]
    size: Option<usize>,
    /// Rows and columns of a box, as in 3x2
    #[arg(long = "box", value_name = "RxC", value_parser = box_shape)]
    box_shape: Option<(usize, usize)>,
    #[command(flatten)]
    rules: RuleArgs,
}

pub fn run(args: &Args) -> Done {
    let verifier = args.engines.verifier(CROSS_CHECKED).threads(args.threads.count);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(0) >> 16);
    let generator = args.wishes.generator(seed, &verifier)?.graded(args.output.format != Format::Text);
    let (progress, mut made) = (Progress::new(Some(args.wanted)), 0);
    let end = generator.for_each(|generated| {
        let printed = write(&generated, args.output.format, made == 0);
        made += 1;
        progress.advance(1, made);
        if printed.is_ok() && made < args.wanted { ControlFlow::Continue(()) } else { ControlFlow::Break(printed) }
    });
    drop(progress);
    let shortfall = match end {
        Ok(printed) => printed.map(|()| None)?,
        Err(why) => Some(why),
    };
    if made > 0 {
        remark(format_args!("{} from --seed {seed}", plural(made, "puzzle")));
    }
    args.engines.report(&verifier);
    shortfall.map_or(Ok(Status::Fine), fail)
}

fn fail(why: GenerateError) -> Done {
    match why {
        GenerateError::Disagreement(disagreement) => Err(disagreement.into()),
        GenerateError::Hopeless(_) => Err(Failure::new(format!("{why}; ask for less, or raise --timeout"))),
        _ => Err(Failure::new(why)),
    }
}

fn write(generated: &Generated, format: Format, is_first: bool) -> std::io::Result<()> {
    if is_first {
        format.begin(Generated::COLUMNS)?;
    }
    if format == Format::Text {
        return print(format!("{}\n", generated.statement()));
    }
    let mut out = Vec::new();
    generated.write(format, &mut out);
    print(out)
}

impl Wishes {
    fn rules(&self) -> Result<Rules, Failure> {
        let size = self.size.unwrap_or(9);
        let rules = match self.box_shape {
            Some((rows, columns)) if self.size.is_some_and(|size| size != rows * columns) => {
                return Err(Failure::new(format!("--box {rows}x{columns} needs --size {}", rows * columns)));
            }
            Some((rows, columns)) => Rules::boxes(rows, columns),
            None => self.variant.map_or_else(|| Rules::classic(size), |variant| variant.board(size)),
        };
        self.rules.named().fold(rules, |rules, rule| rule.add_to(rules?)).map_err(Failure::new)
    }

    fn generator(&self, seed: u64, verifier: &Verifier) -> Result<Generator, Failure> {
        let generator = Generator::new(seed).rules(self.rules()?).verifier(verifier.clone());
        let generator = generator.symmetry(self.symmetry).minimal(self.minimal);
        let generator = self.variant.into_iter().fold(generator, Generator::variant);
        let generator = self.level.into_iter().fold(generator, Generator::level);
        let generator = self.rating.clone().into_iter().fold(generator, Generator::rating);
        let generator = self.technique.into_iter().fold(generator, Generator::technique);
        Ok(self.clues.clone().into_iter().fold(generator, Generator::clues))
    }
}

pub fn symmetry() -> impl TypedValueParser<Value = Symmetry> {
    PossibleValuesParser::new(Symmetry::ALL.iter().map(|symmetry| symmetry.name())).try_map(|name| name.parse())
}

fn variant() -> impl TypedValueParser<Value = Variant> {
    PossibleValuesParser::new(Variant::ALL.map(Variant::name)).try_map(|name| name.parse())
}

fn level() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(Level::ALL.iter().map(|level| level.name())).try_map(|name| name.parse())
}

fn ratings(text: &str) -> Result<RangeInclusive<Score>, String> {
    range(text, *Level::Easy.band().start()..=Score::BEYOND)
}

fn clues(text: &str) -> Result<RangeInclusive<usize>, String> {
    range(text, 0..=usize::MAX)
}

/// An end that is left out is that of `widest`, as in the house rules of `audit`.
fn range<T: FromStr<Err: Display> + Copy>(text: &str, widest: RangeInclusive<T>) -> Result<RangeInclusive<T>, String> {
    let (low, high) = text.split_once('-').unwrap_or((text, text));
    let number = |text: &str| text.trim().parse().map_err(|why| format!("expected a number or LOW-HIGH: {why}"));
    Ok(match (low, high) {
        ("", high) => *widest.start()..=number(high)?,
        (low, "") => number(low)?..=*widest.end(),
        (low, high) => number(low)?..=number(high)?,
    })
}
