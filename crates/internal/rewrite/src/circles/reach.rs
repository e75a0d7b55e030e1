//! Which calls of a function may lead to code of some kind, by the search that finds circles.
//!
//! ```text
//! place(&x)      `place` is `m::address`, which has a raw pointer
//! ```

use std::collections::HashMap;
use std::io;

use super::calls::{Call, Target};
use super::graph::Graph;
use super::library::is_listed;
use super::program::Program;
use super::resolve::{Instance, Resolver};
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::{FunctionId, Items};
use crate::model::ty::Ty;
use crate::source::{Range, parse_joined, without_comments};

/// For each of `members`, where it may call code that `is_goal`, which is given that code's range
/// and the function that it is in. No drop counts, and other unwritten calls only if `is_thorough`.
pub(crate) fn calls_leading_to(
    source: &str,
    items: &Items,
    facts: &Facts,
    members: &[&Body],
    is_thorough: bool,
    is_goal: impl Fn(Range, Option<FunctionId>) -> bool,
) -> io::Result<Vec<Vec<Range>>> {
    let syntax = parse_joined(source).map_err(io::Error::other)?;
    let text = without_comments(source);
    let program = Program::new(&text, &syntax, items, facts);
    let graph = Graph::new(Resolver::new(&program, true), members);
    let mut answers = HashMap::new();
    let mut is_goal = |&Instance { code, part, .. }: &Instance| {
        *answers.entry((code, part)).or_insert_with(|| {
            let function = items.functions.get(code);
            let whole = function.map_or_else(|| program.code(code).label.1, |it| it.range);
            is_goal(part.unwrap_or(whole), function.map(|_| code))
        })
    };
    let is_followed = |call: &Call| {
        // A whole crate has some impl of every everyday function that leads anywhere.
        let is_any = |ty: &Ty| ty.peeled().is_vague() && !items.is_excerpt;
        match call.target {
            Target::Trait => is_thorough && call.name != "Drop" && !is_any(&call.owner),
            Target::Method => !(is_any(&call.first()) && is_listed(&call.name)),
            _ => true,
        }
    };
    let sites = |body: &&Body| graph.sites_leading_to(body.function, &mut is_goal, &is_followed);
    Ok(members.iter().map(sites).collect())
}
