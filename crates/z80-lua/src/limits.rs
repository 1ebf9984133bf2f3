//! Stops a script that is endless or that eats memory.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use mlua::debug::HookTriggers;
use mlua::{Error, Function, Lua, MultiValue, Table, VmState};

use crate::failure::{self, Failure};

/// For all the scripts of a source together. It is a count and not a time, so that a source
/// builds on every machine or on none.
pub(crate) const INSTRUCTIONS: u64 = 500_000_000;
/// For Lua's own data, and again for the files that scripts write.
pub(crate) const MEGABYTES: usize = 256;

const INSTRUCTIONS_PER_CHECK: u32 = 1000;
/// A call to the assembler takes about as long as this many instructions.
const INSTRUCTIONS_PER_CALL: u64 = 200;

/// What the scripts have left to spend, and why they were stopped if they were.
pub(crate) struct Budget {
    allowed: u64,
    spent: Cell<u64>,
    stopped: RefCell<Option<Failure>>,
}

impl Budget {
    pub fn impose(lua: &Lua, instructions: u64) -> mlua::Result<Rc<Self>> {
        let budget = Rc::new(Self {
            allowed: instructions,
            spent: Cell::new(0),
            stopped: RefCell::new(None),
        });
        lua.set_memory_limit(MEGABYTES << 20)?;
        lua.set_app_data(Rc::clone(&budget));
        let hooked = Rc::clone(&budget);
        let often = HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK);
        lua.set_global_hook(often, move |lua, _| {
            hooked.spend(lua, INSTRUCTIONS_PER_CHECK.into())?;
            Ok(VmState::Continue)
        })?;
        let (globals, coroutine) = (lua.globals(), lua.globals().get::<Table>("coroutine")?);
        for (table, name) in [
            (&globals, "pcall"),
            (&globals, "xpcall"),
            (&coroutine, "resume"),
        ] {
            budget.let_stops_through(lua, table, name)?;
        }
        Ok(budget)
    }

    /// Keeps a function that catches errors from catching a stop. The wrapper is Lua, since a
    /// coroutine cannot yield across Rust.
    fn let_stops_through(
        self: &Rc<Self>,
        lua: &Lua,
        table: &Table,
        name: &str,
    ) -> mlua::Result<()> {
        let budget = Rc::clone(self);
        let check = lua.create_function(move |lua, results: MultiValue| {
            budget.spend(lua, 0).map(|()| results)
        })?;
        let wrap = "local catch, check = ... return function(...) return check(catch(...)) end";
        let wrapped: Function = lua.load(wrap).call((table.get::<Function>(name)?, check))?;
        table.set(name, wrapped)
    }

    /// Counts a call to the assembler.
    pub fn charge_call(lua: &Lua) -> mlua::Result<()> {
        let budget = lua
            .app_data_ref::<Rc<Self>>()
            .map(|budget| Rc::clone(&budget));
        budget.map_or(Ok(()), |budget| budget.spend(lua, INSTRUCTIONS_PER_CALL))
    }

    fn spend(&self, lua: &Lua, instructions: u64) -> mlua::Result<()> {
        self.spent.set(self.spent.get() + instructions);
        if self.spent.get() <= self.allowed && self.stopped.borrow().is_none() {
            return Ok(());
        }
        let millions = self.allowed / 1_000_000;
        Err(self.stop(Failure::Limit {
            place: failure::running_place(lua),
            message: format!(
                "the scripts have run for {millions} million steps, which is the limit; \
                 is this loop endless?"
            ),
        }))
    }

    /// Gives the error that unwinds every running script. The first reason is the one kept.
    pub fn stop(&self, reason: Failure) -> Error {
        self.stopped.borrow_mut().get_or_insert(reason);
        Error::runtime("stopped")
    }

    pub fn explain(&self, error: Error) -> Failure {
        if let Error::MemoryError(_) = failure::root(&error) {
            self.stop(Failure::Limit {
                place: None,
                message: format!(
                    "the scripts need more than the limit of {MEGABYTES} MiB of memory"
                ),
            });
        }
        let stopped = self.stopped.borrow().clone();
        stopped.unwrap_or_else(|| error.into())
    }
}
