//! From a program's sources to a linked image.

use zxkit_z80_asm::{Detail, Diagnostics, Files, Image, Setup};

use crate::project::Program;

impl Program {
    /// Assembles and links. The image's warnings include those of code that runs off a section.
    /// Its debug information has all but the uses of names.
    pub fn build(&self, files: &dyn Files) -> Result<Image, Diagnostics> {
        self.build_with(files, &self.setup(Detail::Definitions))
    }

    /// How to assemble it, noting so much for debug information.
    pub fn setup(&self, detail: Detail) -> Setup {
        let mut setup = Setup::from(&self.options);
        (setup.detail, setup.instructions) = (detail, self.instructions);
        setup
    }

    /// As [`Self::build`], with a setup that the caller may have changed.
    pub fn build_with(&self, files: &dyn Files, setup: &Setup) -> Result<Image, Diagnostics> {
        let mut image = zxkit_z80_asm::build_with(&self.sources, files, setup, &self.layout)?;
        // CSpect's map needs to know the kind of each symbol.
        if setup.detail == Detail::Plain && image.asks_for_debugger_files() {
            let mut detailed = setup.clone();
            detailed.detail = Detail::Definitions;
            return self.build_with(files, &detailed);
        }
        image.warn_of_open_endings();
        Ok(image)
    }
}
