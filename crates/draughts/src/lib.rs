//! English draughts rules, notation, reference engine and training.
