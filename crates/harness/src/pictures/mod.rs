//! Draws the loading screens.
