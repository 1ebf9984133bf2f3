//! A Z80 assembler, linker and disassembler.
