//! Refuses a group that could still reach itself once its own calls have become a loop.
//!
//! ```text
//! Tagged(inner) => inner.size()     the loop replaces this call
//! List(items) => items.size()       `Vec::size` calls `size` on each item: refused
//! ```
//!
//! The search runs first on the types that the syntax shows, where an unknown type may be any. Only
//! if that finds a circle is the compiler asked for the types along it, and the search run again.
//!
//! `audit` searches all the code in the same way, for the circles that pass no group.

mod audit;
mod calls;
mod explicit;
mod generics;
mod graph;
mod library;
mod macros;
mod methods;
mod outside;
mod program;
mod questions;
mod reach;
mod resolve;
mod sites;
mod wording;
mod words;

use std::io;

pub(crate) use self::audit::{Audit, Auditor, Circle};
use self::calls::{Site, Target};
use self::graph::Graph;
use self::program::Program;
use self::questions::{ask_about, marked};
pub(crate) use self::reach::calls_leading_to;
use self::resolve::Resolver;
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::{FunctionId, Items};
use crate::oracle::Oracle;
use crate::read::read;
use crate::source::{Source, parse_joined, without_comments};

/// Adds an obstacle to each group that has such a circle. An excerpt has no oracle.
pub(crate) fn refuse_hidden_circles(
    source: &Source,
    items: &Items,
    oracle: Option<&dyn Oracle>,
    groups: &mut [Vec<Body>],
) -> io::Result<()> {
    let is_clear = |body: &Body| body.obstacles.is_empty() && body.indirect_calls.is_empty();
    let mut groups: Vec<_> = groups.iter_mut().filter(|group| group.iter().all(is_clear)).collect();
    if groups.is_empty() {
        return Ok(());
    }
    let syntax = parse_joined(&source.text).map_err(io::Error::other)?;
    let text = without_comments(&source.text);
    let members: Vec<&Body> = groups.iter().flat_map(|group| group.iter()).collect();

    let mut facts = Facts::default();
    if let Some(oracle) = oracle {
        let asked = questions(&Program::new(&text, &syntax, items, &facts), &members);
        if asked.is_empty() {
            return Ok(());
        }
        facts = ask_about(source, items, oracle, asked)?;
    }

    let program = Program::new(&text, &syntax, items, &facts);
    let graph = Graph::new(Resolver::new(&program, true), &members);
    for group in &mut groups {
        let ids: Vec<FunctionId> = group.iter().map(|body| body.function).collect();
        for body in group.iter_mut() {
            let mut exits = graph.exits(body.function).into_iter();
            if let Some((site, to)) = exits.find(|(site, _)| !is_settled(items, site, &ids)) {
                let why = wording::reason(
                    &|at| source.place(at),
                    &program,
                    site,
                    &graph.way_back(to, &ids),
                );
                body.obstacles.push(why.at(site.at));
                break;
            }
        }
    }
    Ok(())
}

/// The functions on the circles that there may be, marked so that the types that matter are asked.
fn questions(program: &Program, members: &[&Body]) -> Vec<Body> {
    let graph = Graph::new(Resolver::new(program, false), members);
    let exits = members.iter().flat_map(|body| graph.exits(body.function));
    let mut functions = graph.code_around(&exits.map(|(_, to)| to).collect::<Vec<_>>());
    functions.retain(|&code| code < program.items.functions.len());
    let body = |id| read(program.source, program.items, program.facts, id);
    functions.into_iter().map(|id| marked(body(id), &program.code(id).questions)).collect()
}

/// Whether the site is only guessed to call a member by its name. The compiler has been asked for
/// every use of such a function, and the group would have an obstacle if this were one.
fn is_settled(items: &Items, site: &Site, group: &[FunctionId]) -> bool {
    let namesakes = items.named(&site.call.name);
    site.call.target == Target::Method
        && site.call.first().peeled().is_vague()
        && namesakes.iter().all(|&id| items.functions[id].trait_name().is_none())
        && namesakes.iter().any(|id| group.contains(id))
}
