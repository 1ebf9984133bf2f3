//! Reads `zxkit.toml`, and says where it is wrong.

use std::ops::Range;
use std::path::{Path, PathBuf};

use glob::Pattern;
use toml::Spanned;
use toml::de::{DeTable, DeValue};
use zxkit_z80_asm::{Dialect, Files, InstructionSet};

use super::walk::{self, MATCHING, MOST_NAMES, is_pattern, is_test_name, normalise};
use super::{Program, ProjectError, decode_text};

const VERSION: u32 = 1;
const MOST_BYTES: usize = 1 << 20;
const KEYS: &str = "version sources exclude dialect include defines machine outputs entry memory \
    scratch keep-all autostart turbo no-loader screen name syntax alocal nocase bracket dirbol \
    reversepop zxnext program";

type Value<'a> = Spanned<DeValue<'a>>;

/// What is wrong, and at which byte.
struct Fault(usize, String);

fn fault<T>(span: Range<usize>, cause: impl Into<String>) -> Result<T, Fault> {
    Err(Fault(span.start, cause.into()))
}

pub(super) fn programs(path: &Path, files: &dyn Files) -> Result<Vec<Program>, ProjectError> {
    let error = |place, cause| ProjectError {
        path: path.into(),
        place,
        cause,
    };
    let bytes =
        (files.read(path)).map_err(|cause| error(None, format!("cannot read it: {cause}")))?;
    if bytes.len() > MOST_BYTES {
        return Err(error(
            None,
            format!("it is larger than {} MiB", MOST_BYTES >> 20),
        ));
    }
    let text = decode_text(&bytes);
    let reader = Reader {
        folder: path.parent().unwrap_or(Path::new("")),
        files,
    };
    reader.document(&text).map_err(|Fault(at, cause)| {
        let before = text.get(..at).unwrap_or(&text);
        let line = before.rsplit('\n').next().unwrap_or_default();
        let place = (before.matches('\n').count() + 1, line.chars().count() + 1);
        error(Some(place), cause)
    })
}

/// A program whose patterns are not yet expanded.
#[derive(Clone, Default)]
struct Draft {
    program: Program,
    sources: Vec<Spanned<String>>,
    excluded: Vec<Pattern>,
}

struct Reader<'a> {
    folder: &'a Path,
    files: &'a dyn Files,
}

impl Reader<'_> {
    fn document(&self, text: &str) -> Result<Vec<Program>, Fault> {
        let table = match DeTable::parse(text) {
            Ok(table) => table.into_inner(),
            Err(error) => {
                let at = error.span().unwrap_or_default();
                let is_odd_space = (text.match_indices('\u{A0}'))
                    .any(|(start, space)| start <= at.end && at.start <= start + space.len());
                let advice = "this has a no-break space, where TOML needs a plain one";
                return fault(
                    at,
                    if is_odd_space {
                        advice
                    } else {
                        error.message()
                    },
                );
            }
        };
        // First, since a later version may have keys that mean nothing here.
        if let Some(version) = table.get("version") {
            check_version(version)?;
        }
        let mut common = Draft::default();
        for (key, value) in in_order(&table) {
            if !matches!(*key.get_ref(), "version" | "program") {
                self.set(&mut common, &key, value)?;
            }
        }
        let Some(programs) = table.get("program") else {
            return Ok(vec![self.finish(common, 0..0)?]);
        };
        let expected = "expected a table for each program, such as `[program.game]`";
        let Some(tables) = programs.get_ref().as_table().filter(|it| !it.is_empty()) else {
            return fault(programs.span(), expected);
        };
        let program = |(name, settings): (Spanned<&str>, &Value)| {
            let Some(settings) = settings.get_ref().as_table() else {
                return fault(name.span(), expected);
            };
            let mut draft = common.clone();
            draft.program.name = name.get_ref().to_string();
            for (key, value) in in_order(settings) {
                self.set(&mut draft, &key, value)?;
            }
            self.finish(draft, name.span())
        };
        in_order(tables).into_iter().map(program).collect()
    }

    /// A list adds to what is there, and any other value replaces it.
    fn set(&self, draft: &mut Draft, key: &Spanned<&str>, value: &Value) -> Result<(), Fault> {
        let Program {
            options,
            layout,
            tape,
            ..
        } = &mut draft.program;
        let paths = || Ok(texts(value)?.into_iter().map(|it| self.path(it.get_ref())));
        match *key.get_ref() {
            "sources" => draft.sources.extend(texts(value)?),
            "exclude" => {
                for text in texts(value)? {
                    draft.excluded.push(pattern(&text)?);
                }
            }
            "dialect" => options.dialect = dialect(value)?,
            "include" => options.include_paths.extend(paths()?),
            "defines" => set_defines(&mut options.defines, value)?,
            "machine" => {
                let model = word(value)?.parse();
                draft.program.machine =
                    Some(model.or_else(|cause| fault(value.span(), format!("{cause}")))?);
            }
            "outputs" => draft.program.outputs.extend(paths()?),
            "entry" => draft.program.entry = Some(text(value)?),
            "memory" => layout.memory = addresses(value)?,
            "scratch" => layout.scratch = addresses(value)?,
            "keep-all" => layout.keep_all = switch(value)?,
            "autostart" => tape.autostart = switch(value)?,
            "turbo" => tape.turbo = switch(value)?,
            "no-loader" => tape.no_loader = switch(value)?,
            "screen" => tape.screen = Some(self.path(&text(value)?)),
            "name" => tape.name = Some(text(value)?),
            "syntax" => options.syntax = text(value)?,
            "alocal" => options.underscore_locals = switch(value)?,
            "nocase" => options.ignore_case = switch(value)?,
            "bracket" => options.brackets_only = switch(value)?,
            "dirbol" => options.directives_in_column_0 = switch(value)?,
            "reversepop" => options.reverse_pop = switch(value)?,
            "zxnext" => draft.program.instructions = instruction_set(value)?,
            name @ ("version" | "program") => {
                return fault(
                    key.span(),
                    format!("`{name}` belongs at the top of the file, before any `[program.NAME]`"),
                );
            }
            name => return fault(key.span(), unknown_key(name)),
        }
        Ok(())
    }

    fn path(&self, text: &str) -> PathBuf {
        normalise(&self.folder.join(text.replace('\\', "/")))
    }

    fn finish(&self, draft: Draft, name: Range<usize>) -> Result<Program, Fault> {
        let mut program = draft.program;
        for source in &draft.sources {
            for path in self.expand(source, &draft.excluded)? {
                if !program.sources.contains(&path) {
                    program.sources.push(path);
                }
            }
        }
        if program.sources.is_empty() {
            return fault(
                name,
                "there are no sources: name them, as in `sources = [\"main.asm\"]`",
            );
        }
        program.options.include_paths.push(self.folder.into());
        program.layout.roots = match &program.entry {
            Some(entry) => vec![entry.clone()],
            None => Program::plain_layout(program.options.dialect).roots,
        };
        Ok(program)
    }

    fn expand(
        &self,
        source: &Spanned<String>,
        excluded: &[Pattern],
    ) -> Result<Vec<PathBuf>, Fault> {
        let text = source.get_ref();
        if !is_pattern(text) {
            let path = self.path(text);
            return match self.files.read(&path) {
                Ok(_) => Ok(vec![path]),
                Err(cause) => fault(
                    source.span(),
                    format!("cannot read {}: {cause}", path.display()),
                ),
            };
        }
        let Some(mut found) = walk::matching(self.folder, &pattern(source)?, self.files) else {
            return fault(
                source.span(),
                format!("`{text}` leads through more than {MOST_NAMES} files"),
            );
        };
        if found.is_empty() {
            return fault(source.span(), format!("no file matches `{text}`"));
        }
        let folder = normalise(self.folder);
        found.retain(|path| {
            let inner = path.strip_prefix(&folder).unwrap_or(path);
            let is_excluded = |part| {
                excluded
                    .iter()
                    .any(|it| it.matches_path_with(part, MATCHING))
            };
            !is_test_name(path) && !inner.ancestors().any(is_excluded)
        });
        Ok(found)
    }
}

/// A table's entries as they stand in the file.
fn in_order<'a, 'text>(table: &'a DeTable<'text>) -> Vec<(Spanned<&'a str>, &'a Value<'text>)> {
    let mut entries: Vec<_> = (table.iter())
        .map(|(key, value)| (Spanned::new(key.span(), &**key.get_ref()), value))
        .collect();
    entries.sort_by_key(|(key, _)| key.span().start);
    entries
}

fn check_version(value: &Value) -> Result<(), Fault> {
    match number(value) {
        Some(version) if version == i64::from(VERSION) => Ok(()),
        Some(version @ 2..) => fault(
            value.span(),
            format!(
                "the file is of version {version}, and this zxkit reads version {VERSION}: install a newer one"
            ),
        ),
        _ => fault(value.span(), format!("expected `version = {VERSION}`")),
    }
}

fn unknown_key(name: &str) -> String {
    let likeness = |key: &&str| strsim::jaro_winkler(&name.to_lowercase(), key);
    let best = KEYS
        .split(' ')
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    match best.filter(|key| likeness(key) > 0.8) {
        Some(key) => format!("there is no key `{name}`; did you mean `{key}`?"),
        None => format!(
            "there is no key `{name}`; the keys are {}",
            KEYS.replace(' ', ", ")
        ),
    }
}

fn number(value: &Value) -> Option<i64> {
    let integer = value.get_ref().as_integer()?;
    i64::from_str_radix(integer.as_str(), integer.radix()).ok()
}

fn switch(value: &Value) -> Result<bool, Fault> {
    let switch = value.get_ref().as_bool();
    switch.map_or_else(|| fault(value.span(), "expected true or false"), Ok)
}

fn text(value: &Value) -> Result<String, Fault> {
    match value.get_ref().as_str() {
        Some(text) if text.contains(char::is_control) => fault(
            value.span(),
            "this has a control character; in a path, write `/` for a backslash",
        ),
        Some(text) => Ok(text.into()),
        None => fault(value.span(), "expected text in quotes"),
    }
}

/// Text, or a number written without quotes.
fn word(value: &Value) -> Result<String, Fault> {
    number(value).map_or_else(|| text(value), |number| Ok(number.to_string()))
}

/// A list of texts, or one alone.
fn texts(value: &Value) -> Result<Vec<Spanned<String>>, Fault> {
    let one = |value: &Value| Ok(Spanned::new(value.span(), text(value)?));
    match value.get_ref().as_array() {
        Some(items) => items.iter().map(one).collect(),
        None => Ok(vec![one(value)?]),
    }
}

fn pattern(text: &Spanned<String>) -> Result<Pattern, Fault> {
    let plain = text.get_ref().replace('\\', "/").replace('[', "[[]");
    Pattern::new(plain.trim_start_matches("./").trim_end_matches('/'))
        .or_else(|error| fault(text.span(), format!("this is no pattern: {}", error.msg)))
}

fn dialect(value: &Value) -> Result<Dialect, Fault> {
    match &*text(value)?.to_lowercase() {
        "native" | "zxkit" => Ok(Dialect::Native),
        "pasmo" => Ok(Dialect::Pasmo),
        "sjasmplus" => Ok(Dialect::Sjasmplus),
        name => fault(
            value.span(),
            format!("no dialect is called `{name}`; choose from native, pasmo, sjasmplus"),
        ),
    }
}

fn instruction_set(value: &Value) -> Result<InstructionSet, Fault> {
    match (value.get_ref().as_bool(), value.get_ref().as_str()) {
        (Some(false), _) => Ok(InstructionSet::Z80),
        (Some(true), _) => Ok(InstructionSet::Z80N),
        (_, Some("cspect")) => Ok(InstructionSet::CSpect),
        _ => fault(value.span(), "expected true, false or \"cspect\""),
    }
}

fn addresses(value: &Value) -> Result<Range<u32>, Fault> {
    let address = |item: &Value| u16::try_from(number(item)?).ok().map(u32::from);
    let ends = value
        .get_ref()
        .as_array()
        .map(|items| items.iter().map(address).collect::<Vec<_>>());
    match ends.as_deref() {
        Some(&[Some(first), Some(last)]) if first <= last => Ok(first..last + 1),
        _ => fault(
            value.span(),
            "expected a first and a last address, such as `[0x6000, 0xFFFF]`",
        ),
    }
}

/// Takes `{ LIVES = 3, DEBUG = true }`, or `["LIVES=3", "DEBUG"]` as on the command line.
fn set_defines(defines: &mut Vec<(String, String)>, value: &Value) -> Result<(), Fault> {
    let mut set = |span, name: &str, text: Option<String>| {
        let is_name = name.starts_with(|first: char| !first.is_ascii_digit())
            && name
                .chars()
                .all(|it| it.is_ascii_alphanumeric() || "_.?@".contains(it));
        if !is_name {
            return fault(span, format!("`{name}` cannot be the name of a define"));
        }
        defines.retain(|(other, _)| other != name);
        defines.extend(text.map(|text| (name.into(), text)));
        Ok(())
    };
    let Some(table) = value.get_ref().as_table() else {
        return texts(value)?.iter().try_for_each(|item| {
            let (name, text) = item
                .get_ref()
                .split_once('=')
                .unwrap_or((item.get_ref(), ""));
            set(item.span(), name.trim(), Some(text.trim().into()))
        });
    };
    in_order(table).into_iter().try_for_each(|(name, value)| {
        let text = match value.get_ref().as_bool() {
            Some(is_defined) => is_defined.then(String::new),
            None => Some(word(value)?),
        };
        set(name.span(), name.get_ref(), text)
    })
}
