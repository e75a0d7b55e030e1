// The page's state, the controls that change it, and the link that holds it.
import { find, mayAnimate } from "./dom.js";
import { drawMap, showStep } from "./map.js";
import { Side } from "./side.js";
import { lineUp, momentOfMove } from "./timeline.js";

/** @type {Solver[]} */
const solvers = JSON.parse(find("#recordings").textContent ?? "");
const roots = [find("#left"), find("#right")];
const template = /** @type {HTMLTemplateElement} */ (find("#side"));
roots.forEach((root) => root.append(template.content.cloneNode(true)));
const pickers = roots.map((root) => /** @type {HTMLSelectElement} */ (find("select", root)));
const disksPicker = /** @type {HTMLSelectElement} */ (find("#disks"));
const speedPicker = /** @type {HTMLSelectElement} */ (find("#speed"));
const scrubber = /** @type {HTMLInputElement} */ (find("#scrubber"));

/** @type {Side[]} */
let sides = [];
/** @type {import("./timeline.js").Moment[]} */
let moments = [];
let now = 0;
let player = 0;
let linker = 0;

/**
 * Opens the solvers and the number of disks that the pickers show.
 * @param {(moments: import("./timeline.js").Moment[]) => number} [start]
 */
function open(start = () => 0) {
  pause();
  sides = roots.map((root, at) => new Side(root, solvers[pickers[at].selectedIndex], Number(disksPicker.value)));
  moments = lineUp(sides.map(({ run }) => run));
  scrubber.max = String(moments.length - 1);
  showStep(solvers, sides[0].solver, sides[1].solver);
  go(start(moments));
}

/** @param {number} moment */
function go(moment) {
  now = Math.max(0, Math.min(moment, moments.length - 1));
  const { taken, moves } = moments[now];
  const travel = Math.min(600, Number(speedPicker.value) * 0.9);
  sides.forEach((side, at) => side.show(taken[at], taken[at] === moments[now - 1]?.taken[at], travel));
  scrubber.value = String(now);
  find("#position").textContent = `Move ${moves} of ${moments[moments.length - 1].moves}`;
  point(null);
  // Browsers limit how often the address may change, and a held key would pass that limit.
  clearTimeout(linker);
  linker = setTimeout(writeLink, 80);
}

function writeLink() {
  const [left, right] = sides.map(({ solver }) => solver.name);
  const link = new URLSearchParams({ left, right, disks: disksPicker.value, step: String(now) });
  history.replaceState(null, "", `#${link}`);
}

/** Whatever is missing or unknown in the link falls back to the opening scene. */
function followLink() {
  const link = new URLSearchParams(location.hash.slice(1));
  choose(pickers[0], link.get("left"), "from-to-other");
  choose(pickers[1], link.get("right"), "record-stack");
  choose(disksPicker, link.get("disks"), "3");
  open(() => Math.trunc(Number(link.get("step"))) || 0);
}

/**
 * @param {HTMLSelectElement} picker
 * @param {...(string | null)} values The first of these that the picker has.
 */
function choose(picker, ...values) {
  const options = Array.from(picker.options, ({ value }) => value);
  picker.value = values.find((value) => value !== null && options.includes(value)) ?? options[0];
}

function pause() {
  clearTimeout(player);
  player = 0;
  find("#play").textContent = "Play";
}

function play() {
  go(now === moments.length - 1 ? 0 : now + 1);
  find("#play").textContent = "Pause";
  if (now === moments.length - 1) pause();
  else player = setTimeout(play, Number(speedPicker.value));
}

/** @param {number} moment */
function stepTo(moment) {
  pause();
  go(moment);
}

/** @param {Side} side */
function showFirstFault({ solver, run }) {
  const faulty = run.faults.length > 0 ? run : solver.runs.find(({ faults }) => faults.length > 0);
  if (!faulty) return;
  disksPicker.value = String(solver.runs.indexOf(faulty) + 1);
  open((moments) => momentOfMove(moments, faulty.faults[0].move));
}

/**
 * Marks a call wherever it appears: in the trees, and as a record, command or bit on the stacks.
 * @param {EventTarget | null} target
 */
function point(target) {
  const pointed = target instanceof Element ? target.closest("[data-node]") : null;
  // Once a solver has gone wrong, its calls no longer match the other side's.
  const alike = sides.every(({ run }) => run.faults.length === 0);
  for (const each of document.querySelectorAll("[data-node]")) {
    const same = each.getAttribute("data-node") === pointed?.getAttribute("data-node");
    each.classList.toggle("pointed", same && (alike || each.closest(".side") === pointed?.closest(".side")));
  }
}

/** @type {Record<string, () => void>} */
const actions = {
  start: () => stepTo(0),
  "previous-move": () => stepTo(momentOfMove(moments, moments[Math.max(0, now - 1)].moves)),
  back: () => stepTo(now - 1),
  play: () => (player ? pause() : play()),
  forward: () => stepTo(now + 1),
  "next-move": () => stepTo(momentOfMove(moments, moments[now].moves + 1)),
  end: () => stepTo(Infinity),
};

/** @param {KeyboardEvent} event */
function onKey(event) {
  /** @type {Record<string, string>} */
  const keys = {
    ArrowLeft: event.shiftKey ? "previous-move" : "back",
    ArrowRight: event.shiftKey ? "next-move" : "forward",
    Home: "start",
    End: "end",
    " ": "play",
  };
  const { target, key } = event;
  const pressesButton = key === " " && target instanceof HTMLButtonElement;
  const picks = target instanceof HTMLSelectElement && !key.startsWith("Arrow");
  if (!(key in keys) || pressesButton || picks || event.ctrlKey || event.altKey || event.metaKey) return;
  event.preventDefault();
  actions[keys[key]]();
}

for (const [id, action] of Object.entries(actions)) find(`#${id}`).onclick = action;
pickers.forEach((picker, at) => {
  picker.append(...solvers.map(({ name }) => new Option(name, name)));
  picker.ariaLabel = `Solver on the ${roots[at].id}`;
  picker.onchange = () => {
    const { moves } = moments[now];
    open((moments) => momentOfMove(moments, moves));
  };
  find(".to-fault", roots[at]).onclick = () => showFirstFault(sides[at]);
});
disksPicker.onchange = () => open();
scrubber.oninput = () => stepTo(Number(scrubber.value));
drawMap(solvers, (parent, child) => {
  choose(pickers[0], parent);
  choose(pickers[1], child);
  open();
  find("#forward").focus({ preventScroll: true });
  scrollTo({ top: 0, behavior: mayAnimate() ? "smooth" : "instant" });
});
addEventListener("keydown", onKey);
addEventListener("pointerover", ({ target }) => point(target));
addEventListener("focusin", ({ target }) => point(target));
addEventListener("hashchange", followLink);
find("#to-map").onclick = () => find("#map-title").scrollIntoView({ behavior: mayAnimate() ? "smooth" : "instant" });
followLink();
