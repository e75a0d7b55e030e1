//! Measuring one recursion.

mod children;
mod overflow;
mod stages;
mod timing;

pub(crate) use stages::{Plan, prices};
