//! Finds the circles in which no function names the next all the way round.
//!
//! ```text
//! walk ──► `step` on a generic `V` ──► Totals::step ──► walk        possible
//! ```
//!
//! Such a circle may never close when the program runs, so it is listed as `possible`. A call whose
//! target is a mere guess is not followed, or the list would be too long to read.
//!
//! The search reads a copy in which the source's macros are expanded. Every id and place that goes
//! in or comes out is of the original.

use std::cell::{OnceCell, RefCell};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::io;

use syn::visit::{self, Visit};

use super::calls::{Code, CodeId, Target, subject};
use super::graph::Graph;
use super::program::Program;
use super::questions::{ask_about, marked};
use super::resolve::{Resolver, Vertex};
use super::wording;
use crate::expansion::Expanded;
use crate::model::body::Body;
use crate::model::facts::Facts;
use crate::model::items::{FunctionId, Items};
use crate::model::ty::Ty;
use crate::oracle::Oracle;
use crate::read::groups::circles;
use crate::read::read;
use crate::source::{Edition, Range, Source, without_comments};

/// Code that may call itself, by a way that no loop could replace.
pub(crate) struct Circle {
    /// What the user calls each function in it, and where that is. In the order of the source.
    pub(crate) names: Vec<(String, Range)>,
    /// Each function, closure and macro in it, with its place. Only a function that is written out
    /// has an id.
    pub(crate) members: Vec<(Option<FunctionId>, Range)>,
    /// For each member, those that it may call.
    pub(crate) calls: Vec<Vec<usize>>,
    /// The call that is the least sure to close it.
    pub(crate) at: Range,
    /// The shortest way round, from that call.
    pub(crate) path: String,
}

#[derive(Default)]
pub(crate) struct Audit {
    /// Those that pass no function of a group.
    pub(crate) circles: Vec<Circle>,
    /// For each member of a group, the members that it may lead to.
    pub(crate) ways_back: HashMap<FunctionId, Vec<FunctionId>>,
    /// The members with a closure on a circle that passes no member, and whether that is likely.
    pub(crate) recursive_closures: HashMap<FunctionId, bool>,
}

/// A source, and the circles that it may have as far as syntax can tell.
pub(crate) struct Auditor<'a> {
    original: &'a Source,
    copy: &'a Expanded,
    text: String,
    items: Items<'a>,
    /// For each piece of code, its id if it is a function of the original.
    ids: Vec<Option<FunctionId>>,
    /// The edges on circles. The code comes first, and then the calls between.
    edges: Vec<Vec<usize>>,
    /// For each piece of code, the expressions whose types matter.
    questions: Vec<BTreeSet<Range>>,
    /// Reading takes the most time, so it is done again only where more types become known.
    codes: RefCell<Vec<OnceCell<Code>>>,
}

impl<'a> Auditor<'a> {
    pub(crate) fn new(
        original: &'a Source,
        written: &Items,
        copy: &'a Expanded,
        edition: Edition,
    ) -> Self {
        let (text, facts) = (without_comments(&copy.source.text), Facts::default());
        let items = Items::of(&copy.syntax, edition);
        let mut program = Program::new(&text, &copy.syntax, &items, &facts);
        let mut tests = Tests::default();
        tests.visit_file(&copy.syntax);
        program.leave_out(&tests.0);
        let id = |code: CodeId| {
            written.function_at(copy.as_written(items.functions.get(code)?.name_range())?.start)
        };
        let ids: Vec<_> = program.all().map(id).collect();
        let graph = Graph::whole(Resolver::new(&program, false));
        let number = |vertex: usize| graph.code_of(vertex).unwrap_or(ids.len() + vertex);
        let mut edges = vec![Vec::new(); ids.len() + graph.vertices.len()];
        for circle in graph.circles_among(&likely(&graph)) {
            let inside: HashSet<usize> = circle.iter().copied().collect();
            for from in circle {
                let targets = graph.edges[from].iter().filter(|to| inside.contains(to));
                edges[number(from)].extend(targets.map(|&to| number(to)));
            }
        }
        let questions = |code| program.code(code).questions.clone();
        let questions = program.all().map(questions).collect();
        let codes = program.into_codes().into();
        Self { original, copy, text, items, ids, edges, questions, codes }
    }

    /// Each piece of code that may lie on a circle: its id if it has one.
    pub(crate) fn suspects(&self) -> Vec<Option<FunctionId>> {
        self.code_on_circles(&|_| true).into_iter().map(|code| self.ids[code]).collect()
    }

    fn code_on_circles(&self, is_passed: &dyn Fn(FunctionId) -> bool) -> Vec<CodeId> {
        let mut edges = self.edges.clone();
        for (code, id) in self.ids.iter().enumerate() {
            if !id.is_none_or(is_passed) {
                edges[code].clear();
            }
        }
        let mut found = circles(&edges).concat();
        found.retain(|&code| code < self.ids.len());
        found.sort_unstable();
        found
    }

    /// No circle passes a function that `is_left_out` of the builds. The ways back into the groups
    /// cost more questions, so they are found only if they are wanted.
    pub(crate) fn audit(
        &self,
        oracle: Option<&dyn Oracle>,
        groups: &[Vec<Body>],
        is_left_out: &dyn Fn(FunctionId) -> bool,
        are_ways_back_wanted: bool,
    ) -> io::Result<Audit> {
        let (Expanded { source, syntax, .. }, items) = (self.copy, &self.items);
        let known: HashSet<FunctionId> = groups.iter().flatten().map(|it| it.function).collect();
        let is_new = |id| !known.contains(&id) && !is_left_out(id);
        let mut asked = match are_ways_back_wanted {
            true => self.code_on_circles(&|id| !is_left_out(id)),
            false => self.code_on_circles(&is_new),
        };
        if asked.is_empty() {
            return Ok(Audit::default());
        }
        asked.retain(|&code| code < items.functions.len());
        let mut facts = Facts::default();
        if let Some(oracle) = oracle {
            let body =
                |&id: &CodeId| marked(read(&self.text, items, &facts, id), &self.questions[id]);
            facts = ask_about(source, items, oracle, asked.iter().map(body).collect())?;
        }
        let program =
            Program::new(&self.text, syntax, items, &facts).reusing(self.codes.take(), &asked);
        let graph = Graph::whole(Resolver { is_likeliest: true, ..Resolver::new(&program, true) });

        let is_likely = likely(&graph);
        let is_followed = |vertex: usize| match &graph.vertices[vertex] {
            Vertex::Running(it) => self.ids[it.code].is_none_or(is_new),
            Vertex::Calling(_) => is_likely(vertex),
        };
        let mut found = graph.circles_among(&is_followed);
        found.retain(|vertices| {
            self.is_hidden(&graph, vertices) && !only_forwards(&graph, vertices)
        });
        let found = merged(&graph, found);
        let mut circles: Vec<Circle> = found.iter().map(|it| self.circle(&graph, it)).collect();
        circles.sort_by_key(|circle| circle.names[0].1);
        let mut audit = Audit { circles, ..Audit::default() };
        if are_ways_back_wanted {
            let strict = Graph::whole(Resolver::new(&program, true));
            audit.ways_back.extend(groups.iter().flat_map(|group| self.ways_back(&strict, group)));
            for (graph, is_likely) in [(&strict, false), (&graph, true)] {
                let found = self.recursive_closures(graph, &known);
                audit.recursive_closures.extend(found.into_iter().map(|id| (id, is_likely)));
            }
        }
        Ok(audit)
    }

    /// Those of `members` that have a closure on a circle which passes none of them.
    fn recursive_closures(&self, graph: &Graph, members: &HashSet<FunctionId>) -> Vec<FunctionId> {
        let member =
            |vertex: usize| self.ids[graph.code_of(vertex)?].filter(|id| members.contains(id));
        let is_followed = |vertex: usize| match &graph.vertices[vertex] {
            Vertex::Running(it) => it.part.is_some() || member(vertex).is_none(),
            Vertex::Calling(call) => !call.is_guess,
        };
        graph.circles_among(&is_followed).concat().into_iter().filter_map(member).collect()
    }

    /// Whether some step is no plain call by name. The groups have all the circles of those.
    fn is_hidden(&self, graph: &Graph, vertices: &[usize]) -> bool {
        let inside: HashSet<usize> = vertices.iter().copied().collect();
        let codes: HashSet<CodeId> = vertices.iter().filter_map(|&it| graph.code_of(it)).collect();
        vertices.iter().any(|&from| match &graph.vertices[from] {
            Vertex::Running(it) => {
                let mut sites = graph.sites(it).zip(&graph.edges[from]);
                self.ids[it.code].is_none()
                    || sites.any(|(site, to)| {
                        let is_open = matches!(subject(&site.call), Some(Ty::Dyn | Ty::Param(..)));
                        // No type is named in `Default::default()`, or in `map(Node::size)`.
                        let is_value = !site.at.text(&self.text).ends_with(')');
                        let is_inferred = site.call.target == Target::Path
                            && site.call.trait_name.is_some()
                            && site.call.owner.is_vague()
                            && (is_value || is_open || site.call.arguments().is_empty());
                        inside.contains(to) && (is_inferred || (is_open && codes.len() > 1))
                    })
            }
            Vertex::Calling(call) => matches!(call.target, Target::Trait | Target::Value),
        })
    }

    fn circle(&self, graph: &Graph, vertices: &[usize]) -> Circle {
        let program = graph.resolver.program;
        let inside: HashSet<usize> = vertices.iter().copied().collect();
        let piece = |vertex: usize| match &graph.vertices[vertex] {
            Vertex::Running(it) => {
                Some((it.part.unwrap_or(program.label(it.code).1), it.code, it.part))
            }
            Vertex::Calling(_) => None,
        };
        let pieces =
            Vec::from_iter(BTreeSet::from_iter(vertices.iter().filter_map(|&it| piece(it))));
        let member = |vertex| pieces.binary_search(&piece(vertex)?).ok();
        let labels = pieces.iter().map(|&(_, code, _)| program.label(code));
        let names: BTreeMap<Range, String> = labels.map(|(name, at)| (at, name)).collect();
        let place = |at| self.original.place(self.copy.original(at));
        let (at, path) = wording::round_trip(&place, graph, &inside);
        let described = |&(at, code, part): &(Range, CodeId, Option<Range>)| {
            (self.ids[code].filter(|_| part.is_none()), self.copy.original(at))
        };
        Circle {
            names: names.into_iter().map(|(at, name)| (name, self.copy.original(at))).collect(),
            members: pieces.iter().map(described).collect(),
            // A limit must also guard the ways that are too unlikely to be listed.
            calls: graph.links(pieces.len(), &member, &|_| true),
            at: self.copy.original(at),
            path,
        }
    }

    fn ways_back(&self, graph: &Graph, group: &[Body]) -> Vec<(FunctionId, Vec<FunctionId>)> {
        let member = |vertex: usize| match &graph.vertices[vertex] {
            Vertex::Running(it) if it.part.is_none() => {
                group.iter().position(|body| Some(body.function) == self.ids[it.code])
            }
            _ => None,
        };
        let ids = |indices: Vec<usize>| indices.into_iter().map(|it| group[it].function).collect();
        let links = graph.links(group.len(), &member, &|_| true);
        group.iter().map(|body| body.function).zip(links.into_iter().map(ids)).collect()
    }
}

/// The items that only tests have. No user's input reaches them.
#[derive(Default)]
struct Tests(Vec<Range>);

impl Visit<'_> for Tests {
    fn visit_item(&mut self, item: &syn::Item) {
        let (syn::Item::Mod(syn::ItemMod { attrs, .. }) | syn::Item::Fn(syn::ItemFn { attrs, .. })) =
            item
        else {
            return;
        };
        let is_for_tests = |attribute: &syn::Attribute| match &attribute.meta {
            syn::Meta::List(list) => list.path.is_ident("cfg") && list.tokens.to_string() == "test",
            other => other.path().is_ident("test"),
        };
        match item {
            _ if attrs.iter().any(is_for_tests) => self.0.push(Range::of(item)),
            syn::Item::Mod(module) => visit::visit_item_mod(self, module),
            _ => {}
        }
    }
}

/// Tells whether a vertex is worth following. The drop of a type that holds itself, or may hold
/// anything, is a matter of the types, which have a list of their own.
fn likely<'g>(graph: &'g Graph) -> impl Fn(usize) -> bool + 'g {
    let is_drop =
        |vertex: usize| matches!(&graph.vertices[vertex], Vertex::Calling(it) if it.name == "Drop");
    let is_own = |ty: &Ty| graph.resolver.program.items.types.contains_key(ty.name());
    let of_recursive_types: HashSet<usize> =
        graph.circles_among(&is_drop).concat().into_iter().collect();
    move |vertex| match &graph.vertices[vertex] {
        Vertex::Calling(call) if is_drop(vertex) => {
            !call.is_guess && call.owner.any(&is_own) && !of_recursive_types.contains(&vertex)
        }
        Vertex::Calling(call) => !call.is_guess,
        Vertex::Running(_) => true,
    }
}

/// Whether all the code only passes a call on to a smaller type, as `impl<T> Trait for &T` does.
fn only_forwards(graph: &Graph, vertices: &[usize]) -> bool {
    let program = graph.resolver.program;
    vertices.iter().filter_map(|&vertex| graph.code_of(vertex)).all(|code| {
        let is_in_impl =
            program.items.functions.get(code).is_some_and(|it| it.implementation().is_some());
        is_in_impl && program.self_ty(code).pointee().is_some_and(|ty| matches!(ty, Ty::Param(..)))
    })
}

/// Joins the circles that have a function in common. A generic one has a circle for each type.
fn merged(graph: &Graph, found: Vec<Vec<usize>>) -> Vec<Vec<usize>> {
    let mut all: Vec<(BTreeSet<CodeId>, Vec<usize>)> = Vec::new();
    for mut vertices in found {
        let mut codes: BTreeSet<_> = vertices.iter().filter_map(|&it| graph.code_of(it)).collect();
        let same: Vec<_> = all.extract_if(.., |(other, _)| !other.is_disjoint(&codes)).collect();
        for (more_codes, more_vertices) in same {
            codes.extend(more_codes);
            vertices.extend(more_vertices);
        }
        all.extend((!codes.is_empty()).then_some((codes, vertices)));
    }
    all.into_iter().map(|(_, vertices)| vertices).collect()
}
