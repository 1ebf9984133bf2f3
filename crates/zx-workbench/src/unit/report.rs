//! The results of a run of tests, in the forms that other programs read.

use quick_xml::escape::escape;
use serde_json::{Value, json};

use super::{Outcome, Outcomes, UnitError};
use crate::coverage::Report;

/// Changes when a field of the JSON goes away or changes its meaning.
const JSON_VERSION: u32 = 1;

/// What became of each test file, by its name.
#[derive(Default)]
pub struct Results(pub Vec<(String, Result<Outcomes, UnitError>)>);

impl Results {
    fn tests(&self) -> impl Iterator<Item = &Outcome> {
        self.0
            .iter()
            .flat_map(|(_, outcomes)| outcomes)
            .flat_map(|outcomes| &outcomes.tests)
    }

    pub fn passed(&self) -> usize {
        self.tests().filter(|test| test.failures.is_empty()).count()
    }

    pub fn failed(&self) -> usize {
        self.tests().count() - self.passed()
    }

    /// The files that did not build.
    pub fn broken(&self) -> usize {
        self.0
            .iter()
            .filter(|(_, outcomes)| outcomes.is_err())
            .count()
    }

    pub fn json(&self, coverage: Option<&Report>) -> String {
        let tests = self.tests().map(|test| {
            json!({
                "name": test.name,
                "file": test.file,
                "line": test.line,
                "status": if test.failures.is_empty() { "passed" } else { "failed" },
                "tstates": test.tstates,
                "failures": test.failures,
            })
        });
        let errors = self.0.iter().filter_map(|(file, outcomes)| {
            Some(json!({"file": file, "message": outcomes.as_ref().err()?.to_string()}))
        });
        let mut all = json!({
            "version": JSON_VERSION,
            "passed": self.passed(),
            "failed": self.failed(),
            "tests": Value::from_iter(tests),
            "errors": Value::from_iter(errors),
        });
        if let Some(report) = coverage {
            let files = report.files.iter().map(|file| {
                let missed = file.missed.iter().map(|gap| json!([gap.start(), gap.end()]));
                json!({"file": file.file, "lines": file.lines, "covered": file.covered, "missed": Value::from_iter(missed)})
            });
            all["coverage"] =
                json!({"percent": report.percent(), "files": Value::from_iter(files)});
        }
        format!("{all:#}\n")
    }

    /// A suite for each file. One that did not build holds one case, with an error.
    pub fn junit(&self) -> String {
        let counts = |tests: usize, failures: usize, errors: usize| {
            format!(
                r#"tests="{}" failures="{failures}" errors="{errors}""#,
                tests + errors
            )
        };
        let totals = counts(self.tests().count(), self.failed(), self.broken());
        let mut lines = vec![
            r#"<?xml version="1.0" encoding="UTF-8"?>"#.into(),
            format!("<testsuites {totals}>"),
        ];
        for (file, outcomes) in &self.0 {
            let (file, tests) = (xml(file), outcomes.as_ref().map_or(&[][..], |it| &it.tests));
            let failures = tests
                .iter()
                .filter(|test| !test.failures.is_empty())
                .count();
            let own = counts(tests.len(), failures, outcomes.is_err().into());
            lines.push(format!(r#"  <testsuite name="{file}" {own}>"#));
            for test in tests {
                let (name, source, line) = (xml(&test.name), xml(&test.file), test.line);
                let case = format!(
                    r#"    <testcase name="{name}" classname="{file}" file="{source}" line="{line}""#
                );
                let all: Vec<_> = test.failures.iter().map(ToString::to_string).collect();
                lines.push(match test.failures.first() {
                    None => format!("{case}/>"),
                    Some(first) => {
                        let (message, text) = (xml(&first.message), xml(&all.join("\n")));
                        format!(
                            r#"{case}><failure message="{message}">{text}</failure></testcase>"#
                        )
                    }
                });
            }
            if let Err(error) = outcomes {
                let error = format!(
                    r#"<error message="the file did not build">{}</error>"#,
                    xml(&error.to_string())
                );
                lines.push(format!(
                    r#"    <testcase name="build" classname="{file}">{error}</testcase>"#
                ));
            }
            lines.push("  </testsuite>".into());
        }
        lines.join("\n") + "\n</testsuites>\n"
    }
}

/// XML has no way at all to write most control characters.
fn xml(text: &str) -> String {
    let is_forbidden =
        |c: char| c.is_control() && !"\t\n".contains(c) || "\u{FFFE}\u{FFFF}".contains(c);
    escape(text.replace(is_forbidden, "\u{FFFD}")).into()
}
