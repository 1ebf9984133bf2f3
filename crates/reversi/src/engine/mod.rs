//! The reference engine: the same search and evaluation as the Z80 engine.
