// One solver's half of the page.
import { element, find, prose } from "./dom.js";
import { Source } from "./source.js";
import { Towers } from "./towers.js";
import { Tree } from "./tree.js";

export class Side {
  /**
   * @param {HTMLElement} root
   * @param {Solver} solver
   * @param {number} disks
   */
  constructor(root, solver, disks) {
    this.root = root;
    this.solver = solver;
    this.run = solver.runs[disks - 1];
    this.towers = new Towers(find(".towers", root), disks, this.run.moves);
    this.tree = new Tree(find(".tree", root), this.run.moves);
    this.source = new Source(find(".source", root), solver.source);
    find(".transformation", root).textContent = solver.transformation;
    find(".to-fault", root).hidden = !solver.runs.some((run) => run.faults.length > 0);
    find(".stack-title", root).textContent = stackTitle(this.run);
    // Room for the deepest stack from the start, so that the page does not shift as it grows.
    const deepest = Math.max(0, ...this.run.steps.map(({ stack }) => stack.length));
    find(".stack", root).style.setProperty("--deepest", String(deepest));
  }

  /**
   * @param {number} taken How many steps this side has taken.
   * @param {boolean} waiting Whether the last of them was taken before this moment.
   * @param {number} milliseconds How long a move may take to travel.
   */
  show(taken, waiting, milliseconds) {
    const { steps, slots, faults } = this.run;
    const step = taken > 0 ? steps[taken - 1] : undefined;
    const made = steps.slice(0, taken).filter(({ event }) => event === "move").length;
    const fault = step?.event === "move" ? faults.findLast(({ move }) => move === made) : undefined;
    const faultLine = fault ? this.solver.faultLine : null;
    this.towers.show(made, milliseconds);
    this.tree.show(made, step?.focus ?? null);
    this.source.show(step?.line, faultLine);

    const blame = faultLine ? ` The cause is on line ${faultLine}.` : "";
    const says = fault ? fault.says + blame : (step?.says ?? "Nothing has happened yet. Step forward, or press play.");
    const idle = taken === steps.length ? "done" : "waits";
    find(".event", this.root).textContent = waiting ? idle : (step?.event ?? "start");
    find(".says", this.root).replaceChildren(...prose(says));
    find(".commentary", this.root).dataset.kind = fault ? "fault" : waiting ? "waiting" : step?.event;
    find(".stack", this.root).replaceChildren(...(step?.stack ?? []).map((index) => slotItem(slots[index])));
  }
}

/**
 * @param {Run} run
 * @returns {string}
 */
function stackTitle({ steps }) {
  const events = new Set(steps.map(({ event }) => event));
  if (events.has("call")) return "Open calls";
  if (events.has("count")) return "The counter's bits";
  return events.has("push") ? "Its own stack" : "No stack to show";
}

/**
 * @param {Slot} slot
 * @returns {HTMLElement}
 */
function slotItem({ label, state, set, disk, node }) {
  const item = element("li", `slot disk-${disk}`, element("span", "label", ...prose(label)));
  if (state !== null) item.append(element("span", set ? "state set" : "state", state));
  if (node !== null) item.dataset.node = String(node);
  item.tabIndex = 0;
  return item;
}
