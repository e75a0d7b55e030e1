// Opens a page in Chromium or Firefox for a test. Every test also demands a clean console, and no
// request but the one for the page itself. Only Chromium reports requests for files.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import puppeteer from "puppeteer-core";

/** @typedef {import("puppeteer-core").Page} Page */
/** @typedef {"chromium" | "firefox"} BrowserName */

/**
 * @typedef {object} Visit
 * @property {string} file The HTML file to open.
 * @property {string} [link] What follows the file's name in the address, such as `#step=3`.
 * @property {{width: number, height: number}} [screen] `DESKTOP`, unless given.
 * @property {BrowserName[]} [browsers] Chromium alone, unless given.
 * @property {boolean} [dark] Chromium only, since WebDriver cannot set it for one page.
 * @property {boolean} [reducedMotion] Chromium only.
 */

export const DESKTOP = { width: 1440, height: 960 };
export const PROJECTOR = { width: 1280, height: 720 };
export const PHONE = { width: 360, height: 740 };
/** @type {BrowserName[]} */
export const BOTH_BROWSERS = ["chromium", "firefox"];

/** Tests wait for conditions and never for a time, so this only ends a hang, even on a busy machine. */
const PATIENCE_MS = 300_000;

/** @type {Record<BrowserName, () => import("puppeteer-core").LaunchOptions>} */
const LAUNCH_OPTIONS = {
  chromium: () => ({
    executablePath: process.env.CHROMIUM || findProgram("chromium", "chromium-browser", "google-chrome"),
    // Chromium's sandbox refuses to start as root.
    args: ["--disable-gpu", "--disable-quic", "--disable-component-update"].concat(
      process.getuid?.() === 0 ? ["--no-sandbox"] : [],
    ),
  }),
  firefox: () => ({
    browser: "firefox",
    protocol: "webDriverBiDi",
    executablePath: process.env.FIREFOX || findProgram("firefox-esr", "firefox"),
  }),
};

/** @type {Map<BrowserName, Promise<import("puppeteer-core").Browser>>} */
const running = new Map();
after(() => Promise.allSettled(Array.from(running.values(), async (browser) => (await browser).close())));

/**
 * Declares a test, once for each browser, that runs `body` on a freshly opened page.
 * @param {string} name
 * @param {Visit} visit
 * @param {(page: Page) => Promise<void>} body
 */
export function onPage(name, visit, body) {
  for (const browser of visit.browsers ?? ["chromium"]) {
    test(`${name} (${browser})`, () => withPage(browser, visit, body));
  }
}

/**
 * Fails on anything that axe-core finds in the page as it now stands: names, contrast, focus and more.
 * @param {Page} page
 */
export async function assertAccessible(page) {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(`${axe.source}; undefined`);
  const found = await page.evaluate("axe.run({ resultTypes: ['violations'] }).then((all) => all.violations)");
  const violations = /** @type {import("axe-core").Result[]} */ (found);
  const described = violations.flatMap(({ id, nodes }) =>
    nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
  );
  assert.deepEqual(described, []);
}

/**
 * @param {BrowserName} browser
 * @param {Visit} visit
 * @param {(page: Page) => Promise<void>} body
 */
async function withPage(browser, { file, link = "", screen = DESKTOP, dark, reducedMotion }, body) {
  const page = await (await start(browser)).newPage();
  const address = pathToFileURL(file).href;
  /** @type {string[]} */
  const trouble = [];
  page.setDefaultTimeout(PATIENCE_MS);
  page.on("console", (message) => trouble.push(message.text()));
  page.on("pageerror", (error) => trouble.push(String(error)));
  page.on("request", (request) => {
    const url = request.url();
    if (![address, "data:", "about:"].some((allowed) => url.startsWith(allowed))) trouble.push(`asked for ${url}`);
  });
  try {
    await page.setViewport(screen);
    if (browser === "chromium") {
      await page.emulateMediaFeatures([
        { name: "prefers-color-scheme", value: dark ? "dark" : "light" },
        { name: "prefers-reduced-motion", value: reducedMotion ? "reduce" : "no-preference" },
      ]);
    } else {
      assert.ok(!dark && !reducedMotion, "only Chromium can emulate a preference");
    }
    await page.goto(address + link);
    await body(page);
  } finally {
    await page.close();
  }
  assert.deepEqual(trouble, []);
}

/**
 * Each browser starts when first needed, and serves all the tests of one file.
 * @param {BrowserName} name
 */
function start(name) {
  const browser =
    running.get(name) ??
    puppeteer.launch({ ...LAUNCH_OPTIONS[name](), timeout: PATIENCE_MS, protocolTimeout: PATIENCE_MS });
  running.set(name, browser);
  return browser;
}

/**
 * @param {...string} names
 * @returns {string} The path of the first of them that is on the PATH.
 */
function findProgram(...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find(existsSync);
  if (!found) throw new Error(`${names[0]} is not on the PATH`);
  return found;
}
