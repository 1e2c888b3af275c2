// For every page: ignore a finger's bounce, and load htmx without ever waiting on the internet.
const BOUNCE_MS = 400;
const BOUNCE_PX = 30;
const AIM_MS = 1000;
const CDN_PATIENCE_MS = 700;
const HTMX_PATIENCE_MS = 5000;
const CONTROLS = "a, button, summary, [type=radio], [type=checkbox]";

// What this tab remembers from page to page. The other scripts use it too.
let tabStorage = {};
try {
  tabStorage = sessionStorage;
} catch (blocked) {
  // A browser that blocks cookies blocks this as well, and then nothing outlasts the page.
}

// The buttons that were tapped while htmx was still loading, in order.
const earlyTaps = [];
const pageIsReady = new Promise((ready) => addEventListener("DOMContentLoaded", ready));
// When this screen's own press last redrew it, by loading the page or by being answered.
let redrawnAt = Infinity;

function noteRedraw({ target }) {
  if (target.id !== "stream" || document.querySelector("[data-pending]")) redrawnAt = performance.now();
}

// The space round a sheet counts as a control, since a press there closes it.
const controlOf = (part) => (part?.matches("dialog") ? part : part?.closest(CONTROLS));
const addressOf = (it) => it.href || it.getAttribute("formaction") || [it.form?.method, it.form?.action];
const aimOf = (control) => control && `${addressOf(control)} ${control.name}=${control.value}`;

// A bounce is a press that comes very soon after the last one that counted, and in the same place.
// If that one put another control under the finger, it is any press there until a second after the redraw.
function ignoreBounce(event) {
  const control = controlOf(event.target);
  if (!control || !event.isTrusted) return;
  const box = control.getBoundingClientRect();
  const { x, y } = event.detail ? event : { x: box.x + box.width / 2, y: box.y + box.height / 2 };
  const time = performance.timeOrigin + event.timeStamp;
  const last = JSON.parse(tabStorage.press || '{"x": -99, "y": -99}');
  const isNear = Math.hypot(x - last.x, y - last.y) < BOUNCE_PX;
  const isQuick = Math.abs(time - last.time) < BOUNCE_MS && !control.matches("[data-repeats]");
  const isFresh = time < Math.max(last.time, performance.timeOrigin + redrawnAt) + AIM_MS;
  const underFinger = controlOf(document.elementFromPoint(last.x, last.y));
  const wasReplaced = isFresh && aimOf(underFinger) !== last.aim;
  if (wasReplaced ? isNear || control === underFinger : isNear && isQuick) swallow(event);
  else tabStorage.press = JSON.stringify({ time, x, y, aim: aimOf(control) });
}

function swallow(event) {
  event.preventDefault();
  event.stopPropagation();
}

// Sent as a plain form, a tap would load a new page and lose the taps made meanwhile. So it waits for htmx.
function keepEarlyTap(event) {
  if (!event.submitter || !event.target.matches("[hx-sync]")) return;
  swallow(event);
  event.submitter.dataset.pending = "";
  earlyTaps.push(event.submitter);
}

function sendEarlyTaps(count) {
  removeEventListener("submit", keepEarlyTap, true);
  for (const button of earlyTaps.splice(0, count)) button.click();
}

function addScript(src, integrity) {
  return new Promise((onload, onerror) => {
    const options = { src, integrity, onload, onerror, crossOrigin: "anonymous", async: false };
    document.head.append(Object.assign(document.createElement("script"), options));
  });
}

// A script tag would wait a minute for a CDN that hangs, so ask it first. A tab asks only until it fails.
async function askTheCdn(cdn, files) {
  // The failure is noted first, in case this page is left before the answer comes.
  tabStorage.offline = "yes";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), CDN_PATIENCE_MS);
  await Promise.all(files.map(([file, integrity]) => fetch(cdn + file, { integrity, signal: patience.signal })));
  delete tabStorage.offline;
}

async function loadHtmx({ cdn, spare, files: json }) {
  const files = JSON.parse(json);
  const giveUp = setTimeout(() => sendEarlyTaps(1), HTMX_PATIENCE_MS);
  const loadFrom = (folder) => Promise.all(files.map(([file, integrity]) => addScript(folder + file, integrity)));
  if (!tabStorage.offline) await askTheCdn(cdn, files).catch(() => {});
  const [first, second] = tabStorage.offline ? [spare, cdn] : [cdn, spare];
  await loadFrom(first).catch(() => loadFrom(second));
  clearTimeout(giveUp);
  await pageIsReady;
  htmx.process(document.body);
  sendEarlyTaps(earlyTaps.length);
}

for (const name of ["DOMContentLoaded", "htmx:before:swap", "htmx:after:swap"]) addEventListener(name, noteRedraw);
addEventListener("click", ignoreBounce, true);
addEventListener("submit", keepEarlyTap, true);
addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault(), true);
// With no htmx, a plain form can send one tap. The next page lists any others as ones to check.
loadHtmx(document.currentScript.dataset).catch(() => sendEarlyTaps(1));
