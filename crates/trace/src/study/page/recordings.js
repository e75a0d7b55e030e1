// What was recorded from the Rust solvers. The page only replays it.
import { find } from "./dom.js";

/** @type {Recordings} */
export const { solvers, texts, slots } = JSON.parse(find("#recordings").textContent ?? "");

export const PEG_NAMES = ["left", "mid", "right"];

/**
 * @param {string | null} name
 * @returns {Solver | undefined}
 */
export function solverNamed(name) {
  return solvers.find((solver) => solver.name === name);
}
