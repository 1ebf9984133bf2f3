//! ZX Spectrum tapes, snapshots, loaders and compression.
