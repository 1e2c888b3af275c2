// One request, through htmx if the CDN has delivered it, and through fetch if not.
import { parse } from "./morph.js";

const TIMEOUT_MS = 5000;
const carrier = document.getElementById("carrier");
let htmx = null;
let handOver = null;

// Added after the page has loaded, since a CDN that hangs would otherwise leave it blank.
export function loadHtmx() {
  const script = document.createElement("script");
  Object.assign(script, {
    src: carrier.dataset.htmx,
    integrity: carrier.dataset.integrity,
    crossOrigin: "anonymous",
  });
  script.onload = () => {
    htmx = window.htmx;
    Object.assign(htmx.config, { timeout: TIMEOUT_MS, responseHandling: [{ code: "...", swap: true }] });
    htmx.defineExtension("handover", {
      handleSwap(style, target, fragment) {
        handOver(fragment);
        return [];
      },
    });
  };
  document.head.appendChild(script);
}

// Calls `swap` with the reply as a fragment, whatever its status. Rejects if there is no reply.
export function post(url, values, swap) {
  if (!htmx) return viaFetch(url, { method: "POST", body: new URLSearchParams(values) }, swap);
  handOver = swap;
  return htmx.ajax("POST", url, { source: carrier, target: carrier, swap: "handover settle:0ms", values });
}

export function get(url, swap) {
  return viaFetch(url, { cache: "no-store" }, swap);
}

async function viaFetch(url, options, swap) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), TIMEOUT_MS);
  try {
    const headers = { "HX-Request": "true" };
    const reply = await fetch(url, Object.assign({ headers, signal: patience.signal }, options));
    swap(parse(await reply.text()));
  } finally {
    clearTimeout(timer);
  }
}
