//! Coverage by file.

use std::fmt;
use std::ops::RangeInclusive;

use super::Lines;

/// How much of one file has run.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileCoverage {
    /// The file.
    pub file: String,
    /// Its lines of code.
    pub lines: usize,
    /// Those that have run.
    pub covered: usize,
    /// The others; a range holds no line that has run.
    pub missed: Vec<RangeInclusive<usize>>,
}

/// How much of a program has run. It displays as a table, with the lines that were missed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Report {
    /// Each file that has code.
    pub files: Vec<FileCoverage>,
}

impl Report {
    /// Compares all of a program's lines with those that have run.
    pub fn new(all: &Lines, run: &Lines) -> Self {
        let mut files: Vec<FileCoverage> = Vec::new();
        let mut in_gap = false;
        for line @ (name, number) in &all.0 {
            if files.last().is_none_or(|last| last.file != *name) {
                in_gap = false;
                files.push(FileCoverage {
                    file: name.clone(),
                    lines: 0,
                    covered: 0,
                    missed: Vec::new(),
                });
            }
            let Some(file) = files.last_mut() else { break };
            let has_run = run.0.contains(line);
            file.lines += 1;
            match file.missed.last_mut() {
                _ if has_run => file.covered += 1,
                Some(gap) if in_gap => *gap = *gap.start()..=*number,
                _ => file.missed.push(*number..=*number),
            }
            in_gap = !has_run;
        }
        Self { files }
    }

    /// The share of all lines that have run, from 0 to 100.
    pub fn percent(&self) -> f64 {
        let (covered, lines) = self.totals();
        percent(covered, lines)
    }

    fn totals(&self) -> (usize, usize) {
        let add =
            |(covered, lines), file: &FileCoverage| (covered + file.covered, lines + file.lines);
        self.files.iter().fold((0, 0), add)
    }
}

/// Rounded down to a tenth, so that only a whole shows as 100.
fn percent(covered: usize, lines: usize) -> f64 {
    (1000 * covered).checked_div(lines).unwrap_or(0) as f64 / 10.0
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |name: &str, covered, lines| {
            format!(
                "{:5.1}%  {covered:5} of {lines:5} lines  {name}",
                percent(covered, lines)
            )
        };
        let range = |gap: &RangeInclusive<usize>| match (gap.start(), gap.end()) {
            (first, last) if first == last => first.to_string(),
            (first, last) => format!("{first}-{last}"),
        };
        for file in &self.files {
            f.write_str(&row(&file.file, file.covered, file.lines))?;
            if !file.missed.is_empty() {
                let missed: Vec<String> = file.missed.iter().map(range).collect();
                write!(f, ", missed {}", missed.join(" "))?;
            }
            writeln!(f)?;
        }
        let (covered, lines) = self.totals();
        f.write_str(&row("in all", covered, lines))
    }
}
