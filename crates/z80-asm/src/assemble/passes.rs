//! Repeats the pass until the layout is consistent, and makes an object of the last.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;

use super::emit::Emitter;
use super::encode::Jumps;
use super::log::Log;
use super::pass::Pass;
use super::read::Library;
use super::script::{self, LAST_PASS, Scripts};
use super::symbols::{Forecast, Names, Symbols, Unsettled};
use super::{Options, Setup};
use crate::diagnostic::{Diagnostics, Severity};
use crate::limits;
use crate::object::{Inputs, Object, Recipe, Unit};
use crate::source::{Files, MemoryFiles, Span};

/// Long passes get fewer tries than [`limits::PASSES`], but this many, which ordinary sources need.
const FEWEST_PASSES: usize = 5;

/// Assembles files as one source. The object may hold errors, and may be incomplete.
pub(crate) fn run(paths: &[PathBuf], files: &dyn Files, setup: &Setup) -> Object {
    let mut library = Library::new(files, &setup.options, Vec::new(), Inputs::default());
    let Err(error) = library.load_roots(paths) else {
        return settle(setup, library, BTreeSet::new());
    };
    let mut unit = Unit {
        dialect: setup.options.dialect,
        diagnostics: (*error).into(),
        incomplete: true,
        ..Unit::default()
    };
    unit.sources.files = library.sources;
    Object(Arc::new(unit))
}

/// Assembles an object's source again, with the `jmp`s of these turns long.
pub(crate) fn run_again(object: &Object, far_jumps: BTreeSet<u32>) -> Object {
    let Some(Recipe { setup, inputs, .. }) = &object.0.recipe else {
        return object.clone();
    };
    let no_files = MemoryFiles::default();
    settle(
        setup,
        Library::new(
            &no_files,
            &setup.options,
            object.0.sources.files.clone(),
            inputs.clone(),
        ),
        far_jumps,
    )
}

fn settle(setup: &Setup, mut library: Library, far_jumps: BTreeSet<u32>) -> Object {
    let rules = setup.options.dialect.rules();
    let (mut symbols, mut scripts) = (Symbols::new(&setup.options), Scripts::new(setup));
    let (mut jumps, mut emitter) = (Jumps::new(far_jumps), Emitter::new(rules.starts_at_zero));
    symbols.names.expect(library.source_bytes);
    let (mut passes, mut work) = (0, 0);
    loop {
        passes += 1;
        let grammar = setup.grammar();
        let mut pass = Pass::new(
            setup,
            &grammar,
            &mut library,
            &mut scripts,
            &mut symbols,
            jumps,
            emitter,
        );
        pass.run();
        let mut log;
        (jumps, emitter, log) = (pass.instructions.jumps, pass.emitter, pass.log);
        if let Some(interpreter) = scripts.start_if_wanted() {
            library.follow(interpreter);
            return settle_with_scripts(setup, library, scripts);
        }
        work += log.budget.spent;
        let unsettled = review(
            &mut symbols,
            &mut jumps,
            &emitter,
            &log,
            rules.passes_share_constants,
        );
        let exhausted = log.budget.is_exhausted() && log.status.incomplete;
        match unsettled.filter(|_| !exhausted) {
            None => report_missing(&symbols, &mut log),
            Some(wrong)
                if passes >= limits::PASSES
                    || passes >= FEWEST_PASSES && work > log.budget.allowance =>
            {
                report_unsettled(wrong, passes, &symbols.names, &mut log);
            }
            Some(_) => {
                symbols.next_pass();
                (jumps, emitter) = (jumps.next_pass(), emitter.next_pass());
                continue;
            }
        }
        return Object(Arc::new(unit(
            setup,
            library.inputs,
            symbols,
            jumps,
            emitter,
            log,
        )));
    }
}

/// Makes three passes, as sjasmplus does, whether fewer would do or more are needed.
fn settle_with_scripts(setup: &Setup, mut library: Library, mut scripts: Scripts) -> Object {
    let (mut symbols, mut jumps) = (Symbols::new(&setup.options), Jumps::cautious());
    let mut emitter = Emitter::new(setup.options.dialect.rules().starts_at_zero);
    loop {
        let grammar = setup.grammar();
        let mut pass = Pass::new(
            setup,
            &grammar,
            &mut library,
            &mut scripts,
            &mut symbols,
            jumps,
            emitter,
        );
        script::prepare(&mut pass);
        pass.run();
        let mut log;
        (jumps, emitter, log) = (pass.instructions.jumps, pass.emitter, pass.log);
        let settled = Forecast::settled(&symbols.graph.nodes, emitter.sections.all());
        let wrong = symbols.forecast.review(&symbols.names, settled, &log);
        if scripts.pass < LAST_PASS && !scripts.has_stopped && !log.budget.is_exhausted() {
            symbols.forecast.share_constants(&symbols.names, true);
            symbols.next_pass();
            (jumps, emitter, scripts.pass) =
                (jumps.next_pass(), emitter.next_pass(), scripts.pass + 1);
            continue;
        }
        if scripts.pass == LAST_PASS {
            report_missing(&symbols, &mut log);
            warn_of_unsettled(&wrong, &symbols.names, &mut log);
        } else if scripts.has_stopped {
            // The other messages of an early pass rest on wrong values.
            log.diagnostics = Diagnostics::default();
        }
        scripts
            .saving()
            .into_iter()
            .for_each(|action| emitter.add_action(action, &mut log));
        scripts.early_messages.append(&log.diagnostics);
        log.diagnostics = scripts.early_messages;
        return Object(Arc::new(unit(
            setup,
            library.inputs,
            symbols,
            jumps,
            emitter,
            log,
        )));
    }
}

fn warn_of_unsettled(wrong: &[Unsettled], names: &Names, log: &mut Log) {
    for &Unsettled { symbol, span } in wrong.iter().filter(|_| !log.status.incomplete) {
        let name = names.shown(names.meant(symbol));
        let message = format!("this uses the value that `{name}` had in pass 2, which has changed");
        let warning = log
            .trail
            .sources
            .diagnostic(Severity::Warning, span, message);
        let help = "a script that gives bytes has to give as many in every pass: use `lua allpass`";
        log.diagnostics.push(warning.with_help(help.to_owned()));
    }
}

/// If another pass is needed, gives the symbols that were forecast wrongly.
fn review(
    symbols: &mut Symbols,
    jumps: &mut Jumps,
    emitter: &Emitter,
    log: &Log,
    shares_constants: bool,
) -> Option<Vec<Unsettled>> {
    let Symbols {
        forecast,
        names,
        graph,
        ..
    } = symbols;
    let mut evaluate = Forecast::settled(&graph.nodes, emitter.sections.all());
    let mut wrong = Vec::new();
    if forecast.has_assumed() || log.status.repeat {
        wrong = forecast.review(names, &mut evaluate, log);
    }
    // Jumps never shrink, so they grow only on the evidence of a pass that is otherwise right.
    let mut again = log.status.repeat || !wrong.is_empty() || jumps.grow(evaluate);
    if shares_constants {
        // A name that is defined only once some condition takes it for 0.
        again |= !again
            && !log.status.incomplete
            && forecast.missing().next().is_some()
            && !std::mem::replace(&mut forecast.unknown_is_zero, true);
        if again {
            forecast.share_constants(names, false);
        }
    }
    again.then_some(wrong)
}

fn report_unsettled(mut wrong: Vec<Unsettled>, passes: usize, names: &Names, log: &mut Log) {
    wrong
        .iter_mut()
        .for_each(|unsettled| unsettled.symbol = names.meant(unsettled.symbol));
    let symbols: BTreeSet<u32> = wrong.iter().map(|unsettled| unsettled.symbol).collect();
    let shown: Vec<String> = symbols
        .iter()
        .take(10)
        .map(|&symbol| format!("`{}`", names.shown(symbol)))
        .collect();
    let what = if shown.is_empty() {
        "the lengths of jumps".into()
    } else {
        shown.join(", ")
    };
    let message =
        format!("the layout has not settled after {passes} passes; still changing: {what}");
    let sources = &log.trail.sources;
    let error = match wrong.first() {
        Some(&Unsettled { symbol, span }) if names.is_defined(symbol) => {
            let note = sources.note(span, "it is needed here");
            sources
                .error(names.symbols[symbol as usize].span, message)
                .with_note(note)
        }
        first => sources.error(first.map_or(Span::default(), |first| first.span), message),
    };
    // The other messages of such a pass rest on wrong values.
    log.source_is_native();
    log.diagnostics = error
        .with_help("an `if`, `ds`, `rept` or `org` depends on a value that it changes".to_owned())
        .into();
    log.status.incomplete = true;
}

/// Explains the symbols that shape the code but never had a value.
fn report_missing(
    Symbols {
        forecast, names, ..
    }: &Symbols,
    log: &mut Log,
) {
    let Some(Unsettled { symbol, span }) =
        forecast.missing().next().filter(|_| !log.status.incomplete)
    else {
        return;
    };
    let (symbol, sources) = (names.meant(symbol), &log.trail.sources);
    let name = names.shown(symbol);
    let error = if names.is_defined(symbol) {
        let message =
            format!("this is needed now, but `{name}` has no value until the program is linked");
        sources
            .error(span, message)
            .with_help("it rests on itself, on another file, or on where a section goes".to_owned())
    } else {
        let error = sources.error(span, format!("cannot find `{name}`"));
        match names.closest(&name) {
            Some(meant) => error.with_meant(&name, meant),
            None => error.with_help("this value shapes the code, so it has to be defined in this file or one that it includes".to_owned()),
        }
    };
    log.diagnostics.push(error);
    log.status.incomplete = true;
}

fn unit(
    setup: &Setup,
    inputs: Inputs,
    symbols: Symbols,
    jumps: Jumps,
    emitter: Emitter,
    mut log: Log,
) -> Unit {
    log.settle_portability();
    let Symbols { names, graph, .. } = symbols;
    let records = log
        .recorder
        .finish(|symbol| names.text(names.meant(symbol)), &log.trail);
    let recipe = (!jumps.open.is_empty()).then(|| {
        let options = Options {
            include_paths: Vec::new(),
            defines: Vec::new(),
            ..setup.options.clone()
        };
        Recipe {
            jumps: jumps.open,
            setup: Setup {
                options,
                ..setup.clone()
            },
            inputs,
        }
    });
    let (names, symbols) = names.into_symbols();
    let mut unit = Unit {
        dialect: setup.options.dialect,
        sources: log.trail.sources,
        names,
        symbols,
        nodes: graph.nodes,
        reports: log.reports,
        recipe,
        records,
        diagnostics: log.diagnostics,
        incomplete: log.status.incomplete,
        long_addresses: setup.long_addresses,
        saves_in_order: setup.saves_in_order,
        ..Unit::default()
    };
    emitter.fill_in(&mut unit);
    unit.save_into(&setup.output_folder);
    unit
}
