//! Which numbers of disks are played, and which of them a headline is drawn from.

use std::ops::RangeInclusive;

use hanoi_core::Disks;

/// Up to here, a compiled solver's sample is a fraction of a millisecond. One that lasts several
/// is never undisturbed on a busy machine. The limit is fixed, and not measured, so that two runs
/// speak of the same sizes.
pub(crate) const SHORT_DISKS: u8 = 16;
/// An even number, since a recursion that is inlined into itself can be a quarter quicker on every
/// other size, and the median should favour neither kind.
const HEADLINE_SIZES: usize = 6;

/// Each number of disks in the range.
pub(crate) fn sizes(disks: &RangeInclusive<Disks>) -> impl Iterator<Item = Disks> + use<> {
    (disks.start().get()..=disks.end().get()).filter_map(|n| Disks::new(n).ok())
}

/// The largest few of `sizes` that are short, since set-up costs matter least there. If none is
/// short, the smallest. A tower of no disks counts only if there is no other.
pub(crate) fn headline_sizes(sizes: &[u8], short_disks: u8) -> &[u8] {
    let sizes = sizes.strip_prefix(&[0]).filter(|rest| !rest.is_empty()).unwrap_or(sizes);
    let end = sizes.partition_point(|&disks| disks <= short_disks).max(1);
    &sizes[end.saturating_sub(HEADLINE_SIZES)..end]
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_headline_stops_where_samples_grow_long() {
        let headline = |sizes: std::ops::RangeInclusive<u8>| {
            headline_sizes(&Vec::from_iter(sizes), SHORT_DISKS).to_vec()
        };
        assert_eq!(headline(1..=20), [11, 12, 13, 14, 15, 16]);
        assert_eq!(headline(0..=1), [1]);
        assert_eq!(headline(0..=0), [0]);
        assert_eq!(headline(15..=24), [15, 16]);
        assert_eq!(headline(20..=24), [20]);
    }
}
