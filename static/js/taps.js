// A tap gets an id, is sent again until the app answers it, and shows that it is waiting till then.
// htmx keeps the taps in order, and the server decides what each comes to.
const AIM_MS = 400;
const NOTICE_MS = 200;
const live = document.getElementById("live");
const screen = crypto.getRandomValues(new Uint32Array(2)).join("x");
const waiting = new Map();
const memory = `waiting:${live.closest("form").action}`;
let count = 0;
let aimedAt = { until: 0 };

document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  const { body, form, method, submitter } = ctx.request;
  if (!submitter) return;
  if (performance.now() < aimedAt.until && live.contains(submitter)) body.set("showing", aimedAt.showing);
  if (method === "POST") {
    body.set("screen", screen);
    body.set("tap", ++count);
    if ([...waiting.keys()].some((other) => other.request.method === "POST")) body.set("queued", "yes");
  }
  ctx.fetch = untilAnswered;
  waiting.set(ctx, { name: nameOf(submitter), turns: submitter.dataset.turns || form.dataset.turns });
  showWaiting(submitter);
});
document.addEventListener("htmx:finally:request", ({ detail: { ctx } }) => {
  if (waiting.delete(ctx)) showWaiting(ctx.request.submitter);
});

// A finger that was already on its way down meant the hand that another screen has just ended.
live.addEventListener("changing", ({ detail: next }) => {
  const hand = (showing) => showing.replace(/^\d+/, "");
  const { showing } = live.dataset;
  if (next.by !== screen && hand(next.showing) !== hand(showing)) aimedAt = { showing, until: performance.now() + AIM_MS };
});

async function untilAnswered(url, request) {
  for (let seconds = 2; ; seconds = Math.min(seconds + 1, 6)) {
    const patience = new AbortController();
    const timer = setTimeout(() => patience.abort(), seconds * 1000);
    try {
      const reply = await fetch(url, { ...request, signal: patience.signal });
      // Read here, so that a reply that is cut short counts as none.
      const text = await reply.text();
      const { status, headers } = reply;
      if (headers.has("Answered-By") || status === 413) return { status, headers, text: () => text };
    } catch (unanswered) {
    } finally {
      clearTimeout(timer);
    }
    await new Promise((again) => setTimeout(again, 200));
  }
}

// Most taps are answered before anyone could read or hear a notice, so that waits a moment.
function showWaiting(control) {
  control.toggleAttribute("data-pending", [...waiting.keys()].some((ctx) => ctx.request.submitter === control));
  if (waiting.size) setTimeout(showQueue, NOTICE_MS);
  else showQueue();
}

function showQueue() {
  const turns = [...waiting.values()].map((tap) => tap.turns).find(Boolean);
  document.body.classList.toggle("turning", Boolean(turns));
  document.getElementById("dock")?.toggleAttribute("data-pending-bet", waiting.size > 0);
  const number = `${waiting.size} tap${waiting.size > 1 ? "s" : ""} waiting`;
  document.getElementById("queue").textContent = waiting.size ? `${turns || ""} ${number}` : "";
}

function nameOf(button) {
  const copy = button.cloneNode(true);
  copy.querySelectorAll("[aria-hidden], small").forEach((part) => part.remove());
  const sheet = button.closest("dialog");
  return `${sheet ? sheet.querySelector("h1").textContent + ": " : ""}${copy.textContent.trim().replace(/\s+/g, " ")}`;
}

export function say(sentence) {
  const message = document.getElementById("message").content.cloneNode(true);
  message.querySelector("span").textContent = sentence;
  document.getElementById("messages").prepend(message);
}

addEventListener("pagehide", () => {
  const posts = [...waiting].filter(([ctx]) => ctx.request.method === "POST");
  tab[memory] = posts.map(([, tap]) => `‘${tap.name}’`).join(", ");
});
if (tab[memory]) say(`Still waiting when this page was left, so check whether each counted: ${tab[memory]}.`);
delete tab[memory];
// Without a listener, iOS does not show :active while a finger is down.
document.addEventListener("touchstart", () => {}, { passive: true });
