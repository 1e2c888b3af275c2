// A tap gets an id, is sent again until the app answers it, and shows that it is waiting until then.
// htmx keeps the taps in order, and the server decides what each comes to.
// `tabStorage` and `earlyTaps` come from page.js.
import { addMessage } from "./messages.js";

const NOTICE_MS = 200;
const RESEND_MS = 300;
const leftWaitingKey = `waiting:${document.getElementById("taps").action}`;
// The taps with no answer yet, by htmx's context for each request.
const waiting = new Map();
const pause = (ms) => new Promise((resume) => setTimeout(resume, ms));
let tapsMade = 0;

export const screenId = crypto.getRandomValues(new Uint32Array(2)).join("x");

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { body, method, submitter } = ctx.request;
  if (!submitter) return;
  const earlier = [...waiting.values()];
  // A sheet that opened a second time would wipe what had been entered on it since the first.
  if (method === "GET" && earlier.some((tap) => tap.button === submitter)) return event.preventDefault();

  if (method === "POST") {
    body.set("screen", screenId);
    body.set("tap", ++tapsMade);
    if (earlier.some((tap) => tap.method === "POST")) body.set("queued", "yes");
  }
  ctx.fetch = fetchUntilAnswered;
  // A button that turns the hand says so in data-turns: "Dealing…".
  waiting.set(ctx, { button: submitter, method, name: nameOf(submitter), turns: submitter.dataset.turns });
  showWaiting(submitter);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const tap = waiting.get(ctx);
  // A screen that has been signed out is on its way to another page, so its taps stay to be listed.
  if (!tap || ctx.response?.status === 401) return;
  waiting.delete(ctx);
  showWaiting(tap.button);
});

// One attempt waits long enough for very slow Wi-Fi. Short ones go beside it, in case its connection has died.
async function fetchUntilAnswered(url, request) {
  const answered = new AbortController();
  const keepTrying = async (patienceMs) => {
    while (!answered.signal.aborted) {
      const answer = await attempt(url, request, patienceMs, answered.signal);
      if (answer) return answer;
      await pause(RESEND_MS);
    }
  };
  return Promise.race([keepTrying(40000), pause(2000).then(() => keepTrying(4000))]).finally(() => answered.abort());
}

// Returns the app's own answer, or null if there was none. A proxy's error page is not an answer.
async function attempt(url, request, patienceMs, noLongerNeeded) {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), patienceMs);
  noLongerNeeded.addEventListener("abort", () => patience.abort());
  try {
    const reply = await fetch(url, { ...request, signal: patience.signal });
    // The body is read here, so that a reply that is cut short counts as none.
    const text = await reply.text();
    const { status, headers } = reply;
    const tooLargeToSend = status === 413;
    return headers.has("Answered-By") || tooLargeToSend ? { status, headers, text: () => text } : null;
  } catch (unanswered) {
    return null;
  }
}

// The button looks pressed at once. Most taps are answered before anyone could read a notice, so that waits.
function showWaiting(button) {
  const count = [...waiting.values()].filter((tap) => tap.button === button).length;
  if (count) button.dataset.pending = `+${count}`;
  else delete button.dataset.pending;
  if (waiting.size) setTimeout(showQueue, NOTICE_MS);
  else showQueue();
}

function showQueue() {
  const turns = [...waiting.values()].find((tap) => tap.turns)?.turns || "";
  const count = waiting.size === 1 ? "1 tap waiting" : `${waiting.size} taps waiting`;
  document.body.classList.toggle("turning", Boolean(turns));
  document.body.classList.toggle("taps-waiting", waiting.size > 0);
  document.getElementById("queue").textContent = waiting.size ? `${turns} ${count}` : "";
}

// Returns what a screen reader would call the button, after the title of its sheet if it is on one.
function nameOf(button) {
  if (button.hasAttribute("aria-label")) return button.getAttribute("aria-label");
  const copy = button.cloneNode(true);
  copy.querySelectorAll("[aria-hidden], small").forEach((part) => part.remove());
  const name = copy.textContent.trim().replace(/\s+/g, " ");
  const sheet = button.closest("dialog");
  return sheet ? `${sheet.querySelector("h1").textContent}: ${name}` : name;
}

// Leaving the page loses the taps that are waiting, so the page lists them when it is next opened.
addEventListener("pagehide", () => {
  const posts = [...waiting.values()].filter((tap) => tap.method === "POST");
  const names = [...posts.map((tap) => tap.name), ...earlyTaps.map(nameOf)];
  tabStorage[leftWaitingKey] = names.map((name) => `‘${name}’`).join(", ");
});
if (tabStorage[leftWaitingKey]) {
  addMessage(`Still waiting when this page was left, so check whether each counted: ${tabStorage[leftWaitingKey]}.`);
}
delete tabStorage[leftWaitingKey];

// Without a listener, iOS does not show :active while a finger is down.
document.addEventListener("touchstart", () => {}, { passive: true });
