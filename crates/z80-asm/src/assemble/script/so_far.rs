//! The program as far as a script's line.
//!
//! Files are saved after linking, but a script may read one that the source has saved above it.
//! For that the sections so far are linked, with the last pass's values for the labels to come.

use std::sync::Arc;

use crate::assemble::pass::{Pass, operands};
use crate::expression::Value;
use crate::object::{Action, Object, Section, Unit};
use crate::source::Sources;

pub(super) fn object(pass: &mut Pass) -> Object {
    let operands = operands!(pass);
    let (output, arithmetic) = (operands.output, operands.grammar.rules.arithmetic);
    let mut now = |value: Value| operands.number_now(value, 0..0).unwrap_or(0);
    let mut sections = Vec::new();
    for section in output.sections.all() {
        let mut bytes = section.bytes.clone();
        for patch in &section.patches {
            // The linker tells of a value that does not fit, once it has the whole program.
            let _ = patch.field.store(
                now(patch.value),
                arithmetic,
                &mut bytes[patch.offset as usize..],
            );
        }
        let (name, gaps) = (section.name.clone(), section.gaps.clone());
        sections.push(Section {
            name,
            gaps,
            bytes,
            patches: Vec::new(),
            ..*section
        });
    }
    let settled = |action: &Action| Action {
        file: action.file.clone(),
        title: action.title.clone(),
        values: action
            .values
            .iter()
            .map(|&value| Value::number(now(value)))
            .collect(),
        ..*action
    };
    let actions = output.actions().iter().map(settled).collect();
    let Sources {
        files, contexts, ..
    } = &pass.log.trail.sources;
    let mut unit = Unit {
        dialect: pass.scripts.setup.options.dialect,
        sources: Sources {
            files: files.clone(),
            contexts: contexts.clone(),
            ..Sources::default()
        },
        sections,
        actions,
        ..Unit::default()
    };
    unit.save_into(&pass.scripts.setup.output_folder);
    Object(Arc::new(unit))
}
