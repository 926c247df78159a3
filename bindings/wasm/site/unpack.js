// Fetches, unpacks and compiles the engine, and gives its module, or `null` if that fails.

import { initSync, unpack } from "./deduce_wasm_unpack.js";

/**
 * Unlike `compileStreaming`, bytes work whatever type a file host gives them.
 * @param {string} name
 */
async function bytesOf(name) {
  const response = await fetch(new URL(name, import.meta.url));
  return new Uint8Array(await response.arrayBuffer());
}

async function compile() {
  const names = ["deduce_wasm_unpack_bg.wasm", "deduce_wasm_bg.lzma"];
  const [module, packed] = await Promise.all(names.map(bytesOf));
  initSync({ module });
  return WebAssembly.compile(unpack(packed));
}

compile()
  .catch(() => null)
  .then((module) => postMessage(module));
