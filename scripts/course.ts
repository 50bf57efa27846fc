/** Turns the chapters in `course/` into plain pages, which use the public element as any teacher's page would. */

import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { transformSync } from "esbuild";
import { marked } from "marked";
import { themeProperties, themes } from "../web/draw/colours";
import { BROWSERS } from "./browsers";

const FOLDER = "course";

interface Chapter {
  file: string;
  title: string;
  summary: string;
  html: string;
  challenges: string[];
}

const anchor = (heading: string) => heading.toLowerCase().replace(/\W+/g, "-");

function read(source: string): Chapter {
  const text = readFileSync(join(FOLDER, source), "utf8");
  const [, title = "", summary = ""] = /^# (.+)\n\n(.+)/.exec(text) ?? [];
  const challenges: string[] = [];
  const named = text.replace(/ heading="(.+?)"/g, (attribute, heading) => {
    challenges.push(heading);
    return ` id="${anchor(heading)}"${attribute}`;
  });
  // Markdown takes an unknown element for part of a paragraph.
  const html = marked(named, { async: false }).replace(/<p>(<neuroid-lab.+?)<\/p>/gs, "$1");
  return { file: source.replace(/md$/, "html"), title, summary, html, challenges };
}

function page(title: string, main: string, after = ""): string {
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${title} · Neuroid</title>
<link rel="icon" href="../icon.svg">
<link rel="stylesheet" href="course.css">
<script defer src="../neuroid.js"></script>
<header>
  <a href="../index.html"><img src="../icon.svg" alt="" width="22" height="22">Neuroid</a>
  <a href="index.html">All chapters</a>
</header>
<main>
${main}
<noscript><p>The live pictures need JavaScript, which is turned off here.</p></noscript>
</main>
${after}
<script type="module">
  // The widgets above the one that the address names have grown since the browser scrolled to it.
  await Promise.allSettled([...document.querySelectorAll("neuroid-lab")].map((lab) => lab.ready));
  requestAnimationFrame(() => document.querySelector(":target")?.scrollIntoView());
</script>
</html>
`;
}

function entry({ file, title, summary, challenges }: Chapter, index: number): string {
  const links = challenges.map((heading) => `<a href="${file}#${anchor(heading)}">${heading}</a>`);
  return `<li><a href="${file}">${index + 1}. ${title}</a>${summary}<small>To solve: ${links.join(" · ")}</small></li>`;
}

export function writeCourse(site: string): void {
  const write = (file: string, text: string) => writeFileSync(join(site, FOLDER, file), text);
  mkdirSync(join(site, FOLDER), { recursive: true });
  const sources = readdirSync(FOLDER).filter((file) => /^\d.*\.md$/.test(file));
  const [front, chapters] = [read("index.md"), sources.sort().map(read)];
  write(front.file, page(front.title, `${front.html}<ol class="chapters">${chapters.map(entry).join("\n")}</ol>`));
  chapters.forEach(({ file, title, html }, index) => {
    const [before = front, after = { file: "../index.html", title: "The playground" }] = [
      chapters[index - 1],
      chapters[index + 1],
    ];
    const turns = `<nav aria-label="Chapters"><a href="${before.file}">← ${before.title}</a><a href="${after.file}">${after.title} →</a></nav>`;
    write(file, page(title, `<p class="number">Chapter ${index + 1} of ${chapters.length}</p>${html}`, turns));
  });
  const colours = `:root{${themeProperties(themes.light)}}@media screen and (prefers-color-scheme:dark){:root{${themeProperties(themes.dark)}}}`;
  const styles = `${colours}\n${readFileSync(join(FOLDER, "course.css"), "utf8")}`;
  write("course.css", transformSync(styles, { loader: "css", target: BROWSERS }).code);
}
