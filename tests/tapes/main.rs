//! Building, loading and converting tapes, and unit tests written in assembly.

mod banks;
mod build_command;
mod failures;
mod games;
mod manual;
mod pages;
mod programs;
mod rustzx;
mod support;
mod tape_command;
mod unit_tests;
mod utilities;
