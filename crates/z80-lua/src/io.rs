//! Lua's `io` library and the file functions of `os`, over the [`Store`].

use std::io::ErrorKind;
use std::rc::Rc;

use mlua::{
    AnyUserData, BString, Error, IntoLuaMulti, Lua, MultiValue, ObjectLike, Table, Value, Variadic,
};

use crate::handle::{self, Access, Handle, refusal};
use crate::store::{Contents, Store, path_of};
use crate::system::needs_shell;

/// The registry's names for the files of `io.read` and `io.write`.
const INPUT: &str = "input";
const OUTPUT: &str = "output";

pub(crate) fn install(lua: &Lua, store: &Rc<Store>) -> mlua::Result<()> {
    let io: Table = lua.globals().get("io")?;
    add_opening(lua, &io, store)?;
    add_default_files(lua, &io, store)?;
    add_moving(lua, &lua.globals().get("os")?, store)
}

/// Opens a file in one of C's modes, or says why it cannot.
fn open(
    lua: &Lua,
    store: &Rc<Store>,
    name: &BString,
    mode: &str,
) -> mlua::Result<Result<Handle, String>> {
    let (path, updates) = (path_of(name), mode.contains('+'));
    let found = match mode.chars().next() {
        Some('w') => Ok(Contents::default()),
        Some('r') => store.open(lua, &path)?,
        Some('a') => store.open(lua, &path)?.or_else(|error| match error.kind() {
            ErrorKind::NotFound => Ok(Contents::default()),
            _ => Err(error),
        }),
        _ => {
            return Err(Error::runtime(format!(
                "`{mode}` is not a mode to open a file in"
            )));
        }
    };
    let access = Access {
        reads: mode.starts_with('r') || updates,
        writes: !mode.starts_with('r') || updates,
        appends: mode.starts_with('a'),
        prints: false,
    };
    if let (Ok(contents), true) = (&found, access.writes) {
        store.keep(&path, contents);
    }
    let opened = found.map(|contents| Handle::new(store, contents, access));
    Ok(opened.map_err(|error| format!("{name}: {error}")))
}

fn open_or_fail(
    lua: &Lua,
    store: &Rc<Store>,
    name: &BString,
    mode: &str,
) -> mlua::Result<AnyUserData> {
    lua.create_userdata(open(lua, store, name, mode)?.map_err(Error::runtime)?)
}

fn add_opening(lua: &Lua, io: &Table, store: &Rc<Store>) -> mlua::Result<()> {
    let shared = Rc::clone(store);
    let open = move |lua: &Lua, (name, mode): (BString, Option<String>)| match open(
        lua,
        &shared,
        &name,
        mode.as_deref().unwrap_or("r"),
    )? {
        Ok(file) => file.into_lua_multi(lua),
        Err(cause) => refusal(lua, &cause),
    };
    io.set("open", lua.create_function(open)?)?;

    let shared = Rc::clone(store);
    let lines = move |lua: &Lua, (name, formats): (Option<BString>, Variadic<Value>)| {
        let file = match name {
            Some(name) => open_or_fail(lua, &shared, &name, "r")?,
            None => lua.named_registry_value(INPUT)?,
        };
        handle::lines(lua, file, formats)
    };
    io.set("lines", lua.create_function(lines)?)?;

    let shared = Rc::clone(store);
    let access = Access {
        reads: true,
        writes: true,
        ..Access::default()
    };
    let temporary = move |_: &Lua, ()| Ok(Handle::new(&shared, Contents::default(), access));
    io.set("tmpfile", lua.create_function(temporary)?)?;

    let kind = |_: &Lua, value: Value| {
        let file = value
            .as_userdata()
            .and_then(|file| file.borrow::<Handle>().ok());
        Ok(file.map(|file| {
            if file.is_closed() {
                "closed file"
            } else {
                "file"
            }
        }))
    };
    io.set("type", lua.create_function(kind)?)
}

fn add_default_files(lua: &Lua, io: &Table, store: &Rc<Store>) -> mlua::Result<()> {
    let standard = |access| lua.create_userdata(Handle::new(store, Contents::default(), access));
    // Standard input is empty, so that no build waits for a key.
    let empty = standard(Access {
        reads: true,
        ..Access::default()
    })?;
    let console = standard(Access {
        writes: true,
        prints: true,
        ..Access::default()
    })?;
    for (name, file) in [
        ("stdin", &empty),
        ("stdout", &console),
        ("stderr", &console),
    ] {
        io.set(name, file)?;
    }
    for (which, mode, first) in [(INPUT, "r", empty), (OUTPUT, "w", console)] {
        lua.set_named_registry_value(which, first)?;
        let store = Rc::clone(store);
        let choose = move |lua: &Lua, given: Value| {
            let file = match given {
                Value::Nil => lua.named_registry_value(which)?,
                Value::UserData(file) => file,
                name => open_or_fail(lua, &store, &lua.unpack(name)?, mode)?,
            };
            lua.set_named_registry_value(which, &file).map(|()| file)
        };
        io.set(which, lua.create_function(choose)?)?;
    }
    for (method, which) in [("read", INPUT), ("write", OUTPUT), ("flush", OUTPUT)] {
        let call = move |lua: &Lua, given: MultiValue| {
            let file: AnyUserData = lua.named_registry_value(which)?;
            file.call_method::<MultiValue>(method, given)
        };
        io.set(method, lua.create_function(call)?)?;
    }
    let close = |lua: &Lua, file: Option<AnyUserData>| {
        let file = file.map_or_else(|| lua.named_registry_value(OUTPUT), Ok)?;
        file.call_method::<MultiValue>("close", ())
    };
    io.set("close", lua.create_function(close)?)
}

/// Scripts may remove and rename their own files, but not the user's.
fn add_moving(lua: &Lua, os: &Table, store: &Rc<Store>) -> mlua::Result<()> {
    for (function, doing) in [("remove", "removing"), ("rename", "renaming")] {
        let store = Rc::clone(store);
        let call = move |lua: &Lua, (name, new_name): (BString, Option<BString>)| {
            let path = path_of(&name);
            let own = store.take(&path);
            match (own, store.open(lua, &path)?) {
                (_, Ok(_)) => Err(needs_shell(&format!("{doing} {name}"))),
                (None, Err(error)) => refusal(lua, &format!("{name}: {error}")),
                (Some(contents), Err(_)) => {
                    if let Some(new_name) = new_name {
                        store.keep(&path_of(&new_name), &contents);
                    }
                    true.into_lua_multi(lua)
                }
            }
        };
        os.set(function, lua.create_function(call)?)?;
    }
    Ok(())
}
