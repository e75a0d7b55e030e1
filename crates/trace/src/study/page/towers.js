// The three pegs and their disks.
import { mayAnimate, shape } from "./dom.js";

const PEG_NAMES = ["left", "mid", "right"];
const PEG_SPACING = 140;
const FLOOR = 118;
const DISK_HEIGHT = 15;
const CARRY_HEIGHT = 2;

export class Towers {
  /**
   * @param {Element} picture
   * @param {number} disks
   * @param {Move[]} moves
   */
  constructor(picture, disks, moves) {
    this.picture = picture;
    this.moves = moves;
    this.made = 0;
    this.disks = Array.from({ length: disks }, (_, index) => {
      const width = 34 + (92 * (index + 1)) / Math.max(disks, 3);
      const body = shape("rect", { x: -width / 2, width, height: DISK_HEIGHT - 1, rx: 6 });
      const number = shape("text", { y: 11 }, String(index + 1));
      return shape("g", { class: `disk disk-${index + 1}` }, body, number);
    });
    const pegs = PEG_NAMES.flatMap((name, peg) => [
      shape("rect", { class: "peg", x: pegCentre(peg) - 2, y: 20, width: 4, height: FLOOR - 20, rx: 2 }),
      shape("text", { class: "peg-name", x: pegCentre(peg), y: FLOOR + 18 }, name),
    ]);
    const floor = shape("rect", { class: "peg", y: FLOOR, width: 3 * PEG_SPACING, height: 4, rx: 2 });
    picture.replaceChildren(floor, ...pegs, ...this.disks);
  }

  /**
   * The disks on each peg after `made` moves. Even an illegal move is carried out, to show it.
   * @param {number} made
   * @returns {number[][]}
   */
  position(made) {
    let pegs = [this.disks.map((_, index) => this.disks.length - index), [], []];
    for (const [disk, , to] of this.moves.slice(0, made)) {
      pegs = pegs.map((peg) => peg.filter((other) => other !== disk));
      pegs[to].push(disk);
    }
    return pegs;
  }

  /**
   * @param {number} made
   * @param {number} milliseconds How long a single move may take to travel.
   */
  show(made, milliseconds) {
    const [before, after] = [this.position(this.made), this.position(made)];
    const travels = Math.abs(made - this.made) === 1 && mayAnimate();
    this.disks.forEach((disk, index) => {
      const [[fromX, fromY], [toX, toY]] = [before, after].map((pegs) => place(pegs, index + 1));
      disk.style.transform = translate(toX, toY);
      if (made !== this.made) disk.getAnimations().forEach((animation) => animation.cancel());
      if (travels && fromX !== toX) {
        const route = [[fromX, fromY], [fromX, CARRY_HEIGHT], [toX, CARRY_HEIGHT], [toX, toY]];
        const keyframes = route.map(([x, y]) => ({ transform: translate(x, y) }));
        disk.animate(keyframes, { duration: milliseconds, easing: "ease-in-out" });
      }
    });
    const described = after.map((peg, at) => `${PEG_NAMES[at]}: ${peg.join(" ") || "empty"}`);
    this.picture.setAttribute("aria-label", described.join("; "));
    this.made = made;
  }
}

/**
 * @param {number} peg
 * @returns {number}
 */
function pegCentre(peg) {
  return (peg + 0.5) * PEG_SPACING;
}

/**
 * @param {number[][]} pegs
 * @param {number} disk
 * @returns {number[]}
 */
function place(pegs, disk) {
  const peg = pegs.findIndex((disks) => disks.includes(disk));
  return [pegCentre(peg), FLOOR - DISK_HEIGHT * (pegs[peg].indexOf(disk) + 1)];
}

/**
 * @param {number} x
 * @param {number} y
 * @returns {string}
 */
function translate(x, y) {
  return `translate(${x}px, ${y}px)`;
}
