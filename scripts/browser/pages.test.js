// Drives the study page and the reference report in Chromium. Started by ../browser-test.sh.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

const { CHROMIUM, STUDY_PAGE, REPORT_PAGE, SCREENSHOT } = process.env;
const browser = await chromium.launch({ executablePath: CHROMIUM, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

const PHONE = { viewport: { width: 360, height: 740 } };

/** Every test also demands a clean console, and no request but the one for the page itself. */
function onPage(name, { file = STUDY_PAGE, link = "", ...options }, body) {
  test(name, async () => {
    const page = await browser.newPage({ viewport: { width: 1440, height: 960 }, ...options });
    const address = pathToFileURL(file).href;
    const trouble = [];
    page.on("console", (message) => trouble.push(message.text()));
    page.on("pageerror", (error) => trouble.push(error.message));
    page.on("request", (request) => request.url().startsWith(address) || trouble.push(request.url()));
    await page.goto(address + link);
    await body(page);
    await page.close();
    assert.deepEqual(trouble, []);
  });
}

const scene = (page) =>
  page.$$eval(".side", (sides) =>
    sides.map((side) => ({
      solver: side.querySelector("select").value,
      event: side.querySelector(".event").textContent,
      says: side.querySelector(".says").textContent,
      line: side.querySelector(".line.current")?.textContent.trim(),
      pegs: side.querySelector(".towers").ariaLabel,
      stack: Array.from(side.querySelectorAll(".slot"), (slot) => slot.textContent),
    })),
  );

onPage("opens on the recursion beside the record stack", {}, async (page) => {
  const [left, right] = await scene(page);
  assert.deepEqual([left.solver, right.solver], ["from-to-other", "record-stack"]);
  assert.equal(left.pegs, "left: 3 2 1; mid: empty; right: empty");
});

onPage("stepping back retraces stepping forward", {}, async (page) => {
  const scenes = [];
  for (let step = 0; step < 20; step++) {
    scenes.push(await scene(page));
    await page.keyboard.press("ArrowRight");
  }
  assert.equal(new Set(scenes.map((each) => JSON.stringify(each))).size, 20);
  for (const earlier of scenes.reverse()) {
    await page.click("#back");
    assert.deepEqual(await scene(page), earlier);
  }
});

onPage("every solver makes each move together with the baseline", { link: "#disks=4" }, async (page) => {
  const names = await page.$$eval("#right option", (options) => options.map(({ value }) => value));
  assert.ok(names.length > 13);
  for (const name of names) {
    await page.selectOption("#right select", name);
    await page.click("#start");
    for (let move = 1; move <= 15; move++) {
      await page.keyboard.press("Shift+ArrowRight");
      const [left, right] = await scene(page);
      assert.deepEqual([right.event, right.pegs], ["move", left.pegs], `${name}, move ${move}`);
      assert.match(right.line, /emit|accept/);
    }
    assert.equal((await scene(page))[1].pegs, "left: empty; mid: empty; right: 4 3 2 1");
    await page.keyboard.press("Shift+ArrowLeft");
    assert.equal(await page.textContent("#position"), "Move 14 of 15");
  }
});

onPage("a link restores its moment", {}, async (page) => {
  await page.selectOption("#left select", "snapshot-stack");
  await page.selectOption("#disks", "5");
  await page.locator("#scrubber").fill("41");
  await page.waitForURL(/step=41/);
  const [link, shown] = [page.url(), await scene(page)];
  await page.goto("about:blank");
  await page.goto(link);
  assert.deepEqual(await scene(page), shown);
});

onPage("a broken link falls back", { link: "#left=<b>&right=constructor&disks=99&step=-x" }, async (page) => {
  assert.equal(await page.textContent("#position"), "Move 0 of 7");
});

onPage("play runs to the end, and pause stops it", { link: "#disks=2" }, async (page) => {
  await page.keyboard.press("Space");
  await page.keyboard.press("Space");
  assert.equal(await page.textContent("#play"), "Play");
  await page.selectOption("#speed", "fast");
  await page.click("#play");
  await page.getByText("Move 3 of 3").waitFor();
});

onPage("the flag is explained, and a record points at its call", { link: "#step=10" }, async (page) => {
  const [, right] = await scene(page);
  assert.match(right.says, /its flag is set/);
  assert.deepEqual(right.stack, ["record(3 left→right)flag clear", "record(2 left→mid)finished"]);
  await page.hover("#right .slot:last-child");
  assert.match(await page.textContent("#left .node.pointed title"), /move 2, with disk 2/);
  assert.equal(await page.textContent("#left .slot.pointed"), "tower(2 left→mid)");
  if (SCREENSHOT) await page.screenshot({ path: SCREENSHOT, animations: "disabled" });
});

onPage("the map opens a parent beside its child", {}, async (page) => {
  await page.click('.stop[data-solver="frame-stack"]');
  assert.deepEqual((await scene(page)).map(({ solver }) => solver), ["continuations", "frame-stack"]);
  assert.match(await page.textContent("#idea"), /closures become plain records/);
});

onPage("one click shows the typo", { link: "#right=six-functions-typo&disks=5" }, async (page) => {
  await page.click("#right .to-fault");
  assert.equal(await page.textContent("#position"), "Move 11 of 35");
  assert.match((await scene(page))[1].says, /Move 11 is wrong/);
  assert.match(await page.textContent(".line.faulty"), /mid_to_left\(disks, sink\)/);
});

for (const [reducedMotion, animations] of [["reduce", 0], ["no-preference", 2]]) {
  onPage(`motion: ${reducedMotion}`, { reducedMotion }, async (page) => {
    const started = await page.evaluate(() => {
      document.querySelector("#next-move").click();
      return document.getAnimations().length;
    });
    assert.equal(started, animations);
  });
}

for (const [name, file] of [["study page", STUDY_PAGE], ["report", REPORT_PAGE]]) {
  onPage(`the ${name} fits a phone, in the dark`, { ...PHONE, file, colorScheme: "dark" }, async (page) => {
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);
    const background = await page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    assert.ok(background.match(/\d+/g).every((channel) => channel < 50), background);
  });
}
