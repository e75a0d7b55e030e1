// The call tree. Each call sits above the move that it makes, so time runs from left to right.
import { shape } from "./dom.js";

const TREE_WIDTH = 420;
const TREE_HEIGHT = 124;
const TREE_MARGIN = 14;

export class Tree {
  /**
   * @param {Element} picture
   * @param {Move[]} moves
   */
  constructor(picture, moves) {
    /** @type {Map<TreeNode, TreeNode>} */
    this.parents = new Map();
    /** @type {Map<TreeNode, number>} */
    const depths = new Map();
    /** @type {(first: number, last: number, parent: TreeNode, depth: number) => void} */
    const grow = (first, last, parent, depth) => {
      if (first > last) return;
      // The call that covers a stretch of moves is the one that moves its largest disk.
      const disks = moves.slice(first - 1, last).map(([disk]) => disk);
      const node = first + disks.indexOf(Math.max(...disks));
      this.parents.set(node, parent);
      depths.set(node, depth);
      grow(first, node - 1, node, depth + 1);
      grow(node + 1, last, node, depth + 1);
    };
    grow(1, moves.length, 0, 0);

    const column = (TREE_WIDTH - 2 * TREE_MARGIN) / Math.max(moves.length, 1);
    const row = (TREE_HEIGHT - 2 * TREE_MARGIN) / Math.max(1, ...depths.values());
    const radius = Math.min(10, column * 0.8, row * 0.42);
    /** @type {(node: TreeNode) => number[]} */
    const centre = (node) => [TREE_MARGIN + (node - 0.5) * column, TREE_MARGIN + (depths.get(node) ?? 0) * row];

    this.nodes = moves.map(([disk], index) => {
      const node = index + 1;
      const [[x, y], [x2, y2]] = [centre(node), centre(this.parents.get(node) || node)];
      const number = radius >= 7 ? [shape("text", { x, y: y + 4 }, String(disk))] : [];
      const title = shape("title", {}, `The call that makes move ${node}, with disk ${disk}`);
      const attributes = { class: `node disk-${disk}`, "data-node": node };
      return {
        edge: shape("line", { class: "edge", x1: x, y1: y, x2, y2 }),
        call: shape("g", attributes, title, shape("circle", { cx: x, cy: y, r: radius }), ...number),
      };
    });
    picture.replaceChildren(...this.nodes.map(({ edge }) => edge), ...this.nodes.map(({ call }) => call));
  }

  /**
   * @param {number} made
   * @param {TreeNode | null} focus
   */
  show(made, focus) {
    const path = new Set();
    for (let node = focus ?? 0; node; node = this.parents.get(node) ?? 0) path.add(node);
    this.nodes.forEach(({ edge, call }, index) => {
      call.classList.toggle("moved", index < made);
      call.classList.toggle("current", index + 1 === focus);
      edge.classList.toggle("on-path", path.has(index + 1));
    });
  }
}
