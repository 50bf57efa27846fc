import { createRequire } from "node:module";
import { test as base, expect } from "@playwright/test";
import { serve } from "../serve.js";

export { expect };

export const test = base.extend({
  /** A static host with the build in a subfolder. */
  site: async ({ page }, use) => {
    const site = await serve(["dist"]);
    const errors = [];
    page.on("pageerror", (error) => errors.push(error.message));
    await use({ ...site, url: `${site.origin}/some/folder/` });
    site.close();
    expect(errors).toEqual([]);
  },

  /** Opens a teacher's page, on another site, that loads the script and holds this HTML. */
  host: async ({ page, site }, use) => {
    const course = await serve([]);
    await use(async (html, headers = {}) => {
      const script = `<script defer src="${site.url}neuroid.js"></script>`;
      course.pages.set("course.html", { body: `<!doctype html>${script}${html}`, headers });
      await page.goto(`${course.origin.replace("127.0.0.1", "localhost")}/course.html`);
    });
    course.close();
  },
});

/** The first widget of a page or frame. */
export function widget(scope) {
  const lab = scope.locator("neuroid-lab").first();
  const call = (method, ...parameters) =>
    lab.evaluate(
      async (lab, [method, parameters]) => {
        await lab.ready;
        const result = lab.run[method](...parameters);
        return ArrayBuffer.isView(result) ? [...result] : result;
      },
      [method, parameters],
    );
  const stage = lab.locator(".stage canvas");
  return {
    lab,
    stage,
    call,
    status: lab.locator(".status"),
    state: () => call("read", "state"),
    step: async () => (await call("status")).step,
    button: (name) => lab.getByRole("button", { name, exact: true }),
    /** The page position of a cell's centre, on a square stage of this many cells a side. */
    async cell(column, row, cells = 20) {
      const { x, y, width, height } = await stage.boundingBox();
      const side = Math.min(width, height);
      const along = (place, room) => (room - side) / 2 + ((place + 0.5) * side) / cells;
      return [x + along(column, width), y + along(row, height)];
    },
  };
}

/** What axe-core finds wrong with the page as it stands. */
export async function violations(page) {
  if (!(await page.evaluate(() => "axe" in globalThis))) {
    await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core/axe.min.js") });
  }
  const found = await page.evaluate(() => axe.run({ rules: { "target-size": { enabled: true } } }));
  return found.violations.map(({ id, nodes }) => [id, nodes[0].html]);
}

export const changedCells = (before, after) => after.flatMap((value, cell) => (value === before[cell] ? [] : [cell]));

export async function drag(page, from, to, steps = 6) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps });
  await page.mouse.up();
}

/** For `addInitScript`: frames happen, and the clock moves, only when `nextFrames(count, milliseconds)` says. */
export function takeOverFrames() {
  let [time, lastId] = [0, 0];
  const waiting = new Map();
  performance.now = () => time;
  globalThis.requestAnimationFrame = (callback) => waiting.set(++lastId, callback) && lastId;
  globalThis.cancelAnimationFrame = (id) => waiting.delete(id);
  globalThis.isIdle = () => waiting.size === 0;
  globalThis.nextFrames = (count, milliseconds) => {
    for (let frame = 0; frame < count; frame++) {
      time += milliseconds;
      const due = [...waiting.values()];
      waiting.clear();
      for (const callback of due) callback(time);
    }
  };
}

/** With frames taken over: waits until the widget has been laid out, seen and drawn. */
export async function settle(page) {
  await page.evaluate(async () => {
    const lab = document.querySelector("neuroid-lab");
    await lab.ready;
    for (const Observer of [IntersectionObserver, ResizeObserver, IntersectionObserver]) {
      await new Promise((resolve) => new Observer(resolve).observe(lab));
      nextFrames(1, 0);
    }
  });
}

/** The summaries in the store of a page or frame, once every write that has begun is done. */
export const storedRuns = (scope) =>
  scope.evaluate(async () => {
    const result = (request) =>
      new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
    if (!(await indexedDB.databases()).some(({ name }) => name === "neuroid-work")) return [];
    const database = await result(indexedDB.open("neuroid-work"));
    const summaries = await result(database.transaction("summaries").objectStore("summaries").getAll());
    database.close();
    return summaries;
  });

/** Waits until the site has stored the run of its present history entry. */
export async function expectStored(page) {
  const id = await page.evaluate(() => history.state.run);
  await expect.poll(async () => (await storedRuns(page)).map((run) => run.id)).toContain(id);
}

/** A real touch, which scrolls the page unless the page prevents that. */
export async function swipe(page, [fromX, fromY], [toX, toY], { restFirst = async () => {} } = {}) {
  const input = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => input.send("Input.dispatchTouchEvent", { type, touchPoints });
  await touch("touchStart", [{ x: fromX, y: fromY }]);
  await restFirst();
  for (let step = 1; step <= 6; step++) {
    await touch("touchMove", [{ x: fromX + ((toX - fromX) * step) / 6, y: fromY + ((toY - fromY) * step) / 6 }]);
  }
  await touch("touchEnd", []);
  await input.detach();
}

/** With frames taken over: plays at 60 frames a second until the widget asks for no more. */
export async function nextFramesUntilRest(page) {
  await settle(page);
  await page.evaluate(() => {
    for (let frame = 0; frame < 20_000 && !isIdle(); frame++) nextFrames(1, 1000 / 60);
  });
}

/** Imports a table of grades into the experiment on the page, through its dialog. */
export async function importTable(page, rows) {
  const lines = Array.from({ length: rows }, (_, row) => {
    const [x, y] = [Math.sin(row), Math.cos(3 * row)];
    return `${x},${y},${x * y > 0 ? "pass" : "fail"}`;
  });
  const { lab, button } = widget(page);
  await button("Your data…").click();
  const buffer = Buffer.from(["exam,essay,result", ...lines].join("\n"));
  await lab.locator("dialog input[type=file]").setInputFiles({ name: "grades.csv", mimeType: "text/csv", buffer });
  await button("Use this table").click();
  await expect(lab.locator("dialog")).toHaveCount(0);
}
