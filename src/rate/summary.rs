//! A batch of ratings in a few lines: how many of each level, and which techniques they used.

use std::collections::BTreeMap;
use std::fmt;

use super::{Rating, Status};
use crate::techniques::Level;

/// A batch of ratings, summed up in memory that does not grow with it. It displays as two tables.
/// The ratings should all come from one order.
#[derive(Clone, Debug, Default)]
pub struct Summary {
    levels: BTreeMap<Level, Group>,
    /// The number of puzzles of each other status.
    unfinished: BTreeMap<&'static str, u64>,
    /// In the configuration's order.
    counters: Vec<Counter>,
}

#[derive(Clone, Debug, Default)]
struct Group {
    effort: Histogram,
    er: Histogram,
}

#[derive(Clone, Debug)]
struct Counter {
    label: String,
    puzzles: u64,
    steps: u64,
}

/// Numbers of one decimal, by their tenths, so that memory does not grow with the batch.
#[derive(Clone, Debug, Default)]
struct Histogram(BTreeMap<u64, u64>);

impl Histogram {
    fn add(&mut self, number: f64) {
        *self.0.entry((number * 10.0).round() as u64).or_default() += 1;
    }

    fn count(&self) -> u64 {
        self.0.values().sum()
    }

    /// The median, the lower of two, and the range.
    fn describe(&self) -> Option<String> {
        let (count, mut seen) = (self.count(), 0);
        let (median, _) = self.0.iter().find(|&(_, times)| {
            seen += times;
            2 * seen >= count
        })?;
        let [median, min, max] =
            [median, self.0.keys().next()?, self.0.keys().last()?].map(|&it| it as f64 / 10.0);
        Some(format!("{median:.1} ({min:.1} to {max:.1})"))
    }
}

impl Summary {
    /// Counts one more rating.
    pub fn add(&mut self, rating: &Rating) {
        let Some((level, effort)) = rating.level().zip(rating.effort()) else {
            *self.unfinished.entry(rating.status().words()).or_default() += 1;
            return;
        };
        let group = self.levels.entry(level).or_default();
        group.effort.add(effort);
        rating.se().into_iter().for_each(|score| group.er.add(score.er.into()));
        for (at, (label, steps)) in rating.counts().enumerate() {
            if at == self.counters.len() {
                self.counters.push(Counter { label: label.to_owned(), puzzles: 0, steps: 0 });
            }
            self.counters[at].puzzles += u64::from(steps > 0);
            self.counters[at].steps += u64::from(steps);
        }
    }

    /// How many puzzles have this level.
    pub fn of_level(&self, level: Level) -> u64 {
        self.levels.get(&level).map_or(0, |group| group.effort.count())
    }

    /// How many puzzles have this status.
    pub fn of_status(&self, status: Status) -> u64 {
        match status {
            Status::Solved => Level::ALL.iter().map(|&level| self.of_level(level)).sum(),
            _ => self.unfinished.get(status.words()).copied().unwrap_or(0),
        }
    }

    /// How many puzzles there are in all.
    pub fn puzzles(&self) -> u64 {
        self.of_status(Status::Solved) + self.unfinished.values().sum::<u64>()
    }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let used = || self.counters.iter().filter(|it| it.puzzles > 0);
        let labels = used().map(|it| it.label.as_str()).chain(self.unfinished.keys().copied());
        let width = labels.chain(["Technique"]).map(|it| it.chars().count()).max().unwrap_or(0);
        let mut row = |label: &str, puzzles: &str, share: &str, rest: &str| {
            writeln!(
                f,
                "{}",
                format!("{label:width$}  {puzzles:>8}  {share:>6}  {rest}").trim_end()
            )
        };
        let share = |count: u64| format!("{:.1}%", 100.0 * count as f64 / self.puzzles() as f64);
        let has_er = self.levels.values().any(|it| it.er.count() > 0);
        row(
            "Level",
            "Puzzles",
            "Share",
            &format!("{:26}{}", "Median effort", if has_er { "Median ER" } else { "" }),
        )?;
        for (level, Group { effort, er }) in &self.levels {
            let [of_effort, of_er] = [effort, er].map(|it| it.describe().unwrap_or_default());
            row(
                level.name(),
                &effort.count().to_string(),
                &share(effort.count()),
                &format!("{of_effort:26}{of_er}"),
            )?;
        }
        for (status, &count) in &self.unfinished {
            row(status, &count.to_string(), &share(count), "")?;
        }
        if used().next().is_some() {
            row("", "", "", "")?;
            row("Technique", "Puzzles", "Share", "Steps")?;
        }
        used().try_for_each(|it| {
            row(&it.label, &it.puzzles.to_string(), &share(it.puzzles), &it.steps.to_string())
        })
    }
}
