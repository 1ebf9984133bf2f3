//! The tables `sj` and `zx`, and the functions `_c`, `_pc` and `_pl`.
//!
//! Where a directive does the same job, the function assembles that directive.

use std::rc::Rc;

use mlua::{BString, Error, FromLuaMulti, Function, IntoLuaMulti, Lua, Table, Value};

use crate::assembler::{Assembler, ask};
use crate::limits::Budget;
use crate::store::{Store, path_of};
use crate::system;

/// A string argument, which sjasmplus lets a script leave out.
type Text = Option<BString>;

pub(crate) fn install(lua: &Lua, budget: &Rc<Budget>, store: &Rc<Store>) -> mlua::Result<()> {
    let (sj, zx) = (Namespace::new(lua, "sj")?, Namespace::new(lua, "zx")?);
    add_language(&sj)?;
    add_memory(&sj)?;
    add_messages(&sj)?;
    add_files(&zx)?;
    add_variables(&sj)?;
    sj.table
        .raw_set("exit", system::exit_function(lua, budget, 1)?)?;
    let store = Rc::clone(store);
    let exists = move |lua: &Lua, name: BString| Ok(store.open(lua, &path_of(&name))?.is_ok());
    sj.table
        .raw_set("file_exists", lua.create_function(exists)?)?;
    for (short, name) in [("_c", "calc"), ("_pc", "parse_code"), ("_pl", "parse_line")] {
        lua.globals().set(short, sj.table.get::<Function>(name)?)?;
    }
    Ok(())
}

/// A global table of functions that call the assembler.
struct Namespace<'a> {
    lua: &'a Lua,
    table: Table,
}

impl<'a> Namespace<'a> {
    fn new(lua: &'a Lua, name: &str) -> mlua::Result<Self> {
        let table = lua.create_table()?;
        lua.globals().set(name, &table)?;
        Ok(Self { lua, table })
    }

    fn add<A, R>(&self, name: &str, call: fn(&mut dyn Assembler, A) -> R) -> mlua::Result<()>
    where
        A: FromLuaMulti + 'static,
        R: IntoLuaMulti + 'static,
    {
        let function = move |lua: &Lua, given: A| ask(lua, move |assembler| call(assembler, given));
        self.table
            .raw_set(name, self.lua.create_function(function)?)
    }
}

fn add_language(sj: &Namespace<'_>) -> mlua::Result<()> {
    sj.add("calc", |assembler, text: Text| {
        assembler.evaluate(&text.unwrap_or_default())
    })?;
    sj.add("parse_line", |assembler, line: Text| {
        assembler.assemble(&line.unwrap_or_default())
    })?;
    sj.add("parse_code", |assembler, code: Text| {
        assembler.assemble(&[b" ", &code.unwrap_or_default()[..]].concat());
    })?;
    sj.add(
        "get_define",
        |assembler, (name, or_argument): (Text, bool)| {
            assembler.define(&name?, or_argument).map(BString::from)
        },
    )?;
    sj.add("insert_define", |assembler, (name, text): (Text, Text)| {
        name.is_some_and(|name| assembler.set_define(&name, &text.unwrap_or_default()))
    })?;
    sj.add("get_label", |assembler, name: Text| match name {
        Some(name) if name.first().is_some_and(|first| !first.is_ascii_digit()) => {
            assembler.evaluate(&name)
        }
        _ => -1,
    })?;
    sj.add("insert_label", |assembler, (name, value): (Text, i64)| {
        name.is_some_and(|name| assembler.set_label(&name, value as i32))
    })?;
    sj.add("get_modules", |assembler, ()| assembler.modules())?;
    sj.add("shellexec", |assembler, command: BString| {
        directive(assembler, &format!("shellexec {}", quoted(&command)));
    })
}

fn add_memory(sj: &Namespace<'_>) -> mlua::Result<()> {
    sj.add("add_byte", |assembler, byte: i64| {
        assembler.emit(&[byte as u8])
    })?;
    sj.add("add_word", |assembler, word: i64| {
        assembler.emit(&(word as u16).to_le_bytes())
    })?;
    sj.add("get_byte", |assembler, address: i64| {
        assembler.evaluate(format!("{{b {address}}}").as_bytes())
    })?;
    sj.add("get_word", |assembler, address: i64| {
        assembler.evaluate(format!("{{{address}}}").as_bytes())
    })?;
    sj.add("get_device", |assembler, ()| {
        assembler.device().unwrap_or("NONE".into())
    })?;
    sj.add(
        "set_device",
        |assembler, (name, ramtop): (Option<String>, Option<i64>)| {
            let name = name.unwrap_or("NONE".into());
            if !assembler.has_device(&name) {
                directive(assembler, "device none");
                return name.eq_ignore_ascii_case("none");
            }
            match ramtop.unwrap_or(0) {
                0 => directive(assembler, &format!("device {name}")),
                ramtop => directive(assembler, &format!("device {name}, {ramtop}")),
            }
        },
    )?;
    sj.add("set_page", |assembler, page: i64| {
        directive(assembler, &format!("page {page}"))
    })?;
    sj.add("set_slot", |assembler, slot: i64| {
        directive(assembler, &format!("slot {slot}"))
    })?;
    sj.add("get_page_at", |assembler, address: Option<i32>| {
        let address = address.unwrap_or_else(|| assembler.evaluate(b"$"));
        assembler.page_at(address)
    })
}

fn add_messages(sj: &Namespace<'_>) -> mlua::Result<()> {
    fn joined((message, value): (Text, Text)) -> String {
        let message = message.unwrap_or("no message".into());
        value.map_or(message.to_string(), |value| format!("{message}: {value}"))
    }
    sj.add("error", |assembler, parts| assembler.error(joined(parts)))?;
    sj.add("warning", |assembler, parts| {
        assembler.warning(joined(parts))
    })
}

fn add_files(zx: &Namespace<'_>) -> mlua::Result<()> {
    zx.add(
        "trdimage_create",
        |assembler, (disk, label): (BString, Text)| {
            let label = label.map_or(String::new(), |label| format!(", {}", quoted(&label)));
            directive(assembler, &format!("emptytrd {}{label}", quoted(&disk)))
        },
    )?;
    type Addition = (BString, BString, i64, i64, Option<i64>, bool);
    zx.add("trdimage_add_file", |assembler, addition: Addition| {
        let (disk, name, start, length, line, replaces) = addition;
        let (disk, name, bar) = (
            quoted(&disk),
            quoted(&name),
            if replaces { "|" } else { "" },
        );
        let line = line
            .filter(|&line| line >= 0)
            .map_or(String::new(), |line| format!(", {line}"));
        directive(
            assembler,
            &format!("savetrd {disk}, {bar}{name}, {start}, {length}{line}"),
        )
    })?;
    zx.add(
        "save_snapshot_sna",
        |assembler, (file, start): (BString, i64)| {
            directive(assembler, &format!("savesna {}, {start}", quoted(&file)))
        },
    )
}

/// `sj.pass` and its kin are looked up afresh each time.
fn add_variables(Namespace { lua, table }: &Namespace<'_>) -> mlua::Result<()> {
    let get = |lua: &Lua, (_, name): (Value, BString)| {
        ask(lua, move |assembler| match &name[..] {
            b"current_address" => Some(assembler.evaluate(b"$").into()),
            b"pass" => Some(assembler.pass().into()),
            b"error_count" => Some(assembler.error_count() as i64),
            b"warning_count" => Some(assembler.warning_count() as i64),
            _ => None,
        })
    };
    let set = |lua: &Lua, (_, name, value): (Value, BString, Value)| {
        if name != "current_address" {
            return Err(Error::runtime(format!("`sj.{name}` cannot be set")));
        }
        let line = format!("org {}", lua.unpack::<i64>(value)?);
        ask(lua, move |assembler| directive(assembler, &line)).map(drop)
    };
    let methods = [
        ("__index", lua.create_function(get)?),
        ("__newindex", lua.create_function(set)?),
    ];
    table.set_metatable(Some(lua.create_table_from(methods)?))
}

/// Assembles a directive, and tells whether that gave no error.
fn directive(assembler: &mut dyn Assembler, line: &str) -> bool {
    let errors = assembler.error_count();
    assembler.assemble(format!(" {line}").as_bytes());
    assembler.error_count() == errors
}

/// A name between delimiters that it does not contain. Such names have no escapes.
fn quoted(name: &BString) -> String {
    match (name.contains(&b'"'), name.contains(&b'\'')) {
        (false, _) => format!("\"{name}\""),
        (true, false) => format!("'{name}'"),
        (true, true) => format!("<{name}>"),
    }
}
