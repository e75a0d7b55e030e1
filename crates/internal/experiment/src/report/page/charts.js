// Shows a chart's figures at once under the pointer, and from the keyboard. Without this script
// they are still there, as the browser's own tooltips and in the tables.

/** The space between a zone and its readout, in pixels. */
const GAP = 8;
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -Infinity, End: Infinity };

class Readout {
  /** @param {HTMLElement} figure */
  constructor(figure) {
    this.figure = figure;
    this.chart = /** @type {HTMLElement} */ (figure.querySelector(".chart"));
    this.box = /** @type {HTMLElement} */ (figure.querySelector(".readout"));
    /** @type {Element | null} */
    this.chosen = null;
    /** @type {Map<Element, string>} */
    this.figures = new Map();
    for (const zone of figure.querySelectorAll(".zone")) {
      this.figures.set(zone, zone.textContent ?? "");
      // Otherwise the browser's tooltip would show as well.
      zone.replaceChildren();
    }
  }

  listen() {
    this.chart.addEventListener("pointerover", ({ target }) => this.show(target instanceof Element ? target : null));
    this.chart.addEventListener("mouseleave", () => this.show(null));
    this.chart.addEventListener("focus", () => this.chosen || this.step(0));
    this.chart.addEventListener("blur", () => this.show(null));
    this.chart.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.show(null);
      if (!(event.key in STEPS) || event.altKey || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.step(STEPS[event.key]);
      this.box.scrollIntoView({ block: "nearest" });
    });
  }

  /** @param {number} distance How many zones to move on by, in the shape of the chart that is shown. */
  step(distance) {
    const zones = Array.from(this.figures.keys()).filter((zone) => zone.getBoundingClientRect().height > 0);
    const current = zones.findIndex((zone) => zone === this.chosen);
    this.show(zones[Math.max(0, Math.min(current + distance, zones.length - 1))] ?? null);
  }

  /** @param {Element | null} zone */
  show(zone) {
    this.chosen?.classList.remove("chosen");
    this.chosen = zone && this.figures.has(zone) ? zone : null;
    this.box.textContent = (this.chosen && this.figures.get(this.chosen)) ?? "";
    if (!this.chosen) return;
    this.chosen.classList.add("chosen");
    this.placeBeside(this.chosen.getBoundingClientRect());
  }

  /** @param {DOMRect} zone A row has its readout below it, and a column on its roomier side. */
  placeBeside(zone) {
    const frame = this.figure.getBoundingClientRect();
    this.box.style.left = "0";
    const width = this.box.offsetWidth;
    const isRow = zone.width > 2 * zone.height;
    const isOnLeft = zone.left - frame.left < frame.right - zone.right;
    const beside = isOnLeft ? zone.right + GAP : zone.left - GAP - width;
    const left = (isRow ? zone.right - width : beside) - frame.left;
    this.box.style.left = `${Math.max(0, Math.min(left, frame.width - width))}px`;
    this.box.style.top = `${(isRow ? zone.bottom + GAP : zone.top) - frame.top}px`;
  }
}

/** Paper cannot be unfolded, so folded charts are opened while the page is printed. */
function unfoldForPrinting() {
  const folded = /** @type {NodeListOf<HTMLDetailsElement>} */ (document.querySelectorAll(".further:not([open])"));
  folded.forEach((details) => (details.open = true));
  addEventListener("afterprint", () => folded.forEach((details) => (details.open = false)), { once: true });
}

for (const figure of document.querySelectorAll("figure")) new Readout(figure).listen();
addEventListener("beforeprint", unfoldForPrinting);
