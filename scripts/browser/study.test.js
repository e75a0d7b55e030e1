// Drives the study page. Started by ../browser-test.sh.
import assert from "node:assert/strict";
import { BOTH_BROWSERS, onPage } from "./support.js";

const file = process.env.STUDY_PAGE;

onPage("opens on the recursion beside the record stack", { file, browsers: BOTH_BROWSERS }, async (page) => {
  const solvers = await page.$$eval(".side select", (pickers) => pickers.map(({ value }) => value));
  assert.deepEqual(solvers, ["from-to-other", "record-stack"]);
});
