//! What scripts need of the assembler, and how their calls reach it.

use std::cell::Cell;
use std::io;
use std::path::Path;
use std::rc::Rc;

use mlua::{Function, Lua, Value};

use crate::failure;
use crate::limits::Budget;

/// Lua source.
pub struct Script {
    /// Chosen by the assembler, which gets it back in each [`Place`].
    pub id: u32,
    pub text: Vec<u8>,
}

/// A line of a script.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Place {
    pub script: u32,
    /// Counted from 1, within the script's text.
    pub line: usize,
}

/// The assembler, as a script sees it. It reports its own errors, and the script carries on.
pub trait Assembler {
    /// Names the line of script that the next call comes from.
    fn called_from(&mut self, place: Place);

    /// 1, 2 or 3.
    fn pass(&self) -> u8;
    /// The value of an expression, or 0 if it has none.
    fn evaluate(&mut self, expression: &[u8]) -> i32;
    /// Assembles a line, and all that it expands to.
    fn assemble(&mut self, line: &[u8]);
    fn emit(&mut self, bytes: &[u8]);

    /// A define's text. A macro's argument of that name comes first, if `or_argument`.
    fn define(&mut self, name: &[u8], or_argument: bool) -> Option<Vec<u8>>;
    /// Tells whether the define is new.
    fn set_define(&mut self, name: &[u8], text: &[u8]) -> bool;
    /// Tells whether the label could be defined.
    fn set_label(&mut self, name: &[u8], value: i32) -> bool;

    /// The open modules, joined by dots.
    fn modules(&mut self) -> String;
    /// The device's name, in capitals.
    fn device(&mut self) -> Option<String>;
    /// Whether there is a device of this name.
    fn has_device(&mut self, name: &str) -> bool;
    /// The page that an address shows.
    fn page_at(&mut self, address: i32) -> i32;

    fn error(&mut self, message: String);
    fn warning(&mut self, message: String);
    fn error_count(&self) -> usize;
    fn warning_count(&self) -> usize;
    /// Shows a script's own output to the user.
    fn print(&mut self, text: &[u8]);

    /// Writes the files that the source has saved so far, before a script goes to the disk itself.
    fn flush(&mut self);
    /// The whole of a file, by its path from the working folder.
    fn read(&mut self, path: &Path) -> io::Result<Vec<u8>>;
    /// The same for a file of Lua, which messages can then quote.
    fn read_script(&mut self, path: &Path) -> io::Result<Script>;
}

type Request = Box<dyn FnOnce(&mut dyn Assembler)>;

/// The registry's name for the function that holds the assembler.
const SERVER: &str = "assembler";

/// Lends the assembler to scripts for the length of `work`.
///
/// A script may keep `_pc` in a variable and call it in a later pass. So the functions that
/// scripts see last for ever, and pass their requests to one that lasts as long as the loan.
pub(crate) fn serving(
    lua: &Lua,
    assembler: &mut dyn Assembler,
    work: impl FnOnce() -> mlua::Result<()>,
) -> mlua::Result<()> {
    lua.scope(|scope| {
        let server = scope.create_function_mut(|lua, ()| {
            if let Some(request) = lua.remove_app_data::<Request>() {
                request(assembler);
            }
            Ok(())
        })?;
        let outer: Value = lua.named_registry_value(SERVER)?;
        lua.set_named_registry_value(SERVER, server)?;
        let outcome = work();
        lua.set_named_registry_value(SERVER, outer)?;
        outcome
    })
}

/// Asks something of the assembler that [`serving`] has lent.
pub(crate) fn ask<T: 'static>(
    lua: &Lua,
    request: impl FnOnce(&mut dyn Assembler) -> T + 'static,
) -> mlua::Result<T> {
    Budget::charge_call(lua)?;
    let (place, answer) = (failure::running_place(lua), Rc::new(Cell::new(None)));
    let slot = Rc::clone(&answer);
    lua.set_app_data::<Request>(Box::new(move |assembler| {
        if let Some(place) = place {
            assembler.called_from(place);
        }
        slot.set(Some(request(assembler)));
    }));
    lua.named_registry_value::<Function>(SERVER)?
        .call::<()>(())?;
    answer
        .take()
        .ok_or_else(|| mlua::Error::runtime("the assembler is busy"))
}
