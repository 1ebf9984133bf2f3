//! Fits the evaluation tables and computes the opening book.
