//! An audit's totals and statistics as plain text.

use super::charts::{Chart, caveats, charts, disorder, labels_all_alike};
use super::kind::Kind;
use super::tally::Tally;
use super::whole::Audit;
use super::words::{counted, grouped, rating_in_words};
use std::fmt;

const MOST_BARS: usize = 12;
const BAR_WIDTH: u64 = 30;

impl Audit {
    /// The outcome in one sentence.
    pub(super) fn headline(&self) -> String {
        let records = counted(self.tally.records, "record");
        match (self.tally.records, self.rejected) {
            (0, _) => "No record was read.".into(),
            (_, 0) if self.tally.with_unread > 0 => format!("{records} checked, but not under every rule."),
            (_, 0) => format!("{records} checked, and nothing is wrong."),
            (_, 1) => format!("1 of {records} needs attention."),
            (_, rejected) => format!("{} of {records} need attention.", grouped(rejected)),
        }
    }

    pub(super) fn checked_kinds(&self) -> impl Iterator<Item = Kind> {
        Kind::ALL.into_iter().filter(|&kind| self.looked_for(kind))
    }

    /// What a count is out of, or is made up of.
    pub(super) fn remark(&self, kind: Kind) -> Option<String> {
        let tally = &self.tally;
        let (count, before, after) = match kind {
            Kind::Multiple => (tally.one_of_several, "", " with a stated solution that is valid, but one of several"),
            Kind::WrongSolution => (tally.stated_solutions, "of ", " stated"),
            Kind::WrongClueCount => (tally.stated_clue_counts, "of ", " stated"),
            Kind::Leaked => (tally.other_records, "against ", " in the other set"),
            _ => return None,
        };
        (count > 0).then(|| format!("{before}{}{after}", grouped(count)))
    }
}

/// Several lines. File names and labels are printed as they are, so clean them for a terminal.
impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for chart in charts(&self.tally, MOST_BARS) {
            write_chart(f, &chart)?;
        }
        write_labels(f, &self.tally)?;
        let width = grouped(self.tally.records).len();
        let mut line = |name: &str, count: u64, remark: Option<String>| {
            let remark = remark.map(|remark| format!("  ({remark})")).unwrap_or_default();
            writeln!(f, "{:20}  {:>width$}{remark}", name.replace('_', " "), grouped(count))
        };
        let by_varisat = match self.tally.by_varisat {
            0 => String::new(),
            count => format!("; {} by varisat", grouped(count)),
        };
        let cross_checked = format!("{} cross-checked{by_varisat}", grouped(self.tally.cross_checked));
        line("total", self.tally.records, Some(cross_checked))?;
        line("unique", self.unique(), None)?;
        for kind in self.checked_kinds() {
            line(kind.words().total, self.count(kind), self.remark(kind))?;
        }
        writeln!(f)?;
        caveats(&self.tally).iter().try_for_each(|caveat| writeln!(f, "{caveat}"))?;
        f.write_str(&self.headline())
    }
}

fn write_chart(f: &mut fmt::Formatter<'_>, chart: &Chart) -> fmt::Result {
    writeln!(f, "{}", chart.title)?;
    let names = chart.bars.iter().map(|(name, _)| name.len()).max().unwrap_or(0);
    let counts = grouped(chart.tallest()).len();
    for (name, count) in &chart.bars {
        let bar = "#".repeat(count.saturating_mul(BAR_WIDTH).div_ceil(chart.tallest()) as usize);
        writeln!(f, "{}", format!("  {name:names$}  {:>counts$}  {bar}", grouped(*count)).trim_end())?;
    }
    writeln!(f)
}

fn write_labels(f: &mut fmt::Formatter<'_>, tally: &Tally) -> fmt::Result {
    if let Some(sentence) = labels_all_alike(&tally.labels) {
        return writeln!(f, "{sentence}\n");
    }
    let rows = tally.labels.rows();
    let Some(names) = rows.iter().map(|row| row.label.chars().count()).max() else { return Ok(()) };
    writeln!(f, "The set's own labels")?;
    for row in &rows {
        let [lowest, median, highest] = row.ratings.map(rating_in_words);
        let puzzles = counted(row.puzzles, "puzzle");
        writeln!(f, "  {:names$}  median {median}, from {lowest} to {highest}, {puzzles}", row.label)?;
        disorder(row, tally).iter().try_for_each(|sentence| writeln!(f, "    {sentence}"))?;
    }
    writeln!(f)
}
