/** What is measured, derived from the catalogue: each case is a name and a link. */

import { BLANK, visit } from "./browser.js";

/** Runs in the page. Sizes are the whole-number settings that can pass 12, and the lists of layers. */
function sizedLinks() {
  const opens = (link) => {
    try {
      Neuroid.open(link).close();
      return true;
    } catch {
      return false;
    }
  };
  const halvings = (most) => Array.from({ length: Math.log2(most) + 1 }, (_, times) => most >> times);
  const largestFirst = (setting) => {
    if (!Array.isArray(setting.default)) return halvings(setting.max);
    return halvings(16).flatMap((count) => halvings(1024).map((size) => Array(count).fill(size).join()));
  };
  /** Odd, and a third of the way from the default to the largest in proportion. */
  const awkward = (usual, most) => Math.min(most, Math.round(Math.max(1, usual) ** (2 / 3) * most ** (1 / 3)) | 1);

  return Neuroid.experiments().flatMap(({ id, presets, settings }) => {
    const isSize = ({ min, max, default: usual }) =>
      Array.isArray(usual) || (max > 12 && Number.isInteger(usual) && min >= 0);
    // Grids come first, since what else fits depends on them.
    const sizes = settings.filter(isSize).sort((a, b) => /width|height/.test(b.key) - /width|height/.test(a.key));
    return presets.map((preset) => {
      const links = { default: `#${id}?preset=${preset}` };
      let [largest, odd] = [links.default, links.default];
      for (const setting of sizes) {
        const { key, max, default: usual } = setting;
        // The interface does not say which numbers are whole, but refuses a fraction for those.
        if (max && opens(`${links.default}&${key}=${max - 0.5}`)) continue;
        const most = largestFirst(setting).find((value) => opens(`${largest}&${key}=${value}`));
        if (most === undefined) continue;
        largest += `&${key}=${most}`;
        odd += `&${key}=${max ? awkward(usual, most) : usual.map((size) => 3 * size + 1)}`;
      }
      if (largest !== links.default) Object.assign(links, { awkward: odd, largest });
      const run = Neuroid.open(largest);
      const cells = run.read("state").length;
      run.close();
      return { id, preset, links, cells };
    });
  });
}

/** Runs in the page. The editor's size is set by its data, and so is not in the catalogue. */
function linkOfNet(units) {
  const row = (to) => Array.from({ length: units }, (_, from) => Math.sin(to * from + to + 1) / Math.sqrt(units / 9));
  const weights = Array.from({ length: units }, (_, to) => row(to));
  const run = Neuroid.open({ experiment: "net", settings: { activation: "tanh" }, data: { weights, start: row(1) } });
  return run.link();
}

let found;
async function sizedPresets() {
  found ??= await visit(BLANK, (page) => page.evaluate(sizedLinks));
  return found;
}

export const experiments = () => visit(BLANK, (page) => page.evaluate(() => Neuroid.experiments()));

export async function defaults() {
  return (await experiments()).map(({ id }) => ({ name: id, link: `#${id}?seed=1` }));
}

export async function presets() {
  const named = (id, preset) => ({ name: `${id} ${preset}`, link: `#${id}?preset=${preset}` });
  return (await experiments()).flatMap(({ id, presets }) => presets.map((preset) => named(id, preset)));
}

export async function largestPresets() {
  const sized = (await sizedPresets()).filter(({ links }) => links.largest);
  return sized.map(({ id, preset, links }) => ({ name: `${id} ${preset}, largest`, id, link: links.largest }));
}

/** Every experiment by default, and at an awkward and the largest size of its first preset, unless another grows far more. */
export async function sizes() {
  const [all, cases] = [await sizedPresets(), []];
  for (const { name: id, link } of await defaults()) {
    const { links } = all.filter((each) => each.id === id).reduce((a, b) => (b.cells > 4 * a.cells ? b : a));
    // A fully linked net of more units does not fit in a link.
    const ofNet = (units) => visit(BLANK, (page) => page.evaluate(linkOfNet, units));
    const { awkward, largest } = id === "net" ? { awkward: await ofNet(37), largest: await ofNet(350) } : links;
    const given = Object.entries({ default: link, awkward, largest }).filter(([, link]) => link);
    cases.push(...given.map(([size, link]) => ({ name: `${id}, ${size}`, id, size, link })));
  }
  return cases;
}

export const wanted = (cases, isWanted) => cases.filter(({ name }) => isWanted(name));
