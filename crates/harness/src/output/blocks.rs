//! The fast route. A solution is copies of a few small towers with single moves between them, so
//! each of those towers is formatted once and written many times.

use std::io::{self, Write};

use hanoi_closed_form::move_at;
use hanoi_core::{Move, Peg};

use super::slice::Slice;

/// Large enough that system calls are rare, and small enough to stay in the processor's cache.
const BLOCK_BYTES: usize = 128 << 10;
/// With fewer blocks than this, preparing them would cost as much as it saves.
const FEWEST_BLOCKS: u64 = 8;

/// A writer that may keep a reference to bytes instead of copying them.
pub(crate) trait BlockWriter: Write {
    /// Makes `text` permanent, since a pipe may still refer to it after the program has ended.
    fn keep(&mut self, text: Vec<u8>) -> &'static [u8] {
        text.leak()
    }

    fn write_block(&mut self, block: &'static [u8]) -> io::Result<()> {
        self.write_all(block)
    }
}

pub(crate) fn write_fastest(slice: &Slice<'_>, out: &mut impl BlockWriter) -> io::Result<()> {
    let mut longest_line = 0;
    for (from, to) in Peg::ALL.into_iter().zip(Peg::ALL.into_iter().cycle().skip(1)) {
        let mut line = Vec::new();
        slice.formatter.write(1, Move::new(1, from, to), &mut line)?;
        longest_line = longest_line.max(line.len());
    }
    // One tower and the single move after it.
    let period = 1 << (BLOCK_BYTES / longest_line).max(2).ilog2();
    let (start, end) = (slice.moves.start, slice.moves.end);
    if slice.formatter.shows_step() || (end - start) / period < FEWEST_BLOCKS {
        return slice.write_each(out);
    }

    let part = |moves| Slice { moves, ..*slice };
    let mut blocks = [[None::<&'static [u8]>; 3]; 3];
    let mut made = start.next_multiple_of(period);
    part(start..made).write_each(out)?;
    while end - made >= period {
        // A tower's first move tells which of the towers it is.
        let first = move_at(slice.disks, made + 1).expect("the slice lies within the solution");
        let block = match &mut blocks[first.from as usize][first.to as usize] {
            Some(block) => *block,
            unknown => {
                let mut text = Vec::new();
                part(made..made + period - 1).write_each(&mut text)?;
                *unknown.insert(out.keep(text))
            }
        };
        out.write_block(block)?;
        part(made + period - 1..made + period).write_each(out)?;
        made += period;
    }
    part(made..end).write_each(out)
}

#[cfg(test)]
mod tests {
    use hanoi_core::Disks;
    use hanoi_transcript::Formatter;
    use proptest::prelude::*;

    use super::*;

    /// Takes only part of each write, as a busy pipe does.
    #[derive(Default)]
    struct ShortWrites {
        bytes: Vec<u8>,
        blocks: u64,
    }

    impl Write for ShortWrites {
        fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
            self.bytes.write(&bytes[..bytes.len().min(777)])
        }

        fn flush(&mut self) -> io::Result<()> {
            Ok(())
        }
    }

    impl BlockWriter for ShortWrites {
        fn write_block(&mut self, block: &'static [u8]) -> io::Result<()> {
            self.blocks += 1;
            self.write_all(block)
        }
    }

    proptest! {
        #![proptest_config(crate::seeded(48))]

        #[test]
        fn blocks_give_the_bytes_of_the_ordinary_route(
            disks in 13..=64u8, at in any::<u64>(), length in 2500..5000u64, to_end in any::<bool>(),
        ) {
            let disks = Disks::new(disks).unwrap();
            // Long names make short blocks, so that a small slice spans many.
            let pegs = format!("{},b,{}", "左".repeat(99), "c".repeat(150)).parse().unwrap();
            let formatter = Formatter::new(&"sentence".parse().unwrap(), Some(&pegs)).unwrap();
            let latest = disks.moves() - length;
            let start = if to_end { latest } else { at % latest };
            let slice = Slice { disks, moves: start..start + length, formatter: &formatter };
            let (mut fast, mut ordinary) = (ShortWrites::default(), Vec::new());
            write_fastest(&slice, &mut fast).unwrap();
            slice.write_each(&mut ordinary).unwrap();
            prop_assert!(fast.blocks > 0);
            prop_assert!(fast.bytes == ordinary);
        }
    }
}
