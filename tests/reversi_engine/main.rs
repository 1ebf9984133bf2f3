//! The Reversi engines and the `zxkit reversi` commands.

mod analyse;
mod caps;
mod edition;
mod golden;
mod gtp;
mod hook;
mod lockstep;
mod loss;
mod matches;
mod ponder;
mod solve;
mod support;
mod truth;
