//! Gives each recursive call a statement of its own, and a name to all that is evaluated
//! before it.
//!
//! ```text
//! pay(out) + trip(n - 1) + pay(back)       let paid = pay(out);
//!                                          let result = CALL trip(n - 1);
//!                                          paid + result + pay(back)
//!
//! for child in children { … CALL … }       let mut children = children.iter();
//!                                          while let Some(child) = children.next() { … CALL … }
//! ```
//!
//! The result does what the original does, and hides nothing that outlives a call: each temporary
//! with an observable drop is now a variable, in a block that ends where the temporary did.

mod arms;
mod blocks;
mod calls;
mod control;
mod flattener;
mod guards;
mod indexing;
pub(crate) mod ir;
pub(crate) mod labels;
mod lending;
mod loops;
pub(crate) mod moves;
mod operands;
mod parameters;
mod parts;
mod spans;

pub(crate) use blocks::{bare_return, flatten};
pub(crate) use flattener::Flat;
