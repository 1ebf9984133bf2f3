//! From a program's sources to a linked image.

use zxkit_z80_asm::{Diagnostics, Files, Image};

use crate::project::Program;

impl Program {
    /// Assembles and links. The image's warnings include those of code that runs off a section.
    pub fn build(&self, files: &dyn Files) -> Result<Image, Diagnostics> {
        let mut image = zxkit_z80_asm::build(&self.sources, files, &self.options, &self.layout)?;
        image.warn_of_open_endings();
        Ok(image)
    }
}
