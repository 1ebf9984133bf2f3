//! The Draughts engines behind one interface.
