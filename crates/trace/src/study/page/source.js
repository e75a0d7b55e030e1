// A solver's source, with the current line marked.
import { element } from "./dom.js";

const TOKEN_CLASSES = ["comment", "string", "keyword"];
const TOKENS =
  /(\/\/.*)|("[^"]*")|\b(async|await|const|else|enum|fn|for|if|impl|in|let|loop|match|mod|move|mut|pub|return|struct|type|use|while)\b/;

export class Source {
  /**
   * @param {HTMLElement} listing
   * @param {string} text
   */
  constructor(listing, text) {
    this.listing = listing;
    const lines = (text || "// This solver does not provide its source.").trimEnd().split("\n");
    this.lines = lines.map((line) => element("span", "line", ...highlight(line)));
    this.functionStarts = lines.flatMap((line, at) => (/^\s*(\S+ )?fn /.test(line) ? [at + 1] : []));
    listing.replaceChildren(element("code", "", ...this.lines));
    listing.scrollTop = 0;
    this.reveal(this.functionStarts[0] ?? 1, true);
  }

  /**
   * @param {number | undefined} current
   * @param {number | null} faulty
   */
  show(current, faulty) {
    this.lines.forEach((line, at) => {
      line.classList.toggle("current", at + 1 === current);
      line.classList.toggle("faulty", at + 1 === faulty);
    });
    this.reveal(faulty ?? current ?? this.functionStarts[0] ?? 1, false);
  }

  /**
   * Scrolls as seldom as it can, and then to the top of the function if the line fits below that.
   * @param {number} number
   * @param {boolean} always
   */
  reveal(number, always) {
    const line = this.lines[number - 1];
    if (!line) return;
    const { scrollTop, clientHeight } = this.listing;
    const bottom = line.offsetTop + 2 * line.offsetHeight;
    if (!always && line.offsetTop >= scrollTop && bottom <= scrollTop + clientHeight) return;
    const start = this.functionStarts.findLast((start) => start <= number) ?? number;
    const top = this.lines[start - 1].offsetTop;
    this.listing.scrollTop = bottom - top <= clientHeight ? top : line.offsetTop - clientHeight / 2;
  }
}

/**
 * @param {string} line
 * @returns {(Node | string)[]}
 */
function highlight(line) {
  // Splitting gives plain text, then one place for each kind of token, and so on.
  return line.split(TOKENS).flatMap((part, index) => {
    const kind = TOKEN_CLASSES[(index % (TOKEN_CLASSES.length + 1)) - 1];
    if (!part) return [];
    return kind ? element("span", kind, part) : part;
  });
}
