//! The Reversi engines behind one interface.
