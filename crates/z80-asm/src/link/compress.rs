//! Compressed sections. Their bytes hold addresses, which depend on how small they pack, so the
//! layout is tried again until each fits the room kept for it.

use super::Linker;

impl Linker<'_> {
    /// A compressed section is no use unless the program refers to its packed bytes.
    pub(super) fn check_unpacked(&mut self, live: &[bool]) {
        for holder in 1..self.sections.len() {
            let (_, section) = self.sections[holder];
            if section.holds_packed && live[holder - 1] && !live[holder] {
                let name = &self.sections[holder - 1].1.name;
                let how =
                    format!("`ld hl, {name}.packed`, `ld de, {name}.unpacked` and `call unpack`");
                self.fail(
                    holder - 1,
                    format!("is compressed, but nothing unpacks it with {how}"),
                );
            }
        }
    }

    /// Packs each compressed section into its holder, and tells whether all fitted. Room only
    /// grows, so the tries come to an end.
    pub(super) fn fill_packed(&mut self, contents: &mut [Vec<u8>]) -> bool {
        let mut all_fit = true;
        for holder in 1..self.sections.len() {
            if !self.sections[holder].1.holds_packed || self.addresses[holder].is_none() {
                continue;
            }
            let mut packed = zxkit_zx_tape::pack(&contents[holder - 1]).unwrap_or_else(|error| {
                self.fail(holder - 1, format!("cannot be compressed: {error}"));
                Vec::new()
            });
            let room = &mut self.rooms[holder].size;
            all_fit &= packed.len() as u32 <= *room;
            *room = (*room).max(packed.len() as u32);
            packed.resize(*room as usize, 0);
            contents[holder] = packed;
        }
        all_fit
    }
}
