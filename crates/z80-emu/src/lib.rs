//! A T-state-exact Z80, generic over its bus.
