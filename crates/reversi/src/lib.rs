//! Reversi rules, notation, reference engine and training.
