//! Runs the Lua scripts in a Z80 source, with the `sj` and `zx` interface of sjasmplus.
//!
//! An [`Interpreter`] lasts for all the passes over one source, so scripts keep their variables.
//! It knows the assembler only as an [`Assembler`].
//!
//! Unless the user has allowed it, a script cannot run programs, and the files that it writes
//! are held in memory. The caller saves them with the other outputs, or drops them.
//!
//! This crate is the inside of the zxkit assembler. Other programs should not depend on it.

#![doc(hidden)]

mod assembler;
mod failure;
mod handle;
mod interface;
mod io;
mod limits;
mod store;
mod system;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::rc::Rc;

use mlua::chunk::ChunkMode;
use mlua::{Function, Lua, LuaOptions, StdLib, Table};

pub use assembler::{Assembler, Place, Script};
pub use failure::Failure;
use limits::Budget;
use store::Store;

/// A Lua state. Clones share it.
#[derive(Clone)]
pub struct Interpreter {
    lua: Lua,
    budget: Rc<Budget>,
    store: Rc<Store>,
}

impl Interpreter {
    /// With `allow_shell`, scripts may run programs and load native modules, and they write files
    /// at once.
    pub fn new(allow_shell: bool) -> Result<Self, Failure> {
        Ok(Self::with_budget(allow_shell, limits::INSTRUCTIONS)?)
    }

    fn with_budget(allow_shell: bool, instructions: u64) -> mlua::Result<Self> {
        let lua = new_state(allow_shell)?;
        let (budget, store) = (Budget::impose(&lua, instructions)?, Rc::<Store>::default());
        interface::install(&lua, &budget, &store)?;
        system::install(&lua, &budget, &store, allow_shell)?;
        if allow_shell {
            system::flush_before_files(&lua)?;
        } else {
            io::install(&lua, &store)?;
            system::forbid_programs(&lua)?;
        }
        // The same source then gives the same bytes.
        let math: Table = lua.globals().get("math")?;
        math.get::<Function>("randomseed")?.call::<()>(0)?;
        Ok(Self { lua, budget, store })
    }

    /// Runs a script. The assembler may call this again while it serves that script.
    pub fn run(&self, script: &Script, assembler: &mut dyn Assembler) -> Result<(), Failure> {
        let outcome = assembler::serving(&self.lua, assembler, || {
            compile(&self.lua, script)?.call::<()>(())
        });
        outcome.map_err(|error| self.budget.explain(error))
    }

    /// What a script has written to a file so far, if it has written to it.
    pub fn written(&self, path: &Path) -> Option<Vec<u8>> {
        self.store.written(path)
    }

    /// Every file that scripts have written.
    pub fn written_files(&self) -> Vec<(PathBuf, Vec<u8>)> {
        self.store.all()
    }
}

#[expect(unsafe_code)]
fn new_state(loads_native_modules: bool) -> mlua::Result<Lua> {
    let (libraries, options) = (StdLib::ALL_SAFE, LuaOptions::default());
    if !loads_native_modules {
        return Lua::new_with(libraries, options);
    }
    // SAFETY: this differs from `new_with` only in letting a script load native code, and the
    // user has allowed the source to run any program.
    Ok(unsafe { Lua::unsafe_new_with(libraries, options) })
}

fn compile(lua: &Lua, script: &Script) -> mlua::Result<Function> {
    let chunk = lua.load(&script.text[..]).set_mode(ChunkMode::Text);
    chunk
        .set_name(failure::chunk_name(script.id))
        .into_function()
}
