//! Line coverage of Z80 source.
