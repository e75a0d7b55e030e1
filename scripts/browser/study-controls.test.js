// The study page's keys, links and history.
import assert from "node:assert/strict";
import { STUDY, follow, press, scene, textOf, valueOf } from "./study-page.js";
import { BOTH_BROWSERS, onPage } from "./support.js";

const EVERYWHERE = { ...STUDY, browsers: BOTH_BROWSERS };

const pair = async (page) => (await scene(page)).map(({ solver }) => solver);

/** Goes back or forward in the history, and waits until the page has heard. */
function travel(page, distance) {
  return page.evaluate(
    (distance) =>
      new Promise((resolve) => {
        addEventListener("popstate", () => resolve(), { once: true });
        history.go(distance);
      }),
    distance,
  );
}

/** Presses Space twice, and returns what the Play button said after each. Five disks take minutes to play. */
async function playAndPause(page) {
  await press(page, " ");
  const playing = await textOf(page, "#play span");
  await press(page, " ");
  return [playing, await textOf(page, "#play span")];
}

onPage("opens on the recursion beside the record stack", EVERYWHERE, async (page) => {
  assert.deepEqual(await pair(page), ["from-to-other", "record-stack"]);
  assert.equal((await scene(page))[0].pegs, "left: 3 2 1; mid: empty; right: empty");
});

onPage("stepping back retraces stepping forward", STUDY, async (page) => {
  const scenes = [];
  for (let step = 0; step < 20; step++) {
    scenes.push(await scene(page));
    await press(page, step % 2 ? "ArrowRight" : "PageDown");
  }
  assert.equal(new Set(scenes.map((each) => JSON.stringify(each))).size, 20);
  for (const earlier of scenes.reverse()) {
    await page.click("#back");
    assert.deepEqual(await scene(page), earlier);
  }
});

onPage("keys do the same whichever control has the focus", { ...EVERYWHERE, link: "#disks=5" }, async (page) => {
  for (const control of ["#disks", "#speed", "#left select", "#scrubber", "#end", "#predict", "#right .source"]) {
    await page.focus(control);
    await press(page, "End");
    assert.equal(await textOf(page, "#position"), "Move 31 of 31", control);
    await press(page, "Home", "Shift+ArrowRight", "Shift+ArrowRight", "Shift+ArrowLeft");
    assert.equal(await textOf(page, "#position"), "Move 1 of 31", control);
    assert.deepEqual(await playAndPause(page), ["Pause", "Play"], control);
    assert.notEqual(await textOf(page, "#position"), "Move 31 of 31", control);
    assert.deepEqual([await valueOf(page, "#disks"), await valueOf(page, "#speed")], ["5", "1500"], control);
    assert.deepEqual(await pair(page), ["from-to-other", "record-stack"], control);
  }
});

onPage("Enter presses a button, and Down changes a list", EVERYWHERE, async (page) => {
  await page.focus("#end");
  await press(page, "Enter");
  assert.equal(await textOf(page, "#position"), "Move 7 of 7");
  await page.focus("#disks");
  await press(page, "ArrowDown");
  await page.waitForFunction(() => document.querySelector("#position").textContent === "Move 0 of 15");
});

onPage("speed has keys, and play runs to the outcome", { ...STUDY, link: "#disks=1" }, async (page) => {
  await press(page, "-", "-");
  assert.equal(await valueOf(page, "#speed"), "4000");
  await press(page, "+", "=", "+", "+");
  assert.equal(await valueOf(page, "#speed"), "150");
  await press(page, " ");
  await page.waitForFunction(() => document.querySelector("#play span").textContent === "Play");
  assert.deepEqual((await scene(page)).map(({ event }) => event), ["solved", "solved"]);
});

onPage("each control shows its key", STUDY, async (page) => {
  const keys = await page.$$eval("header button, nav button, nav label", (controls) =>
    controls.map((control) => control.querySelector("kbd")?.checkVisibility()),
  );
  assert.deepEqual(keys, Array(12).fill(true));
});

onPage("after a choice on the map, Space plays and Back returns", { ...EVERYWHERE, link: "#disks=5" }, async (page) => {
  await press(page, "ArrowRight", "ArrowRight");
  const before = await scene(page);
  await page.click('[data-command="open-map"]');
  await page.click('.stop[data-solver="frame-stack"]');
  assert.deepEqual(await pair(page), ["continuations", "frame-stack"]);
  assert.deepEqual(await playAndPause(page), ["Pause", "Play"]);
  assert.equal(await page.$("dialog[open]"), null);
  await travel(page, -1);
  assert.deepEqual(await scene(page), before);
  await travel(page, 1);
  assert.deepEqual(await pair(page), ["continuations", "frame-stack"]);
});

onPage("a solver or a number of disks is a history entry, and a step is not", EVERYWHERE, async (page) => {
  await page.select("#left select", "counting");
  await press(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await page.select("#disks", "4");
  await press(page, "ArrowRight");
  await travel(page, -1);
  assert.deepEqual([await valueOf(page, "#disks"), await valueOf(page, "#scrubber")], ["3", "3"]);
  await travel(page, -1);
  assert.deepEqual(await pair(page), ["from-to-other", "record-stack"]);
});

onPage("a link restores its moment", STUDY, async (page) => {
  await page.select("#left select", "snapshot-stack");
  await page.select("#disks", "5");
  await press(page, "Shift+ArrowRight", "ArrowRight");
  const step = await valueOf(page, "#scrubber");
  await page.waitForFunction((step) => location.hash.endsWith(`disks=5&step=${step}`), {}, step);
  const shown = await scene(page);
  await page.reload();
  assert.deepEqual(await scene(page), shown);
});

onPage("links that people have saved keep their moments", STUDY, async (page) => {
  for (const [link, event, position] of [
    ["step=10", "flag", "Move 1 of 7"],
    ["right=memoized&disks=3&step=18", "move", "Move 7 of 7"],
    ["left=closed-form&right=parallel&disks=3&step=8", "move", "Move 4 of 7"],
    ["left=six-functions&right=six-functions-typo&disks=5&step=88", "illegal", "Move 26 of 35"],
  ]) {
    await follow(page, link);
    assert.deepEqual([(await scene(page))[1].event, await textOf(page, "#position")], [event, position], link);
  }
});

onPage("a broken link falls back, and says so", { ...STUDY, link: "#left=<b>&right=constructor&disks=2.5&step=-x&predict=7" }, async (page) => {
  assert.equal(await textOf(page, "#position"), "Move 0 of 7");
  assert.equal(await page.$(".predicting"), null);
  assert.match(await textOf(page, "#notice"), /left=<b> \(no such solver\); right=.*; disks=2.5 \(not 1 to 6\); step=-x.*; predict=7/);
  await press(page, "ArrowRight");
  assert.equal(await textOf(page, "#notice"), "");
});
