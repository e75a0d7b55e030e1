//! The graph of possible calls, and the circles in it that no loop would replace.
//!
//! ```text
//! Value::size ──► size, on Vec<Value> ──► Vec::size with T = Value ──► size, on Value ─┐
//!      ▲                                                                               │
//!      └───────────────────────────────────────────────────────────────────────────────┘
//! ```
//!
//! A generic function has a vertex for each set of types that it is called with. So `Tree<T>`
//! showing its `T` is no circle, even if some `T` is another `Tree`.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet, VecDeque};

use super::calls::{Call, Callable, CodeId, Site, Target};
use super::resolve::{Instance, Resolver, Vertex};
use crate::model::body::Body;
use crate::model::items::FunctionId;
use crate::model::ty::Ty;
use crate::read::groups::circles;
use crate::source::Range;

/// With more instances than this, a function's further ones have unknown types.
const MAX_INSTANCES: usize = 256;
/// With that many, a crate that is built on serde takes minutes. So a large graph allows fewer.
const LARGE_GRAPH: usize = 20_000;
const MAX_IN_LARGE: usize = 2;

/// A call, and the code that makes it.
pub(super) type Step<'a> = (CodeId, &'a Site);

pub(super) struct Graph<'a> {
    pub(super) resolver: Resolver<'a>,
    pub(super) vertices: Vec<Vertex>,
    numbers: HashMap<Vertex, usize>,
    /// Those of an instance are in the order of its sites.
    pub(super) edges: Vec<Vec<usize>>,
    instances: HashMap<CodeId, Vec<usize>>,
    /// The calls that become part of a loop.
    replaced: BTreeMap<Range, FunctionId>,
    /// For each vertex on a circle, which component that is.
    components: HashMap<usize, usize>,
}

impl<'a> Graph<'a> {
    pub(super) fn new(resolver: Resolver<'a>, members: &[&Body]) -> Self {
        let program = resolver.program;
        let mut replaced = BTreeMap::new();
        let mut starts: Vec<CodeId> = members.iter().map(|body| body.function).collect();
        for body in members {
            body.root.each(&mut |node| replaced.extend(node.callee.map(|id| (node.range, id))));
        }
        // What a generic member calls depends on its callers, which may be anywhere.
        let is_generic = |body: &&Body| {
            let generics = program.items.functions[body.function].generics();
            generics.iter().any(|generics| generics.type_params().next().is_some())
                || body
                    .vars
                    .iter()
                    .any(|var| var.ty.any(&|ty| matches!(ty, Ty::Param(..) | Ty::Dyn)))
        };
        if members.iter().any(is_generic) {
            starts.extend(program.all());
        }
        Self::from(resolver, starts, replaced)
    }

    /// The graph of all the code, in which no call is replaced.
    pub(super) fn whole(resolver: Resolver<'a>) -> Self {
        let starts = resolver.program.all().collect();
        Self::from(resolver, starts, BTreeMap::new())
    }

    fn from(
        resolver: Resolver<'a>,
        starts: Vec<CodeId>,
        replaced: BTreeMap<Range, FunctionId>,
    ) -> Self {
        let (vertices, numbers, edges, instances, components) = Default::default();
        let mut graph =
            Self { resolver, vertices, numbers, edges, instances, replaced, components };
        for code in starts {
            graph.number(Vertex::Running(Instance::open(code, None)));
        }
        while let Some(vertex) = graph.vertices.get(graph.edges.len()) {
            let next = match vertex {
                Vertex::Running(instance) => graph.calls_of(instance),
                Vertex::Calling(call) => graph.resolver.next(call),
            };
            // `collect` would keep the much larger buffer of `next`.
            let mut targets = Vec::with_capacity(next.len());
            targets.extend(next.into_iter().map(|vertex| graph.number(vertex)));
            graph.edges.push(targets);
        }
        for (component, vertices) in circles(&graph.edges).into_iter().enumerate() {
            graph.components.extend(vertices.into_iter().map(|vertex| (vertex, component)));
        }
        graph
    }

    fn number(&mut self, mut vertex: Vertex) -> usize {
        let most = if self.vertices.len() < LARGE_GRAPH { MAX_INSTANCES } else { MAX_IN_LARGE };
        if let Vertex::Running(instance) = &vertex
            && !self.numbers.contains_key(&vertex)
            && self.instances.get(&instance.code).is_some_and(|all| all.len() >= most)
        {
            vertex = Vertex::Running(Instance::unknown(instance.code, instance.part));
        }
        *self.numbers.entry(vertex).or_insert_with_key(|vertex| {
            if let Vertex::Running(Instance { code, part: None, .. }) = vertex {
                self.instances.entry(*code).or_default().push(self.vertices.len());
            }
            self.vertices.push(vertex.clone());
            self.vertices.len() - 1
        })
    }

    pub(super) fn sites(&self, instance: &Instance) -> impl Iterator<Item = &'a Site> + use<'a> {
        let (sites, part) = (&self.resolver.program.code(instance.code).sites, instance.part);
        sites.iter().filter(move |site| part.is_none_or(|part| part.contains(site.at)))
    }

    /// Whether the site is given a closure that calls the group. That has a refusal of its own.
    fn hands_on_call(&self, site: &Site) -> bool {
        let has_call = |at: Range| {
            self.replaced.range(Range::empty(at.start)..Range::empty(at.end)).next().is_some()
        };
        site.call.handed.iter().any(|given| matches!(*given, Callable::Own(_, at) if has_call(at)))
    }

    /// The member that the site calls, if the loop takes its place.
    fn replacement(&self, site: &Site) -> Option<FunctionId> {
        self.replaced.get(&site.at).copied().filter(|_| site.means.is_none())
    }

    fn calls_of(&self, instance: &Instance) -> Vec<Vertex> {
        let call = |site: &Site| {
            let program = self.resolver.program;
            let mut call =
                site.call.with_types(|ty| program.with_defaults(&instance.bindings.apply(ty)));
            if call.handed.contains(&Callable::Parameter) {
                let is_replaced = |callable: &Callable| {
                    *callable == Callable::Parameter
                        || (*callable == Callable::Stored
                            && self.resolver.is_likeliest
                            && call.target == Target::Value)
                };
                call.handed.retain(|callable| !is_replaced(callable));
                call.handed.extend(&instance.handed);
                call.handed.sort_unstable();
                call.handed.dedup();
            }
            let target = self.replacement(site).map_or(call.target, Target::Function);
            Vertex::Calling(Call { target, ..call })
        };
        self.sites(instance).map(call).collect()
    }

    /// Each call by which a circle leaves `member`: its site, and the vertex that it goes to.
    pub(super) fn exits(&self, member: FunctionId) -> Vec<(&'a Site, usize)> {
        let mut found = Vec::new();
        for &from in self.instances.get(&member).into_iter().flatten() {
            let (Vertex::Running(instance), Some(component)) =
                (&self.vertices[from], self.components.get(&from))
            else {
                continue;
            };
            let stays = |(site, to): &(&Site, usize)| {
                self.components.get(to) == Some(component)
                    && self.replacement(site).is_none()
                    && !self.hands_on_call(site)
            };
            found.extend(self.sites(instance).zip(self.edges[from].iter().copied()).filter(stays));
        }
        found.sort_by_key(|(site, _)| (site.at.end, site.means.is_some()));
        found
    }

    /// The sites of `member` that may lead to code that `is_goal`, by calls that `is_followed`.
    pub(super) fn sites_leading_to(
        &self,
        member: FunctionId,
        is_goal: &mut dyn FnMut(&Instance) -> bool,
        is_followed: &dyn Fn(&Call) -> bool,
    ) -> Vec<Range> {
        let mut leads_there = |start: usize| {
            let (mut pending, mut seen) = (vec![start], HashSet::from([start]));
            while let Some(from) = pending.pop() {
                match &self.vertices[from] {
                    Vertex::Running(instance) if is_goal(instance) => return true,
                    Vertex::Calling(call) if !is_followed(call) => {}
                    _ => pending.extend(self.edges[from].iter().filter(|&&to| seen.insert(to))),
                }
            }
            false
        };
        let mut found = BTreeSet::new();
        for &from in self.instances.get(&member).into_iter().flatten() {
            let Vertex::Running(instance) = &self.vertices[from] else { continue };
            for (site, &to) in self.sites(instance).zip(&self.edges[from]) {
                if !found.contains(&site.at) && leads_there(to) {
                    found.insert(site.at);
                }
            }
        }
        found.into_iter().collect()
    }

    /// The code on the circles that pass through any of these vertices.
    pub(super) fn code_around(&self, vertices: &[usize]) -> Vec<CodeId> {
        let wanted: HashSet<_> = vertices.iter().map(|it| self.components[it]).collect();
        let code = |(&vertex, component): (&usize, &usize)| match &self.vertices[vertex] {
            Vertex::Running(instance) if wanted.contains(component) => Some(instance.code),
            _ => None,
        };
        let mut found: Vec<CodeId> = self.components.iter().filter_map(code).collect();
        found.sort_unstable();
        found.dedup();
        found
    }

    pub(super) fn code_of(&self, vertex: usize) -> Option<CodeId> {
        if let Vertex::Running(it) = &self.vertices[vertex] { Some(it.code) } else { None }
    }

    /// The vertices of each component that holds a circle, if only some vertices are followed.
    pub(super) fn circles_among(&self, is_followed: &dyn Fn(usize) -> bool) -> Vec<Vec<usize>> {
        let edges = |(from, targets): (usize, &Vec<usize>)| {
            let is_kept = self.components.contains_key(&from) && is_followed(from);
            if is_kept { targets.clone() } else { Vec::new() }
        };
        circles(&self.edges.iter().enumerate().map(edges).collect::<Vec<_>>())
    }

    /// For each of `count` members, those that it leads to on a circle with no member between.
    pub(super) fn links(
        &self,
        count: usize,
        member_at: &dyn Fn(usize) -> Option<usize>,
        is_followed: &dyn Fn(usize) -> bool,
    ) -> Vec<Vec<usize>> {
        let mut links = vec![Vec::new(); count];
        let mut seen = HashSet::new();
        for (&start, component) in self.components.iter().filter(|(it, _)| is_followed(**it)) {
            let Some(from) = member_at(start) else { continue };
            let mut pending = self.edges[start].clone();
            while let Some(vertex) = pending.pop() {
                let is_on_circle = self.components.get(&vertex) == Some(component);
                if is_on_circle && is_followed(vertex) && seen.insert((from, vertex)) {
                    match member_at(vertex) {
                        Some(to) => links[from].push(to),
                        None => pending.extend(&self.edges[vertex]),
                    }
                }
            }
        }
        links
    }

    /// The calls on the shortest way from `start` back into `group`, within its circle.
    pub(super) fn way_back(&self, start: usize, group: &[FunctionId]) -> Vec<Step<'a>> {
        let is_member = |vertex: usize| matches!(&self.vertices[vertex], Vertex::Running(it) if it.part.is_none() && group.contains(&it.code));
        self.way(start, &is_member, &|to| self.components.get(&to) == self.components.get(&start))
    }

    /// The calls on the shortest way from `start` to a vertex that `is_end`.
    pub(super) fn way(
        &self,
        start: usize,
        is_end: &dyn Fn(usize) -> bool,
        is_followed: &dyn Fn(usize) -> bool,
    ) -> Vec<Step<'a>> {
        let mut came_from: HashMap<usize, (usize, usize)> = HashMap::new();
        let mut pending = VecDeque::from([start]);
        let mut end = start;
        while let Some(from) = pending.pop_front() {
            end = from;
            if is_end(from) {
                break;
            }
            for (index, &to) in self.edges[from].iter().enumerate() {
                let is_new = to != start && !came_from.contains_key(&to);
                if is_new && is_followed(to) {
                    came_from.insert(to, (from, index));
                    pending.push_back(to);
                }
            }
        }
        let mut steps = Vec::new();
        while let Some(&(from, index)) = came_from.get(&end) {
            if let Vertex::Running(instance) = &self.vertices[from] {
                steps.extend(self.sites(instance).nth(index).map(|site| (instance.code, site)));
            }
            end = from;
        }
        steps.reverse();
        steps
    }
}
