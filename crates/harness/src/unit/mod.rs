//! Runs unit tests written in assembly.
