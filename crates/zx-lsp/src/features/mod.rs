//! The answers that an editor asks for.

pub(crate) mod complete;
pub(crate) mod hover;
pub(crate) mod navigate;
pub(crate) mod problems;
pub(crate) mod rename;
mod resolve;
pub(crate) mod symbols;
pub(crate) mod timing;
