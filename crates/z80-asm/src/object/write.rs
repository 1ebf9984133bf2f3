//! The object file, which `docs/linker.md` describes. `read` mirrors this field for field.

use std::ops::Range;

use super::{
    Banking, DefinitionKind, Field, FileRequest, Object, Opening, Part, Radix, Recipe, RemarkKind,
    Section, SymbolKind, Unit, Verb,
};
use crate::assemble::Detail;
use crate::diagnostic::Severity;
use crate::dialect::Dialect;
use crate::expression::{Arithmetic, Base, Node, Operator, Value};
use crate::isa::InstructionSet;
use crate::source::{Entrance, Span};

pub(super) const MAGIC: &[u8; 8] = b"zxkitobj";
pub(super) const VERSION: u32 = 2;

/// FNV-1a.
pub(super) fn checksum(bytes: &[u8]) -> u32 {
    bytes.iter().fold(0x811C_9DC5, |sum, &byte| {
        (sum ^ u32::from(byte)).wrapping_mul(0x0100_0193)
    })
}

/// An enum that is stored as its place in a list. Add to the end of a list, and never reorder one.
pub(super) trait Coded: Copy + PartialEq + 'static {
    const ALL: &'static [Self];
}

macro_rules! coded {
    ($($name:ident: $($variant:ident)*;)*) => {
        $(impl Coded for $name {
            const ALL: &'static [Self] = &[$(Self::$variant),*];
        })*
    };
}

coded! {
    Dialect: Native Pasmo Sjasmplus;
    Entrance: Root Include Macro Repeat Script;
    SymbolKind: Undefined Label Constant Variable;
    Arithmetic: Signed32 Unsigned16;
    Operator: Add Subtract Multiply Divide Remainder ShiftLeft ShiftRight ShiftRightUnsigned Minimum
        Maximum Less LessOrEqual Greater GreaterOrEqual Equal NotEqual And Xor Or LogicalAnd
        LogicalOr When Unless;
    DefinitionKind: Label Local Constant Variable Macro Define Struct Field Module;
    RemarkKind: Comment SldKeyword SldSwap Breakpoint BreakpointList CspectMap Public Listing;
    Detail: Plain Definitions References;
    InstructionSet: Z80 Z80N CSpect;
    Opening: Implicit Org Named;
    Field: Byte Word Triple Long Displacement Relative BitNumber Restart InterruptMode Zero
        WordHighFirst;
    Severity: Error Warning Note;
    Radix: Decimal Hexadecimal Both Binary Character;
    Verb: Device Map Truncate Rewind Append Close Size Seek SeekBy SaveBinary SaveDevice
        SaveSnapshot EmptyTape OpenTape CloseTape TapeProgram TapeBasic TapeNumbers TapeCharacters
        TapeCode TapeHeadless MapOnwards EmptyDisk AddToDisk ReplaceOnDisk ExtendOnDisk SaveHobeta
        SavePlus3 SaveHex OpenHex CloseHex Export ListLabel Nex SaveFromScript Shell Flushed;
}

impl Object {
    /// The contents of an object file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut out = Writer(MAGIC.to_vec());
        out.number(VERSION).unit(&self.0);
        out.number(checksum(&out.0));
        out.0
    }
}

pub(super) struct Writer(Vec<u8>);

impl Writer {
    pub(super) fn byte(&mut self, byte: impl Into<u8>) -> &mut Self {
        self.0.push(byte.into());
        self
    }

    pub(super) fn number(&mut self, number: u32) -> &mut Self {
        self.0.extend(number.to_le_bytes());
        self
    }

    pub(super) fn bytes(&mut self, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.number(bytes.as_ref().len() as u32)
            .0
            .extend(bytes.as_ref());
        self
    }

    pub(super) fn code<T: Coded>(&mut self, item: T) -> &mut Self {
        self.byte(
            T::ALL
                .iter()
                .position(|&known| known == item)
                .expect("every variant is listed") as u8,
        )
    }

    pub(super) fn list<T>(
        &mut self,
        items: &[T],
        write: impl for<'w> Fn(&'w mut Self, &T) -> &'w mut Self,
    ) -> &mut Self {
        items.iter().fold(self.number(items.len() as u32), write)
    }

    pub(super) fn range(&mut self, range: &Range<u32>) -> &mut Self {
        self.number(range.start).number(range.end)
    }

    pub(super) fn span(&mut self, span: Span) -> &mut Self {
        self.number(span.context).range(&(span.start..span.end))
    }

    pub(super) fn value(&mut self, value: Value) -> &mut Self {
        match value.base {
            Base::Absolute => self.byte(0),
            Base::Section(section) => self.byte(1).number(section),
            Base::Node(node) => self.byte(2).number(node),
        }
        .number(value.offset as u32)
    }

    fn unit(&mut self, unit: &Unit) {
        self.code(unit.dialect);
        self.number(unit.symbols.len() as u32)
            .number(unit.nodes.len() as u32)
            .number(unit.sections.len() as u32);
        self.list(&unit.sources.files, |out, file| {
            out.bytes(&*file.name).bytes(&*file.text)
        });
        self.list(&unit.sources.contexts, |out, context| {
            out.number(context.file)
                .code(context.entrance)
                .span(context.from)
        });
        self.bytes(&unit.names);
        self.list(&unit.symbols, |out, symbol| {
            out.range(&symbol.name)
                .code(symbol.kind)
                .byte(symbol.private)
                .value(symbol.value)
                .span(symbol.span)
        });
        self.list(&unit.nodes, |out, node| match *node {
            Node::Import(symbol) => out.byte(0).number(symbol),
            Node::Alias(value) => out.byte(1).value(value),
            Node::Apply(operator, arithmetic, left, right) => out
                .byte(2)
                .code(operator)
                .code(arithmetic)
                .value(left)
                .value(right),
            Node::Bank(value) => out.byte(3).value(value),
            Node::Failed => unreachable!("a source with errors gives no object"),
        });
        self.list(&unit.sections, Self::section);
        self.list(&unit.reports, |out, report| {
            out.value(report.unless)
                .code(report.severity)
                .span(report.span);
            out.list(report.help.as_slice(), |out, help| out.bytes(help));
            out.list(&report.parts, |out, part| match part {
                Part::Text(text) => out.byte(0).bytes(text),
                Part::Number(value, radix) => out.byte(1).value(*value).code(*radix),
            })
        });
        self.list(&unit.statements, |out, statement| {
            out.number(statement.section)
                .range(&statement.bytes)
                .byte(statement.is_instruction)
                .span(statement.span)
        });
        self.list(&unit.actions, |out, action| {
            out.number(action.after)
                .code(action.verb)
                .bytes(&action.file)
                .bytes(&action.title);
            out.list(&action.values, |out, &value| out.value(value))
                .span(action.span)
        });
        self.list(unit.entry.as_slice(), |out, &(value, span)| {
            out.value(value).span(span)
        });
        self.list(unit.recipe.as_slice(), Self::recipe);
        self.records(&unit.records);
    }

    fn recipe(&mut self, recipe: &Recipe) -> &mut Self {
        let Recipe {
            jumps,
            setup,
            inputs,
        } = recipe;
        let options = &setup.options;
        self.list(jumps, |out, jump| {
            out.number(jump.turn)
                .number(jump.section)
                .value(jump.distance)
        });
        self.byte(options.underscore_locals)
            .byte(options.ignore_case)
            .byte(options.brackets_only)
            .byte(options.directives_in_column_0)
            .byte(options.reverse_pop)
            .bytes(&options.syntax);
        self.list(options.export_file.as_slice(), |out, path| {
            out.bytes(&*path.to_string_lossy())
        });
        self.list(&inputs.roots, |out, &root| out.number(root));
        self.list(&Vec::from_iter(&inputs.includes), |out, (request, file)| {
            out.request(request).number(**file)
        });
        self.list(
            &Vec::from_iter(&inputs.binaries),
            |out, (request, bytes)| out.request(request).bytes(bytes),
        );
        self.list(inputs.time.as_slice(), |out, &time| out.number(time));
        self.code(setup.detail).code(setup.instructions)
    }

    fn request(&mut self, request: &FileRequest) -> &mut Self {
        self.number(request.asker)
            .byte(request.paths_first)
            .bytes(&request.name)
    }

    fn section(&mut self, section: &Section) -> &mut Self {
        let it = section.attributes;
        self.bytes(&section.name)
            .code(section.opening)
            .span(section.span)
            .byte(section.holds_packed);
        self.list(it.at.as_slice(), |out, &at| out.number(at))
            .byte(it.align_bits);
        self.byte(it.page)
            .byte(it.uncontended)
            .byte(it.uninit)
            .byte(it.keep)
            .byte(it.compressed);
        match it.bank {
            Banking::Plain => self.byte(0),
            Banking::Fixed(bank) => self.byte(1).byte(bank),
            Banking::Chosen => self.byte(2),
        };
        self.bytes(&section.bytes).list(&section.gaps, Self::range);
        self.list(&section.patches, |out, patch| {
            out.number(patch.offset)
                .code(patch.field)
                .value(patch.value)
                .span(patch.span)
        })
    }
}
