//! The files that other debuggers and emulators read, in the forms that sjasmplus writes.

mod breakpoints;
mod cspect;
mod sld;

use zxkit_zx_model::Address;
use zxkit_zx_model::memory::{BANK_BYTES, BANKS, SLOTS};

use crate::{DebugInfo, Device, Place, RemarkKind, Symbol};

/// What a source's `bplist`, `setbp` and `cspectmap` ask for.
#[derive(Debug, Default)]
pub struct DebuggerFiles {
    /// Each path as the source gives it, with the text.
    pub files: Vec<(String, String)>,
    pub warnings: Vec<(Place, String)>,
}

impl DebugInfo {
    pub fn debugger_files(&self) -> DebuggerFiles {
        let mut asked = DebuggerFiles::default();
        breakpoints::add(self, &mut asked);
        if let Some(map) = self
            .remarks
            .iter()
            .rfind(|it| it.kind == RemarkKind::CspectMap)
        {
            asked.files.push((map.text.clone(), cspect::map(self)));
        }
        asked
    }

    /// The source's `device`, or else the 48K or 128K as sjasmplus would describe it.
    fn device_or_machine(&self) -> Device {
        self.device.clone().unwrap_or_else(|| {
            let (pages, slots) = match self.machine.is_some_and(|model| model.is_128k()) {
                true => (BANKS, vec![7, 5, 2, 0]),
                false => (SLOTS, vec![0, 1, 2, 3]),
            };
            Device {
                name: String::new(),
                page_size: BANK_BYTES as u32,
                pages: pages as u32,
                slots,
            }
        })
    }
}

impl Symbol {
    /// A label such as `1:`, which other debuggers are not told of.
    fn is_numbered(&self) -> bool {
        self.name.bytes().all(|byte| byte.is_ascii_digit())
    }
}

impl Device {
    /// The page of an address, given the one that the source chose for it, if it did.
    fn page_of(&self, address: Address, chosen: Option<u32>) -> u32 {
        let bank = address
            .bank
            .filter(|_| self.pages as usize == BANKS && self.page_size as usize == BANK_BYTES);
        let slot = u32::from(address.value) / self.page_size.max(1);
        let at_first = self.slots.get(slot as usize).copied().unwrap_or_default();
        chosen.or(bank.map(u32::from)).unwrap_or(at_first)
    }
}
