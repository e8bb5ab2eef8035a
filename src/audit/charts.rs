//! The statistics as histograms and sentences, shared by the text summary, the JSON and the report.

use super::kind::Kind;
use super::labels::{LabelRow, Labels, Strays};
use super::position::Place;
use super::tally::{Counts, OTHER_BOARD, Tally};
use super::words::{counted, grouped, rating_in_words};
use crate::canon::Symmetry;
use crate::logic::{ClueLevels, Level, Score};
use itertools::Itertools;
use serde_json::{Value, json};

pub(super) struct Chart {
    pub title: String,
    pub bars: Vec<(String, u64)>,
    /// Whether the bars are equal steps along a number line.
    pub is_scale: bool,
}

impl Chart {
    pub fn tallest(&self) -> u64 {
        self.bars.iter().map(|&(_, count)| count).max().unwrap_or(0).max(1)
    }
}

/// The charts that have something to show. A scale has at most `most_bars` bars.
pub(super) fn charts(tally: &Tally, most_bars: usize) -> Vec<Chart> {
    let sizes: Vec<usize> = tally.clues.iter().map(|((size, _), _)| size).dedup().collect();
    let clues = sizes.iter().map(|&size| {
        let counts = tally.clues.iter().filter(|&((of, _), _)| of == size).map(|((_, clues), count)| (clues, count));
        let title = match size {
            _ if sizes.len() == 1 => "Clues".into(),
            OTHER_BOARD => "Clues, other boards".into(),
            _ => format!("Clues, {size}x{size}"),
        };
        Chart { title, bars: binned(&counts.collect_vec(), most_bars, |clues| clues.to_string()), is_scale: true }
    });
    let ratings = tally.ratings.iter().map(|(tenths, count)| (usize::from(tenths), count)).collect_vec();
    let ratings = binned(&ratings, most_bars, |tenths| match Score::from_tenths(tenths as u8) {
        beyond if beyond >= Score::BEYOND => format!("{beyond}+"),
        score => score.to_string(),
    });
    let listed = |title: &str, bars| Chart { title: title.into(), bars, is_scale: false };
    let rest = [
        Chart { title: "Rating (Sudoku Explainer)".into(), bars: ratings, is_scale: true },
        listed("Level by hardest technique", levels(tally)),
        listed("Level by clue count", clue_levels(tally)),
        listed("Symmetry", symmetries(tally)),
        listed("Boards", Some(boards(tally)).filter(|boards| boards.len() > 1).unwrap_or_default()),
    ];
    clues.chain(rest).filter(|chart| !chart.bars.is_empty()).collect()
}

/// Bins of one round width from the least value to the greatest, the empty ones included.
fn binned(counts: &[(usize, u64)], most_bars: usize, name: impl Fn(usize) -> String) -> Vec<(String, u64)> {
    let Some((&(least, _), &(most, _))) = counts.first().zip(counts.last()) else { return Vec::new() };
    let width = [1, 2, 5, 10, 20, 50].into_iter().find(|width| most / width - least / width < most_bars).unwrap_or(100);
    let bar = |bin: usize| {
        let (first, last) = ((bin * width).max(least), (bin * width + width - 1).min(most));
        let count = counts.iter().filter(|(value, _)| value / width == bin).map(|&(_, count)| count).sum();
        ([first, last].into_iter().dedup().map(&name).join("-"), count)
    };
    (least / width..=most / width).map(bar).collect()
}

fn named<T: ToString>(counts: &Counts<usize>, names: &[T], first: usize) -> Vec<(String, u64)> {
    counts.iter().filter_map(|(at, count)| Some((names.get(at.checked_sub(first)?)?.to_string(), count))).collect()
}

fn levels(tally: &Tally) -> Vec<(String, u64)> {
    let unrated = (tally.unrated > 0).then(|| ("unrated".into(), tally.unrated));
    named(&tally.levels, Level::ALL, 0).into_iter().chain(unrated).collect()
}

fn clue_levels(tally: &Tally) -> Vec<(String, u64)> {
    named(&tally.clue_levels, &ClueLevels::survey_names(), 1)
}

fn symmetries(tally: &Tally) -> Vec<(String, u64)> {
    named(&tally.symmetries, Symmetry::ALL, 0)
}

pub(super) fn boards(tally: &Tally) -> Vec<(String, u64)> {
    tally.boards.iter().map(|(board, count)| (board.to_string(), count)).collect()
}

pub(super) fn to_json(tally: &Tally) -> Value {
    let mut clues = Counts::default();
    tally.clues.iter().for_each(|((_, number), count)| clues.add(number, count));
    let ratings = tally.ratings.iter().map(|(tenths, count)| (rating_in_words(Score::from_tenths(tenths)), count));
    let exact = tally.exact_only;
    let relabelled = tally.relabelled_only;
    let in_full = tally.boards.sum().saturating_sub(exact + relabelled);
    json!({
        "boards": Value::from_iter(boards(tally)),
        "clues": Value::from_iter(clues.iter().map(|(number, count)| (number.to_string(), count))),
        "symmetries": Value::from_iter(symmetries(tally)),
        "clue_levels": Value::from_iter(clue_levels(tally)),
        "compared_up_to": {"isomorphism": in_full, "relabelling": relabelled, "identity": exact},
        "ratings": Value::from_iter(ratings),
        "levels": Value::from_iter(levels(tally)),
        "labels": Value::from_iter(tally.labels.rows().iter().map(label_to_json)),
    })
}

fn label_to_json(row: &LabelRow) -> Value {
    let strays = |strays: &Strays| {
        let example = |(place, rating): &(Place, Score)| json!({"source": place.source, "line": place.line, "er": f64::from(*rating)});
        json!({"count": strays.count, "examples": Value::from_iter(strays.examples.iter().map(example))})
    };
    let [lowest, median, highest] = row.ratings.map(f64::from);
    json!({
        "label": row.label, "puzzles": row.puzzles, "lowest": lowest, "median": median, "highest": highest,
        "same_as": row.same_as, "easier_than": row.easier_than, "too_hard": strays(&row.too_hard), "too_easy": strays(&row.too_easy),
    })
}

/// Where one label is out of order with the ratings, in sentences.
pub(super) fn disorder(row: &LabelRow, tally: &Tally) -> Vec<String> {
    let alike = row.same_as.iter().map(|previous| format!("does not differ in its ratings from {previous:?}"));
    // The findings already name the wrong labels, and one of those can make all its sound neighbours look out of order.
    if tally.requires(Kind::WrongLabel) {
        return alike.collect();
    }
    let as_a_whole = row.easier_than.iter().map(|previous| format!("as a whole easier than {previous:?}"));
    let strays = [(&row.too_hard, "harder"), (&row.too_easy, "easier")].into_iter().filter(|(of, _)| of.count > 0);
    let strays = strays.map(|(strays, direction)| {
        let examples = strays.examples.iter().map(|(place, rating)| format!("{place} ({})", rating_in_words(*rating)));
        let more = if strays.count > strays.examples.len() as u64 { ", ..." } else { "" };
        let (count, neighbour) = (grouped(strays.count), &strays.neighbour);
        format!("{count} {direction} than a typical {neighbour:?}: {}{more}", examples.format(", "))
    });
    alike.chain(as_a_whole.chain(strays).map(|sentence| format!("out of order: {sentence}"))).collect()
}

/// The one sentence that takes the place of the table of labels, if no two of them differ.
pub(super) fn labels_all_alike(labels: &Labels) -> Option<String> {
    let (count, ratings) = labels.all_alike()?;
    let [lowest, median, highest] = ratings.map(rating_in_words);
    let range = if lowest == highest {
        format!("every puzzle rates {median}")
    } else {
        format!("median {median}, from {lowest} to {highest}")
    };
    Some(format!("The set's {count} difficulty labels do not differ in their ratings: {range}."))
}

/// What stood in the set and was not checked.
pub(super) fn warnings(tally: &Tally) -> Vec<String> {
    let columns =
        tally.unchecked_columns.iter().map(|name| format!("The column {name:?} holds grids too, and was not checked."));
    let unread = (tally.with_unread > 0).then(|| {
        let records = counted(tally.with_unread, "record");
        format!("{records} checked without what could not be read: {}.", tally.unread.iter().join("; "))
    });
    columns.chain(unread).collect()
}

/// What the audit could not do in full, so that a zero is not read as more than it is.
pub(super) fn caveats(tally: &Tally) -> Vec<String> {
    let counts = [
        (
            tally.relabelled_only,
            "puzzle",
            "not classic 9x9: compared for exact repeats and renamed digits, but not for moved cells",
        ),
        (
            tally.exact_only,
            "puzzle",
            "with cages or other rules that tell digits apart: compared for exact repeats alone",
        ),
        (tally.other_invalid, "record", "of the other set: not a board, so not compared"),
        (tally.other_unsolved, "puzzle", "of the other set without one known solution: compared by givens alone"),
        (tally.without_id, "record", "without an id: not compared for repeated ids"),
    ];
    let counts = counts.into_iter().filter(|&(count, ..)| count > 0);
    let counts = counts.map(|(count, noun, what)| format!("{} {what}.", counted(count, noun)));
    let unchecked = tally.requirements.iter().filter(|&(_, held)| held < tally.records).map(|((_, rule), held)| {
        let records = counted(tally.records - held, "record");
        format!("{records} from shards without the rule \"{rule}\": not checked for it.")
    });
    counts.chain(unchecked).chain(warnings(tally)).collect()
}
