//! What a function does to its variables, in every order that it may, and searches through that.

use std::collections::{HashMap, HashSet};

use crate::flatten::ir::ResumePoint;
use crate::model::tree::VarId;
use crate::source::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Event {
    Start,
    Nothing,
    At(ResumePoint),
    Declare(VarId),
    Write(VarId),
    Read(VarId),
    /// It is read or assigned by the name at this place.
    Name(VarId, Range),
    /// It may be changed through a reference, which fills it if a match had found it empty.
    Fill(VarId),
    /// It is used by value or matched, so that nothing observable is left in it.
    Empty(VarId),
}

pub(crate) struct Graph {
    events: Vec<Event>,
    predecessors: Vec<Vec<usize>>,
    successors: Vec<Vec<usize>>,
    /// Where each event occurs. With this a search costs only what it reaches.
    places: HashMap<Event, Vec<usize>>,
}

impl Graph {
    pub(super) fn new(events: Vec<Event>, predecessors: Vec<Vec<usize>>) -> Self {
        let (mut successors, mut places) = (vec![Vec::new(); events.len()], HashMap::new());
        for (index, sources) in predecessors.iter().enumerate() {
            sources.iter().for_each(|&source| successors[source].push(index));
            places.entry(events[index]).or_insert_with(Vec::new).push(index);
        }
        Self { events, predecessors, successors, places }
    }

    /// The points that may come after `event`, with none of `stops` between.
    pub(super) fn after(&self, event: Event, stops: &[Event]) -> HashSet<ResumePoint> {
        self.reach(&self.successors, event, stops)
    }

    /// The points that may come before `event`, with none of `stops` between.
    pub(super) fn before(&self, event: Event, stops: &[Event]) -> HashSet<ResumePoint> {
        self.reach(&self.predecessors, event, stops)
    }

    fn reach(&self, edges: &[Vec<usize>], from: Event, stops: &[Event]) -> HashSet<ResumePoint> {
        let (mut seen, mut points) = (HashSet::new(), HashSet::new());
        let mut pending = self.places.get(&from).cloned().unwrap_or_default();
        while let Some(index) = pending.pop() {
            for &next in &edges[index] {
                if !stops.contains(&self.events[next]) && seen.insert(next) {
                    pending.push(next);
                    if let Event::At(point) = self.events[next] {
                        points.insert(point);
                    }
                }
            }
        }
        points
    }
}
