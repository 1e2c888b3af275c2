// A tap gets an id, is sent again until the app answers it, and shows that it is waiting until then.
// htmx keeps the taps in order, and the server decides what each comes to.
// `tabStorage`, `earlyTaps` and `turnsOf` come from page.js.
import { addMessage } from "./messages.js";

const AIM_MS = 400;
const NOTICE_MS = 200;
const RESEND_MS = 200;
const RUN_MS = 2000;
const live = document.getElementById("live");
const screenId = crypto.getRandomValues(new Uint32Array(2)).join("x");
const leftWaitingKey = `waiting:${live.closest("form").action}`;
// The taps with no answer yet, by htmx's context for each request.
const waiting = new Map();
// Each player's latest run of spread chips, by the player's id.
const runs = new Map();
let tapsMade = 0;
let previousHand = { until: 0 };

// `showing` is "version.round.phase".
const handOf = (showing) => showing.slice(showing.indexOf("."));

document.addEventListener("htmx:config:request", (event) => {
  const { ctx } = event.detail;
  const { body, form, method, submitter } = ctx.request;
  if (!submitter) return;
  const earlier = [...waiting.values()];
  // A sheet that opened a second time would wipe what had been entered on it since the first.
  if (method === "GET" && earlier.some((tap) => tap.button === submitter)) return event.preventDefault();

  if (performance.now() < previousHand.until && live.contains(submitter)) body.set("showing", previousHand.showing);
  const run = runOf(submitter, body.get("showing"));
  if (run) body.set("showing", run.showing);
  if (method === "POST") {
    body.set("screen", screenId);
    body.set("tap", ++tapsMade);
    if (earlier.some((tap) => tap.method === "POST")) body.set("queued", "yes");
  }
  ctx.fetch = fetchUntilAnswered;
  waiting.set(ctx, { button: submitter, method, name: nameOf(submitter), turns: turnsOf(submitter), run });
  showWaiting(submitter);
});

document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  const tap = waiting.get(ctx);
  const status = ctx.response?.status;
  // A screen that has been signed out is on its way to another page, so its taps stay to be listed.
  if (!tap || status === 401) return;
  if (tap.run && status === 409) tap.run.refused = true;
  waiting.delete(ctx);
  showWaiting(tap.button);
});

// Returns the run that this tap is a chip of, if it adds one. Any other tap for that player ends their run.
// Every chip of a run says that it saw what the first one saw, so no run is added to another screen's.
// A refusal ends the run too, once the chips that the finger had already set out to tap are over.
function runOf(button, showing) {
  const player = button.name === "tap_action" && JSON.parse(button.value).player;
  if (!button.matches("[data-repeats]")) {
    runs.delete(player);
    return null;
  }
  const last = runs.get(player);
  const goesOn = last && performance.now() < last.until && handOf(last.showing) === handOf(showing);
  const run = goesOn ? last : { showing };
  if (!run.refused) run.until = performance.now() + RUN_MS;
  runs.set(player, run);
  return run;
}

// When another screen ends the hand, a finger that is already on its way down meant the old one.
live.addEventListener("changing", ({ detail: next }) => {
  const { showing } = live.dataset;
  if (next.by !== screenId && handOf(next.showing) !== handOf(showing)) {
    previousHand = { showing, until: performance.now() + AIM_MS };
  }
});

// Each attempt waits a second longer than the last, from two seconds up to six.
async function fetchUntilAnswered(url, request) {
  for (let seconds = 2; ; seconds = Math.min(seconds + 1, 6)) {
    const answer = await attempt(url, request, seconds);
    if (answer) return answer;
    await new Promise((resume) => setTimeout(resume, RESEND_MS));
  }
}

// Returns the app's own answer, or null if there was none. A proxy's error page is not an answer.
async function attempt(url, request, seconds) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), seconds * 1000);
  try {
    const reply = await fetch(url, { ...request, signal: patience.signal });
    // The body is read here, so that a reply that is cut short counts as none.
    const text = await reply.text();
    const { status, headers } = reply;
    const tooLargeToSend = status === 413;
    return headers.has("Answered-By") || tooLargeToSend ? { status, headers, text: () => text } : null;
  } catch (unanswered) {
    return null;
  } finally {
    clearTimeout(timer);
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
