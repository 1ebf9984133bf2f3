//! Facts about the ZX Spectrum, each stated once for the assembler, the file formats and the
//! emulator to share. Nothing here runs or stores a machine.
//!
//! ```
//! use zxkit_zx_model::{Address, Model, Page, Paging, port};
//!
//! let model: Model = "128".parse()?;
//! let paging = Paging::RESET.after_write(model, port::PAGING, 0x13);
//! assert_eq!(paging.page_at(0xC000), Page::Ram(3));
//! assert_eq!(paging.locate(0xC010), "0xC010@3".parse::<Address>()?);
//! assert!(model.is_contended(Page::Ram(3)));
//! assert_eq!(model.timing().frame, 70_908);
//! # Ok::<(), zxkit_zx_model::ParseError>(())
//! ```

mod address;
pub mod memory;
mod model;
mod paging;
pub mod port;
pub mod rom;
pub mod screen;
pub mod sysvar;
mod timing;
pub mod token;

pub use address::{Address, Bank};
pub use model::Model;
pub use paging::{Page, Paging};
pub use timing::Timing;

/// Text that does not name a model or an address. It prints as a whole message.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(String);

impl std::fmt::Display for ParseError {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(&self.0)
    }
}

impl std::error::Error for ParseError {}
