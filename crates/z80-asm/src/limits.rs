//! Bounds that turn runaway input into an error. The language reference states each.

/// Includes, macro calls and repeats inside one another.
pub(crate) const NESTING: usize = 1000;
/// Brackets and prefix operators inside one another.
pub(crate) const BRACKETS: u32 = 200;
/// Rounds of one `rept`, `dup` or `while`.
pub(crate) const REPEATS: i32 = 1 << 20;
/// Statements read in a pass, beyond [`STATEMENTS_PER_BYTE`].
pub(crate) const STATEMENTS: usize = 3_000_000;
/// Further statements allowed for each byte of source, so that size alone never meets the limit.
pub(crate) const STATEMENTS_PER_BYTE: usize = 4;
/// How many statements one counts as if it takes much time or memory.
pub(crate) const COSTLY_STATEMENT: usize = 20;
/// Bytes in a statement once its parameters and defines are replaced.
pub(crate) const EXPANDED_STATEMENT: usize = 1 << 16;
/// Defines that expand to defines.
pub(crate) const DEFINE_DEPTH: usize = 32;
/// Bytes in the names of the open modules, which every name within them repeats.
pub(crate) const MODULE_PATH: usize = 500;
/// Passes in which addresses have to settle.
pub(crate) const PASSES: usize = 40;
/// Bytes of code and data in an object, which `org` and `output` let exceed the address space.
pub(crate) const OBJECT_BYTES: usize = 1 << 24;
/// Bytes in a source or binary file.
pub(crate) const FILE_BYTES: u64 = 1 << 28;
/// Bytes in all the source files of an object, and separately in all its binary files.
pub(crate) const INPUT_BYTES: usize = 1 << 28;
/// Errors, and separately warnings, shown in a run.
pub(crate) const MESSAGES: usize = 100;
/// The Z80's address space.
pub(crate) const MEMORY: u32 = 0x1_0000;
