// Runs the engine in the browser. In the static site, this takes the place of the page's engine.js.
//
// Each request has a worker to itself, so a long search holds up neither the page nor a quick one.
// WebAssembly cannot be interrupted, so a search is cancelled by ending its worker.

export const MORE_TIME = "A longer time limit, under Settings, allows more.";
export const AWAY = "The engine could not be loaded. Go online, and the page goes on.";

/** How long a cancelled search may take to end by itself, which spares starting another worker. */
const GRACE_MS = 200;
/** As many as a tab asks at once. */
const MAX_IDLE = 4;
const FAILURE = { status: 500, json: '{"error": "the solver failed, or ran out of memory"}' };

/** @typedef {{status: number, json: string}} Reply */

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;
/** @type {Worker[]} */
const idle = [];
const timeLimit = /** @type {HTMLSelectElement} */ (document.getElementById("time-limit"));

/** @param {string} script */
const start = (script) => new Worker(new URL(script, import.meta.url), { type: "module" });

/** @returns {Promise<WebAssembly.Module>} */
function compile() {
  const unpacker = start("unpack.js");
  const module = new Promise((resolve, reject) => {
    unpacker.onmessage = ({ data }) => (data ? resolve(data) : reject(new Error(AWAY)));
    unpacker.onerror = reject;
  });
  return module.finally(() => unpacker.terminate());
}

/**
 * Fails if the engine cannot be loaded, or at `signal`.
 * @param {string} route
 * @param {string} body
 * @param {AbortSignal} [signal]
 * @returns {Promise<Reply>}
 */
export async function send(route, body, signal) {
  compiled ??= compile();
  const module = await compiled.catch((error) => {
    compiled = null;
    throw error;
  });
  signal?.throwIfAborted();
  const worker = idle.pop() ?? start("worker.js");
  return new Promise((resolve, reject) => {
    let timer = 0;
    function cancel() {
      timer = setTimeout(() => worker.terminate(), GRACE_MS);
      reject(signal?.reason);
    }
    /** @param {boolean} isSound */
    function release(isSound) {
      clearTimeout(timer);
      signal?.removeEventListener("abort", cancel);
      if (isSound && idle.length < MAX_IDLE) idle.push(worker);
      else worker.terminate();
    }
    signal?.addEventListener("abort", cancel);
    /** @param {MessageEvent<Reply | null>} event */
    worker.onmessage = ({ data }) => {
      release(data !== null);
      resolve(data ?? FAILURE);
    };
    worker.onerror = (event) => {
      release(false);
      reject(event);
    };
    worker.postMessage({ module, route, body, seconds: Number(timeLimit.value) });
  });
}

document.getElementById("timed")?.removeAttribute("hidden");
// Browsers have service workers only over HTTPS and on localhost. Elsewhere the site needs its host.
navigator.serviceWorker?.register(new URL("offline.js", import.meta.url)).catch(console.warn);
