//! What a process can find out about its own solvers, build and machine, apart from time.

mod environment;
mod memory;
mod operations;

pub(crate) use environment::{this_build, this_machine};
pub(crate) use memory::measure_memory;
pub(crate) use operations::count_operations;
