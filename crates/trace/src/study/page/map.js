// The map of transformations: a tree of solvers, in which each branch is one step.
import { element, find, prose } from "./dom.js";

/**
 * @param {Solver[]} solvers
 * @param {(parent: string, child: string) => void} open
 */
export function drawMap(solvers, open) {
  /** @type {(solver: Solver) => HTMLElement} */
  const branch = ({ name, parent, transformation }) => {
    const button = element("button", "stop", element("b", "", name), element("span", "", transformation));
    const children = solvers.filter((solver) => solver.parent === name);
    button.dataset.solver = name;
    // The root is no step, so it opens the first step from it.
    button.onclick = () => (parent ? open(parent, name) : open(name, children[0]?.name ?? name));
    const below = children.length > 0 ? [element("ul", "", ...children.map(branch))] : [];
    return element("li", "", button, ...below);
  };
  const roots = solvers.filter(({ parent }) => !solvers.some(({ name }) => name === parent));
  find("#map").replaceChildren(...roots.map(branch));
}

/**
 * Marks the two solvers on the map, and explains how one leads to the other if it does.
 * @param {Solver[]} solvers
 * @param {Solver} left
 * @param {Solver} right
 */
export function showStep(solvers, left, right) {
  for (const stop of document.querySelectorAll(".stop")) {
    const name = stop.getAttribute("data-solver");
    stop.setAttribute("aria-pressed", String(name === left.name || name === right.name));
  }
  const [ancestor, descendant] = descends(solvers, left, right) ? [right, left] : [left, right];
  const related = descends(solvers, descendant, ancestor);
  const title = related ? `${ancestor.name} → ${descendant.name}.` : `${descendant.name}.`;
  const idea = descendant.idea ?? descendant.transformation;
  find("#idea").replaceChildren(element("b", "", title), " ", ...prose(idea));
  const argument = descendant.argument ? [element("b", "", "Why it is right."), " ", ...prose(descendant.argument)] : [];
  find("#argument").replaceChildren(...argument);
}

/**
 * @param {Solver[]} solvers
 * @param {Solver} solver
 * @param {Solver} ancestor
 * @returns {boolean}
 */
function descends(solvers, solver, ancestor) {
  const parent = solvers.find(({ name }) => name === solver.parent);
  const others = solvers.filter((other) => other !== solver);
  return parent !== undefined && (parent === ancestor || descends(others, parent, ancestor));
}
