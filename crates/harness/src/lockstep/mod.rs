//! Checks that a Z80 engine and its reference agree.
