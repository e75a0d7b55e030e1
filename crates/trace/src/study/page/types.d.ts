// The data that `recording.rs` writes into the page.

interface Solver {
  name: string;
  parent: string | null;
  transformation: string;
  idea: string | null;
  argument: string | null;
  source: string;
  faultLine: number | null;
  /** One for each number of disks, from 1. */
  runs: Run[];
}

interface Run {
  steps: Step[];
  slots: Slot[];
  moves: Move[];
  /** The first move that differs from the right one, then the first that is illegal. */
  faults: { move: number; says: string }[];
}

/** A node of the call tree is named by the number of the move that its call makes. */
type TreeNode = number;

interface Step {
  event: string;
  line: number;
  says: string;
  focus: TreeNode | null;
  /** Indexes into the run's slots, bottom first. */
  stack: number[];
}

interface Slot {
  label: string;
  state: string | null;
  set: boolean;
  disk: number;
  node: TreeNode | null;
}

type Move = [disk: number, from: number, to: number];
