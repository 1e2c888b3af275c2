// For every page: ignore a finger's bounce, and load htmx without ever waiting on the internet.
const BOUNCE_MS = 400;
const BOUNCE_PX = 30;
const CDN_PATIENCE_MS = 700;
const RELOAD_MS = 5000;

// What this tab remembers from page to page. The other scripts use it too.
let tabStorage = {};
try {
  tabStorage = sessionStorage;
} catch (blocked) {
  // A browser that blocks cookies blocks this as well, and then nothing outlasts the page.
}

// A bounce is a press that comes very soon after the last one that counted, and in the same place.
function ignoreBounce(event) {
  const control = event.target.closest("a, button, summary, [type=radio], [type=checkbox]");
  if (!control || control.matches("[data-repeats]")) return;
  const byKeyboard = event.detail === 0;
  const { x, y } = byKeyboard ? control.getBoundingClientRect() : event;
  const time = performance.timeOrigin + event.timeStamp;
  const last = JSON.parse(tabStorage.press || "{}");
  if (Math.abs(time - last.time) < BOUNCE_MS && Math.hypot(x - last.x, y - last.y) < BOUNCE_PX) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tabStorage.press = JSON.stringify({ time, x, y });
  }
}

function ignoreHeldKey(event) {
  if (event.repeat && event.key === "Enter") event.preventDefault();
}

function addScript(src, integrity) {
  return new Promise((onload, onerror) => {
    const options = { src, integrity, onload, onerror, crossOrigin: "anonymous", async: false };
    document.head.append(Object.assign(document.createElement("script"), options));
  });
}

// A script tag would wait a minute for a CDN that hangs, so ask it first. A tab asks only until it fails.
async function cdnAnswers(cdn, files) {
  if (tabStorage.offline) return false;
  const patience = new AbortController();
  setTimeout(() => patience.abort(), CDN_PATIENCE_MS);
  try {
    await Promise.all(files.map(([file, integrity]) => fetch(cdn + file, { integrity, signal: patience.signal })));
    return true;
  } catch (unanswered) {
    tabStorage.offline = "yes";
    return false;
  }
}

async function loadHtmx(cdn, spare, files) {
  // Without htmx, a page that only follows a game keeps up by reloading.
  const reload = setTimeout(() => {
    if (document.querySelector("[data-or-reload]")) location.reload();
  }, RELOAD_MS);
  const loadFrom = (folder) => Promise.all(files.map(([file, integrity]) => addScript(folder + file, integrity)));
  const [first, second] = (await cdnAnswers(cdn, files)) ? [cdn, spare] : [spare, cdn];
  await loadFrom(first).catch(() => loadFrom(second));
  clearTimeout(reload);
  htmx.process(document.body);
}

addEventListener("click", ignoreBounce, true);
addEventListener("keydown", ignoreHeldKey, true);
{
  const { cdn, spare, files } = document.currentScript.dataset;
  loadHtmx(cdn, spare, JSON.parse(files)).catch(() => console.warn("No htmx: the plain forms carry on."));
}
