//! Plays engines against each other.
