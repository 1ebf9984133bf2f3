//! The list of breakpoints that `bplist` opens and `setbp` adds to.

use std::fmt::Write;

use super::DebuggerFiles;
use crate::{DebugInfo, RemarkKind};

/// ZEsarUX has no more.
const MOST_FOR_ZESARUX: usize = 100;

pub(super) fn add(info: &DebugInfo, asked: &mut DebuggerFiles) {
    let of_kind = |kind| info.remarks.iter().filter(move |it| it.kind == kind);
    let mut warn = |place, text: &str| asked.warnings.push((place, text.into()));
    let mut lists = of_kind(RemarkKind::BreakpointList);
    let Some(list) = lists.next() else {
        if let Some(first) = of_kind(RemarkKind::Breakpoint).next() {
            warn(first.place, "no `bplist` names a file for this breakpoint");
        }
        return;
    };
    if !matches!(&*list.detail, "" | "unreal" | "zesarux" | "mame" | "fuse") {
        let formats = "unreal, zesarux, mame or fuse";
        warn(
            list.place,
            &format!(
                "`{}` is not {formats}, so the list is for Unreal",
                list.detail
            ),
        );
    }
    lists.for_each(|it| warn(it.place, "only the first `bplist` is written"));
    let mut text = String::from(if list.detail == "fuse" { "del\n" } else { "" });
    let placed = of_kind(RemarkKind::Breakpoint).filter_map(|it| Some((it, it.address?.value)));
    for (number, (breakpoint, address)) in (1..).zip(placed) {
        if number == 1 && list.detail == "zesarux" {
            text += " --enable-breakpoints ";
        }
        let _ = match (&*list.detail, &*breakpoint.text) {
            ("fuse", "") => writeln!(text, "br 0x{address:04X}"),
            ("fuse", condition) => writeln!(text, "br 0x{address:04X} if {condition}"),
            ("mame", "") => writeln!(text, "bp 0x{address:04X}"),
            ("mame", condition) => writeln!(text, "bp 0x{address:04X},{condition}"),
            ("zesarux", _) if number > MOST_FOR_ZESARUX => {
                warn(
                    breakpoint.place,
                    "ZEsarUX takes only 100 breakpoints, so this one is left out",
                );
                continue;
            }
            ("zesarux", "") => write!(text, "--set-breakpoint {number} \"PC={address}\" "),
            (_, "") => writeln!(text, "x0=0x{address:04X}"),
            _ => {
                warn(
                    breakpoint.place,
                    "only the `fuse` and `mame` lists take a condition, so this breakpoint is left out",
                );
                continue;
            }
        };
    }
    if list.detail == "mame" {
        text += "g\n";
    }
    asked.files.push((list.text.clone(), text));
}
