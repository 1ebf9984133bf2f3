//! The parts of Lua's standard library that reach outside: printing, loading code, and ending.

use std::rc::Rc;

use mlua::{BString, Error, Function, IntoLuaMulti, Lua, MultiValue, Table, Value, Variadic};

use crate::assembler::ask;
use crate::failure::{self, Failure};
use crate::handle::refusal;
use crate::limits::Budget;
use crate::store::{Store, path_of};

pub(crate) fn needs_shell(what: &str) -> Error {
    Error::runtime(format!("{what} needs `--allow-shell`"))
}

pub(crate) fn install(
    lua: &Lua,
    budget: &Rc<Budget>,
    store: &Rc<Store>,
    allow_shell: bool,
) -> mlua::Result<()> {
    let globals = lua.globals();
    globals.set("print", lua.create_function(print)?)?;
    globals
        .get::<Table>("os")?
        .set("exit", exit_function(lua, budget, 0)?)?;
    add_loading(lua, store)?;
    add_searchers(lua, store, allow_shell)?;
    // The rest of `debug` could undo the limits.
    let traceback = |lua: &Lua, message: Option<String>| lua.traceback(message.as_deref(), 1);
    globals.set(
        "debug",
        lua.create_table_from([("traceback", lua.create_function(traceback)?)])?,
    )
}

/// Lets the real file functions, and the programs that a script runs, see what the source has saved.
pub(crate) fn flush_before_files(lua: &Lua) -> mlua::Result<()> {
    for (library, names) in [
        ("io", &["open", "lines", "input", "popen"][..]),
        ("os", &["execute", "remove", "rename"]),
    ] {
        let library: Table = lua.globals().get(library)?;
        for &name in names {
            let real: Function = library.get(name)?;
            let call = move |lua: &Lua, given: MultiValue| {
                ask(lua, |assembler| assembler.flush())?;
                real.call::<MultiValue>(given)
            };
            library.set(name, lua.create_function(call)?)?;
        }
    }
    Ok(())
}

pub(crate) fn forbid_programs(lua: &Lua) -> mlua::Result<()> {
    for (library, name) in [
        ("os", "execute"),
        ("os", "tmpname"),
        ("io", "popen"),
        ("package", "loadlib"),
    ] {
        let refuse = move |_: &Lua, ()| Err::<(), _>(needs_shell(&format!("`{library}.{name}`")));
        lua.globals()
            .get::<Table>(library)?
            .set(name, lua.create_function(refuse)?)?;
    }
    Ok(())
}

pub(crate) fn exit_function(
    lua: &Lua,
    budget: &Rc<Budget>,
    default: i64,
) -> mlua::Result<Function> {
    let budget = Rc::clone(budget);
    lua.create_function(move |lua, status: Value| {
        let status = match status {
            Value::Nil => default,
            Value::Boolean(success) => (!success).into(),
            number => lua.unpack(number)?,
        };
        Err::<(), _>(budget.stop(Failure::Exit {
            place: failure::running_place(lua),
            status,
        }))
    })
}

fn print(lua: &Lua, values: Variadic<Value>) -> mlua::Result<()> {
    let tostring: Function = lua.globals().get("tostring")?;
    let parts = values
        .iter()
        .map(|value| tostring.call::<BString>(value).map(Vec::from));
    let mut line = parts.collect::<mlua::Result<Vec<_>>>()?.join(&b'\t');
    line.push(b'\n');
    ask(lua, move |assembler| assembler.print(&line))
}

/// Compiles a file of Lua, or says why it cannot be read.
fn compile_file(lua: &Lua, store: &Store, name: &[u8]) -> mlua::Result<Result<Function, String>> {
    let path = path_of(name);
    let shown = path.display().to_string();
    if let Some(text) = store.written(&path) {
        let chunk = lua.load(text).set_name(format!("@{shown}"));
        return chunk
            .set_mode(mlua::chunk::ChunkMode::Text)
            .into_function()
            .map(Ok);
    }
    match ask(lua, move |assembler| assembler.read_script(&path))? {
        Ok(script) => crate::compile(lua, &script).map(Ok),
        Err(error) => Ok(Err(format!("cannot read {shown}: {error}"))),
    }
}

/// Code comes only as text, since Lua trusts compiled code, and only through the assembler.
fn add_loading(lua: &Lua, store: &Rc<Store>) -> mlua::Result<()> {
    let globals = lua.globals();
    let any_load: Function = globals.get("load")?;
    let load = move |_: &Lua, (code, name, _, scope): (Value, Value, Value, MultiValue)| {
        any_load.call::<MultiValue>((code, name, "t", scope))
    };
    globals.set("load", lua.create_function(load)?)?;

    let shared = Rc::clone(store);
    let loadfile =
        move |lua: &Lua, (name, _, scope): (BString, Value, Option<Table>)| match compile_file(
            lua, &shared, &name,
        )? {
            Ok(code) => {
                scope.map(|scope| code.set_environment(scope)).transpose()?;
                code.into_lua_multi(lua)
            }
            Err(cause) => refusal(lua, &cause),
        };
    globals.set("loadfile", lua.create_function(loadfile)?)?;

    let shared = Rc::clone(store);
    let dofile = move |lua: &Lua, name: BString| {
        compile_file(lua, &shared, &name)?
            .map_err(Error::runtime)?
            .call::<MultiValue>(())
    };
    globals.set("dofile", lua.create_function(dofile)?)
}

/// Has `require` read Lua files in the same way. Its last two searchers find native modules.
fn add_searchers(lua: &Lua, store: &Rc<Store>, allow_shell: bool) -> mlua::Result<()> {
    let package: Table = lua.globals().get("package")?;
    let mut searchers: Vec<Function> = package.get("searchers")?;
    let shared = Rc::clone(store);
    let search = lua.create_function(move |lua, module: String| {
        let patterns: String = lua.globals().get::<Table>("package")?.get("path")?;
        for pattern in patterns.split(';') {
            let name = pattern.replace('?', &module.replace('.', "/"));
            if let Ok(code) = compile_file(lua, &shared, name.as_bytes())? {
                return (code, name).into_lua_multi(lua);
            }
        }
        format!("no file matches {patterns}").into_lua_multi(lua)
    })?;
    searchers[1] = search;
    if !allow_shell {
        searchers.truncate(2);
        searchers.push(lua.create_function(|_, ()| Ok("native modules need `--allow-shell`"))?);
    }
    package.set("searchers", searchers)
}
