//! From source to an object.
//!
//! Each statement goes through five stages, which own their state:
//!
//! | Stage | Takes | Gives |
//! |---|---|---|
//! | [`read`] | Files | The next statement as it is written |
//! | [`expand`] | That statement | Its text with parameters and defines replaced; which lines come next |
//! | [`symbols`] | Names and expressions | Values, some of which only the linker can finish |
//! | [`encode`], [`directives`] | An operation and its operands | A fragment: bytes, and steps such as `org` |
//! | [`emit`] | Fragments | Sections |
//!
//! Only [`pass`] holds all five. An expression may look at what has been emitted (`$`), and a
//! condition needs an expression's value; both go through [`symbols::Operands`], which cannot
//! change the output. Every stage tells its messages to the [`log`].
//!
//! Runs of simple lines take a short cut through the stages: see [`plain_lines`].
//!
//! One pass is usually enough, since whatever is not yet known is left to the linker as an
//! expression. Only a forward reference that decides the layout (in `if`, `ds`, `org`…) or a `jmp`
//! that has to grow calls for another: see [`passes`].

mod directives;
mod emit;
mod encode;
mod expand;
#[cfg(test)]
mod fixture;
mod log;
mod options;
mod pass;
mod passes;
mod plain_lines;
mod read;
mod recorder;
mod script;
mod symbols;
mod trail;

pub use options::{Detail, Options, Setup};
pub(crate) use passes::{run, run_again};
