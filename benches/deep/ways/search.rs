//! The arguments of a search that never change.

/// A closure or a future stores whatever it captures, in every frame. So for those, these travel as
/// one reference.
pub(super) struct Search<'a> {
    pub(super) graph: &'a [Vec<usize>],
    pub(super) seen: &'a mut [bool],
    pub(super) order: &'a mut Vec<usize>,
}
