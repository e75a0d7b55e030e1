//! The classic algorithms with no sink, no hooks and no way to stop. Like the real ones, they pass
//! each move through `black_box` and return how many they made.

use std::hint::black_box;

use hanoi_core::Peg;
use hanoi_core::Peg::{Left, Mid, Right};

type Bare = fn(u8) -> u64;

pub(crate) const SOLVERS: [(&str, Bare); 5] = [
    ("six-functions", |disks| counted(|moves| left_to_right(disks, moves))),
    ("from-to-other", |disks| counted(|moves| tower(disks, Left, Right, Mid, moves))),
    ("counting", |disks| counting(disks, Left, Right, Mid)),
    ("record-stack", |disks| counted(|moves| record_stack(disks, moves))),
    ("snapshot-stack", |disks| counted(|moves| snapshot_stack(disks, moves))),
];

fn counted(solve: impl FnOnce(&mut u64)) -> u64 {
    let mut moves = 0;
    solve(&mut moves);
    moves
}

#[inline(always)]
fn visit(disk: u8, from: Peg, to: Peg, moves: &mut u64) {
    *moves += 1;
    // One word, as the real sink gets it. Field by field was measured to be slower, which would
    // flatter the hooks.
    black_box(u32::from(disk) << 16 | (to as u32) << 8 | from as u32);
}

macro_rules! functions {
    ($($name:ident: $from:ident $to:ident, $first:ident, $second:ident;)*) => {$(
        fn $name(disks: u8, moves: &mut u64) {
            if disks == 1 {
                visit(1, $from, $to, moves);
            } else {
                $first(disks - 1, moves);
                visit(disks, $from, $to, moves);
                $second(disks - 1, moves);
            }
        }
    )*};
}

functions! {
    left_to_right: Left Right, left_to_mid, mid_to_right;
    left_to_mid: Left Mid, left_to_right, right_to_mid;
    mid_to_right: Mid Right, mid_to_left, left_to_right;
    mid_to_left: Mid Left, mid_to_right, right_to_left;
    right_to_left: Right Left, right_to_mid, mid_to_left;
    right_to_mid: Right Mid, right_to_left, left_to_mid;
}

fn tower(disks: u8, from: Peg, to: Peg, other: Peg, moves: &mut u64) {
    if disks == 1 {
        visit(1, from, to, moves);
    } else {
        tower(disks - 1, from, other, to, moves);
        visit(disks, from, to, moves);
        tower(disks - 1, other, to, from, moves);
    }
}

fn counting(disks: u8, from: Peg, to: Peg, other: Peg) -> u64 {
    let mut moves = 0;
    if disks > 0 {
        moves += counting(disks - 1, from, other, to);
        visit(disks, from, to, &mut moves);
        moves += counting(disks - 1, other, to, from);
    }
    moves
}

/// A record or a command.
#[derive(Clone, Copy)]
struct Entry<T>(T, u8, Peg, Peg, Peg);

fn record_stack(disks: u8, moves: &mut u64) {
    let mut stack = vec![Entry(false, disks, Left, Right, Mid)];
    while let Some(record @ Entry(finished, disks, from, to, other)) = stack.pop() {
        if disks == 1 {
            visit(1, from, to, moves);
            if let Some(Entry(finished, ..)) = stack.last_mut() {
                *finished = true;
            }
        } else if !finished {
            stack.push(record);
            stack.push(Entry(false, disks - 1, from, other, to));
        } else {
            visit(disks, from, to, moves);
            stack.push(Entry(false, disks - 1, other, to, from));
        }
    }
}

fn snapshot_stack(disks: u8, moves: &mut u64) {
    let mut stack = vec![Entry(disks, disks, Left, Right, Mid)];
    while let Some(Entry(disks, disk, from, to, other)) = stack.pop() {
        if disks == 1 {
            visit(disk, from, to, moves);
        } else {
            stack.push(Entry(disks - 1, disks - 1, other, to, from));
            stack.push(Entry(1, disk, from, to, other));
            stack.push(Entry(disks - 1, disks - 1, from, other, to));
        }
    }
}
