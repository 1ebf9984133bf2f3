//! What was written against a release has to keep working. These programs use each public function
//! of the first release, and `commands.txt` each of its commands and flags.
//!
//! Add to them at each release. If one stops compiling or passing, mend the product.

mod assembler;
mod commands;
mod cpu;
mod games;
mod spectrum;
mod tapes;
