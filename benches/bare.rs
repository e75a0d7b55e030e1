//! The classic algorithms with no sink, no hooks and no way to stop. Like the real ones, they pass
//! each move through `black_box`, and count nothing unless that is their idea.

use std::hint::black_box;

use hanoi_core::Peg;
use hanoi_core::Peg::{Left, Mid, Right};

type Bare = fn(u8);

pub(crate) const SOLVERS: [(&str, Bare); 5] = [
    ("six-functions", left_to_right),
    ("from-to-other", |disks| tower(disks, Left, Right, Mid)),
    ("counting", |disks| _ = black_box(counting(disks, Left, Right, Mid))),
    ("record-stack", record_stack),
    ("snapshot-stack", snapshot_stack),
];

#[inline(always)]
fn visit(disk: u8, from: Peg, to: Peg) {
    // One word, as the real sink gets it. Field by field was measured to be slower, which would
    // flatter the hooks.
    black_box(u32::from(disk) << 16 | (to as u32) << 8 | from as u32);
}

macro_rules! functions {
    ($($name:ident: $from:ident $to:ident, $first:ident, $second:ident;)*) => {$(
        fn $name(disks: u8) {
            if disks == 1 {
                visit(1, $from, $to);
            } else {
                $first(disks - 1);
                visit(disks, $from, $to);
                $second(disks - 1);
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

fn tower(disks: u8, from: Peg, to: Peg, other: Peg) {
    if disks == 1 {
        visit(1, from, to);
    } else {
        tower(disks - 1, from, other, to);
        visit(disks, from, to);
        tower(disks - 1, other, to, from);
    }
}

fn counting(disks: u8, from: Peg, to: Peg, other: Peg) -> u64 {
    let mut moves = 0;
    if disks > 0 {
        moves += counting(disks - 1, from, other, to);
        visit(disks, from, to);
        moves += 1;
        moves += counting(disks - 1, other, to, from);
    }
    moves
}

/// A record or a command.
#[derive(Clone, Copy)]
struct Entry<T>(T, u8, Peg, Peg, Peg);

fn record_stack(disks: u8) {
    let mut stack = vec![Entry(false, disks, Left, Right, Mid)];
    while let Some(record @ Entry(finished, disks, from, to, other)) = stack.pop() {
        if disks == 1 {
            visit(1, from, to);
            if let Some(Entry(finished, ..)) = stack.last_mut() {
                *finished = true;
            }
        } else if !finished {
            stack.push(record);
            stack.push(Entry(false, disks - 1, from, other, to));
        } else {
            visit(disks, from, to);
            stack.push(Entry(false, disks - 1, other, to, from));
        }
    }
}

fn snapshot_stack(disks: u8) {
    let mut stack = vec![Entry(disks, disks, Left, Right, Mid)];
    while let Some(Entry(disks, disk, from, to, other)) = stack.pop() {
        if disks == 1 {
            visit(disk, from, to);
        } else {
            stack.push(Entry(disks - 1, disks - 1, other, to, from));
            stack.push(Entry(1, disk, from, to, other));
            stack.push(Entry(disks - 1, disks - 1, from, other, to));
        }
    }
}
