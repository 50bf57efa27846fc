/** For `addInitScript`: the stopwatches that the parts use inside a page, as the global `bench`. */

export function addInstruments() {
  const frame = () => new Promise(requestAnimationFrame);
  /** The browser does not count what Playwright evaluates as a task of the page. */
  const task = () => new Promise((resolve) => setTimeout(resolve));
  const lab = () => document.querySelector("neuroid-lab");
  const find = (selector) => lab().shadowRoot.querySelector(selector);
  let durations = [];
  const observer = new PerformanceObserver((list) => durations.push(...list.getEntries().map((it) => it.duration)));
  observer.observe({ type: "longtask" });

  /** Milliseconds from the start of the work to the end of the frame that shows it. */
  async function time(work) {
    await task();
    const start = performance.now();
    await work();
    await frame();
    await task();
    return Math.round(performance.now() - start);
  }

  /** Since the last call. The browser reports only tasks over 50 ms, so without one this is 0. */
  async function longestTask() {
    await task();
    const longest = Math.max(0, ...durations, ...observer.takeRecords().map((it) => it.duration));
    durations = [];
    return Math.round(longest);
  }

  /** The longest task up to the first picture of what is being opened. Later ones belong to its play or replay. */
  async function openingTask() {
    // One frame finds the widget in sight, and the next lays it out and draws it.
    await frame().then(frame);
    return { "longest task to the first picture, ms": await longestTask() };
  }

  /** Opens a link in the site's widget, or else in a new element. */
  async function open(link) {
    if (document.querySelector("neuroid-site")) {
      const arrival = new Promise((resolve) => addEventListener("hashchange", resolve, { once: true }));
      history.replaceState(null, "", "#");
      location.hash = link;
      await arrival;
    } else {
      lab()?.run?.close();
      const element = document.createElement("neuroid-lab");
      element.setAttribute("link", link);
      document.body.replaceChildren(element);
    }
    await lab().ready;
  }

  /** Drops the text of a scene file on the widget. */
  function drop(scene) {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([scene], "bench.neuroid.json"));
    find(".lab").dispatchEvent(new DragEvent("drop", { dataTransfer }));
    return new Promise((resolve, reject) => {
      lab().addEventListener("neuroid-change", resolve, { once: true });
      setTimeout(() => reject(new Error("The scene did not open.")), 60_000);
    });
  }

  /**
   * With `restarts`, a run that rests starts again, so that every frame has something to draw. A frame
   * that only works, and leaves showing to the next, does not count.
   */
  async function frameRate(milliseconds, restarts) {
    for (let warming = 0; warming < 4; warming++) await frame();
    const start = await frame();
    for (let frames = 0; ; ) {
      if (restarts && !find("[aria-label=Pause]")) lab().run.restart();
      const passed = (await frame()) - start;
      if (!lab().session.player.owesView) frames++;
      if (passed >= milliseconds) return Math.round((1000 * frames) / passed);
    }
  }

  /** Milliseconds for each of as many units of work as fill 20 ms. `work` does the number that it is given. */
  function timeEach(work) {
    for (let count = 1; ; count *= 3) {
      const start = performance.now();
      work(count);
      const passed = performance.now() - start;
      if (passed >= 20 || count > 1e5) return passed / count;
    }
  }

  /** The pace that the widget plays at, or 0 if nothing happens in time. */
  const stepsPerSecond = () => Number(find("[aria-label=Speed]")?.value ?? 0);

  globalThis.bench = {
    frame,
    lab,
    find,
    time,
    timeEach,
    longestTask,
    openingTask,
    open,
    drop,
    frameRate,
    stepsPerSecond,
  };
}
