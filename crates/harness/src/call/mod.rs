//! Loads a built game and calls its routines by symbol.
