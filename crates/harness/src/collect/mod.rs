//! Having runners verify, measure and time their solvers. The result is raw runs; nothing here
//! interprets or draws them.

mod plan;
mod stages;
mod team;
mod timing;
mod unit;

pub(crate) use plan::{Plan, Progress, RunnerChoice};
pub(crate) use stages::collect;
pub(crate) use team::Unfit;
