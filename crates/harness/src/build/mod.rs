//! Turns the Z80 sources into tapes.
