//! An open file, as `io.open` gives it: Lua's file methods, over bytes in memory.

use std::rc::Rc;

use mlua::{
    AnyUserData, BString, Error, Function, IntoLua, IntoLuaMulti, Lua, MetaMethod, MultiValue,
    UserData, UserDataMethods, Value, Variadic,
};

use crate::assembler::ask;
use crate::store::{Contents, Store};

/// What a file was opened for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Access {
    pub reads: bool,
    pub writes: bool,
    /// Writes go to the end, wherever the position is.
    pub appends: bool,
    /// Writes go to the user.
    pub prints: bool,
}

pub(crate) struct Handle {
    store: Rc<Store>,
    /// `None` once it is closed.
    contents: Option<Contents>,
    position: usize,
    access: Access,
}

/// How Lua's `io` functions fail: with `nil` and a message.
pub(crate) fn refusal(lua: &Lua, message: &str) -> mlua::Result<MultiValue> {
    (Value::Nil, message).into_lua_multi(lua)
}

impl Handle {
    pub fn new(store: &Rc<Store>, contents: Contents, access: Access) -> Self {
        Self {
            store: Rc::clone(store),
            contents: Some(contents),
            position: 0,
            access,
        }
    }

    pub fn is_closed(&self) -> bool {
        self.contents.is_none()
    }

    fn contents(&self) -> mlua::Result<Contents> {
        self.contents
            .clone()
            .ok_or_else(|| Error::runtime("the file has been closed"))
    }

    fn read(&mut self, lua: &Lua, formats: &[Value]) -> mlua::Result<MultiValue> {
        let contents = self.contents()?;
        if !self.access.reads {
            return refusal(lua, "the file is not open for reading");
        }
        let mut results = MultiValue::new();
        for format in if formats.is_empty() {
            &[Value::Nil]
        } else {
            formats
        } {
            let bytes = contents.borrow();
            let (value, used) =
                read_one(lua, bytes.get(self.position..).unwrap_or_default(), format)?;
            self.position += used;
            results.push_back(value);
            if results.back().is_some_and(Value::is_nil) {
                break;
            }
        }
        Ok(results)
    }

    fn write(&mut self, lua: &Lua, text: Vec<u8>) -> mlua::Result<()> {
        let contents = self.contents()?;
        if self.access.prints {
            return ask(lua, move |assembler| assembler.print(&text));
        }
        let mut bytes = contents.borrow_mut();
        let start = if self.access.appends {
            bytes.len()
        } else {
            self.position
        };
        self.position = start + text.len();
        if self.position > bytes.len() {
            self.store.grow(self.position - bytes.len())?;
            bytes.resize(self.position, 0);
        }
        bytes[start..self.position].copy_from_slice(&text);
        Ok(())
    }

    fn seek(&mut self, lua: &Lua, whence: &str, offset: i64) -> mlua::Result<MultiValue> {
        let length = self.contents()?.borrow().len();
        let base = match whence {
            "set" => 0,
            "cur" => self.position,
            "end" => length,
            _ => return Err(Error::runtime("`seek` takes \"set\", \"cur\" or \"end\"")),
        };
        let position = (base as i64)
            .checked_add(offset)
            .and_then(|to| u32::try_from(to).ok());
        let Some(position) = position else {
            return refusal(lua, "that is not a place in a file");
        };
        self.position = position as usize;
        position.into_lua_multi(lua)
    }
}

/// The value that one of `read`'s formats finds at the start of `rest`, and the bytes it used.
fn read_one(lua: &Lua, rest: &[u8], format: &Value) -> mlua::Result<(Value, usize)> {
    let text = |length: usize, used: usize| match rest {
        [] => Ok((Value::Nil, 0)),
        _ => Ok((lua.create_string(&rest[..length])?.into_lua(lua)?, used)),
    };
    let letter = match format {
        Value::Nil => Some(b'l'),
        Value::String(format) => format
            .as_bytes()
            .iter()
            .copied()
            .find(|&letter| letter != b'*'),
        count => {
            let length = lua.unpack::<usize>(count.clone())?.min(rest.len());
            return text(length, length);
        }
    };
    match letter {
        Some(b'a') => Ok((lua.create_string(rest)?.into_lua(lua)?, rest.len())),
        Some(b'l' | b'L') => {
            let end = rest.iter().position(|&byte| byte == b'\n');
            let used = end.map_or(rest.len(), |end| end + 1);
            text(end.filter(|_| letter == Some(b'l')).unwrap_or(used), used)
        }
        Some(b'n') => {
            let blanks = rest.len() - rest.trim_ascii_start().len();
            let in_numeral = |byte: &&u8| byte.is_ascii_hexdigit() || b"+-.xXpP".contains(byte);
            let used = blanks + rest[blanks..].iter().take_while(in_numeral).count();
            let tonumber: Function = lua.globals().get("tonumber")?;
            Ok((tonumber.call(lua.create_string(&rest[..used])?)?, used))
        }
        _ => Err(Error::runtime(
            "`read` takes \"n\", \"l\", \"L\", \"a\" or a count",
        )),
    }
}

/// The iterator of `lines`.
pub(crate) fn lines(
    lua: &Lua,
    file: AnyUserData,
    formats: Variadic<Value>,
) -> mlua::Result<Function> {
    lua.create_function(move |lua, ()| file.borrow_mut::<Handle>()?.read(lua, &formats))
}

impl UserData for Handle {
    fn add_methods<M: UserDataMethods<Self>>(methods: &mut M) {
        methods.add_method_mut("read", |lua, file, formats: Variadic<Value>| {
            file.read(lua, &formats)
        });
        methods.add_function("lines", |lua, (file, formats)| lines(lua, file, formats));
        methods.add_function(
            "write",
            |lua, (file, parts): (AnyUserData, Variadic<BString>)| {
                let mut handle = file.borrow_mut::<Self>()?;
                if !handle.access.writes {
                    return refusal(lua, "the file is not open for writing");
                }
                handle.write(
                    lua,
                    parts.iter().flat_map(|part| part.iter().copied()).collect(),
                )?;
                (&file).into_lua_multi(lua)
            },
        );
        methods.add_method_mut(
            "seek",
            |lua, file, (whence, offset): (Option<String>, Option<i64>)| {
                file.seek(lua, whence.as_deref().unwrap_or("cur"), offset.unwrap_or(0))
            },
        );
        // There is no buffer to flush or to size.
        methods.add_function("flush", |_, file: AnyUserData| Ok(file));
        methods.add_method("setvbuf", |_, _, ()| Ok(true));
        methods.add_method_mut("close", |_, file, ()| {
            file.contents()?;
            file.contents.take_if(|_| !file.access.prints);
            Ok(true)
        });
        methods.add_meta_method(MetaMethod::Close, |_, _, ()| Ok(()));
    }
}
