// Every page: ignore a finger's bounce, and load htmx without ever waiting on the internet.
const BOUNCE_MS = 400;
const BOUNCE_PX = 30;

// What this tab remembers from page to page. A browser that blocks cookies blocks this too.
let tab = {};
try { tab = sessionStorage; } catch (blocked) {}

addEventListener("click", (event) => {
  const control = event.target.closest("a, button, summary, [type=radio], [type=checkbox]");
  if (!control || control.matches("[data-repeats]")) return;
  const box = event.detail ? { x: event.clientX, y: event.clientY } : control.getBoundingClientRect();
  const now = performance.timeOrigin + event.timeStamp;
  const [then, x, y] = JSON.parse(tab.press || "[]");
  tab.press = JSON.stringify([now, box.x, box.y]);
  if (Math.abs(now - then) < BOUNCE_MS && Math.hypot(box.x - x, box.y - y) < BOUNCE_PX) {
    event.preventDefault();
    event.stopPropagation();
  }
}, true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);

(async ({ cdn, spare, files }) => {
  const scripts = JSON.parse(files);
  const orReload = setTimeout(() => document.querySelector("[data-or-reload]") && location.reload(), 5000);
  const add = (src, integrity) => new Promise((onload, onerror) => {
    const options = { src, integrity, onload, onerror, crossOrigin: "anonymous", async: false };
    document.head.append(Object.assign(document.createElement("script"), options));
  });
  const load = (from) => Promise.all(scripts.map(([file, hash]) => add(from + file, hash)));

  // A script tag would wait a minute for a CDN that hangs, so ask it first, and ask only once.
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 700);
  const probe = ([file, integrity]) => fetch(cdn + file, { integrity, signal: patience.signal });
  if (!tab.offline) await Promise.all(scripts.map(probe)).catch(() => (tab.offline = "yes"));
  await load(tab.offline ? spare : cdn).catch(() => load(tab.offline ? cdn : spare));
  clearTimeout(orReload);
  htmx.process(document.body);
})(document.currentScript.dataset).catch(() => console.warn("No htmx: the plain forms carry on."));
