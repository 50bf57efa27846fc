import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { basename, extname, join } from "node:path";

const TYPES = {
  ".css": "text/css",
  ".html": "text/html",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** A static host on this machine, with these folders under any path. `pages` adds `{ body, headers }` by name. */
export async function serve(folders, pages = new Map()) {
  const server = createServer(async (request, response) => {
    const name = basename(new URL(request.url, "http://localhost").pathname.replace(/\/$/, "/index.html"));
    const inner = request.url.includes("/course/") ? "course" : "";
    const files = folders.map((folder) => readFile(join(folder, inner, name)));
    const page = pages.get(name) ?? { body: await Promise.any(files).catch(() => undefined) };
    await Promise.allSettled(files);
    response.writeHead(page.body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "text/plain",
      ...page.headers,
    });
    response.end(page.body);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", resolve));
  const close = () => server.close().closeAllConnections();
  return { origin: `http://127.0.0.1:${server.address().port}`, pages, close };
}

export const launchOptions = {
  executablePath: process.env.CHROMIUM,
  args: ["--disable-background-networking", "--disable-component-update", "--disable-quic"],
};

/** For `addInitScript`: makes the size of the wasm's memory readable as `wasmBytes()`. */
export function exposeWasmMemory() {
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...parameters) => {
    const result = await instantiate(...parameters);
    globalThis.wasmBytes = () => result.instance.exports.memory.buffer.byteLength;
    return result;
  };
}
