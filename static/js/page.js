// For every page: ignore a finger's bounce, and load htmx without ever waiting on the internet.
const BOUNCE_MS = 400;
const TURNING_BOUNCE_MS = 1000;
const BOUNCE_PX = 30;
const CDN_PATIENCE_MS = 700;
const HTMX_PATIENCE_MS = 5000;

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

// A button that turns the hand, or its form, says so in data-turns: "Dealing…".
function turnsOf(control) {
  return control.dataset.turns || (control.type === "submit" && control.form?.dataset.turns);
}

// A bounce is a press that comes very soon after the last one that counted, and in the same place.
// Turning the hand puts another control under the finger, so then the time is longer and no cell is exempt.
function ignoreBounce(event) {
  const control = event.target.closest("a, button, summary, [type=radio], [type=checkbox]");
  if (!control) return;
  const byKeyboard = event.detail === 0;
  const { x, y } = byKeyboard ? control.getBoundingClientRect() : event;
  const time = performance.timeOrigin + event.timeStamp;
  const last = JSON.parse(tabStorage.press || "{}");
  const usualMs = control.matches("[data-repeats]") ? 0 : BOUNCE_MS;
  const isSoon = Math.abs(time - last.time) < (last.turns ? TURNING_BOUNCE_MS : usualMs);
  if (isSoon && Math.hypot(x - last.x, y - last.y) < BOUNCE_PX) {
    event.preventDefault();
    event.stopPropagation();
  } else {
    tabStorage.press = JSON.stringify({ time, x, y, turns: turnsOf(control) });
  }
}

// Sent as a plain form, a tap would load a new page and lose the taps made meanwhile. So it waits for htmx.
function keepEarlyTap(event) {
  if (!event.submitter || !event.target.matches("[hx-sync]")) return;
  event.preventDefault();
  event.stopPropagation();
  event.submitter.dataset.pending = "";
  earlyTaps.push(event.submitter);
}

// Presses the first `count` of those buttons again. They were checked for bounces when they were tapped.
function sendEarlyTaps(count) {
  removeEventListener("submit", keepEarlyTap, true);
  removeEventListener("click", ignoreBounce, true);
  for (const button of earlyTaps.splice(0, count)) button.click();
  addEventListener("click", ignoreBounce, true);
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
  // The failure is noted first, in case this page is left before the answer comes.
  tabStorage.offline = "yes";
  const patience = new AbortController();
  setTimeout(() => patience.abort(), CDN_PATIENCE_MS);
  try {
    await Promise.all(files.map(([file, integrity]) => fetch(cdn + file, { integrity, signal: patience.signal })));
    delete tabStorage.offline;
    return true;
  } catch (unanswered) {
    return false;
  }
}

async function loadHtmx(cdn, spare, files) {
  const giveUp = setTimeout(() => sendEarlyTaps(1), HTMX_PATIENCE_MS);
  const loadFrom = (folder) => Promise.all(files.map(([file, integrity]) => addScript(folder + file, integrity)));
  const [first, second] = (await cdnAnswers(cdn, files)) ? [cdn, spare] : [spare, cdn];
  await loadFrom(first).catch(() => loadFrom(second));
  clearTimeout(giveUp);
  await pageIsReady;
  htmx.process(document.body);
  sendEarlyTaps(earlyTaps.length);
}

addEventListener("click", ignoreBounce, true);
addEventListener("submit", keepEarlyTap, true);
addEventListener("keydown", ignoreHeldKey, true);
{
  const { cdn, spare, files } = document.currentScript.dataset;
  // With no htmx, a plain form can send one tap. The next page lists any others as ones to check.
  loadHtmx(cdn, spare, JSON.parse(files)).catch(() => sendEarlyTaps(1));
}
