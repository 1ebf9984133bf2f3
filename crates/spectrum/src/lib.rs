//! A 48K ZX Spectrum with a tape deck and a profiler.
