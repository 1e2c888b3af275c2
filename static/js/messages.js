// Messages say why a tap did not count. The first shows, and "and 1 more" opens the rest.
// Each goes when it is dismissed, when its own tap counts after all, or with any tap that counts once it has been read.
const READING_MS = 8000;
const strip = document.getElementById("strip");
const list = document.getElementById("messages");
const more = document.getElementById("more-messages");
const msOnShow = new WeakMap();
const readBefore = new WeakMap();
let onShow = { messages: [], since: 0 };

// Adds the time since the last call to the messages that were on show, and notes which are on show from here.
function countTimeOnShow() {
  const now = performance.now();
  for (const message of onShow.messages) msOnShow.set(message, msOnShow.get(message) + now - onShow.since);
  const covered = document.hidden || document.querySelector("dialog[open]");
  const inFront = [...list.children].slice(0, strip.hasAttribute("open") ? undefined : 1);
  onShow = { messages: covered ? [] : inFront, since: now };
}

function welcome(message) {
  msOnShow.set(message, 0);
  for (const other of [...list.children]) {
    if (other !== message && other.dataset.topic === message.dataset.topic) other.remove();
  }
  message.addEventListener("toggle", () => {
    if (!message.open) message.remove();
  });
  strip.scrollTop = 0;
  strip.scrollIntoView({ block: "nearest" });
}

function update() {
  for (const message of [...list.children]) {
    if (message.isConnected && !msOnShow.has(message)) welcome(message);
  }
  const others = list.children.length - 1;
  if (others < 1) strip.removeAttribute("open");
  const isOpen = strip.hasAttribute("open");
  more.hidden = others < 1;
  more.textContent = isOpen ? "Show less" : `and ${others} more`;
  more.setAttribute("aria-expanded", isOpen);
  countTimeOnShow();
}

// The server's replies put their messages straight into the list. A sheet or the strip may open or close.
const observer = new MutationObserver(update);
observer.observe(list, { childList: true });
observer.observe(document.body, { subtree: true, attributeFilter: ["open"] });
document.addEventListener("visibilitychange", countTimeOnShow);
update();

more.addEventListener("click", () => {
  strip.toggleAttribute("open");
  strip.scrollIntoView({ block: "nearest" });
});

// A tap takes away only what had been read when it was made, however long it then waits.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => {
  if (ctx.request.method !== "POST" || !ctx.request.submitter) return;
  countTimeOnShow();
  readBefore.set(ctx, [...list.children].filter((message) => msOnShow.get(message) >= READING_MS));
});
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.response.status !== 200) return;
  const counted = ctx.response.headers.get("Counted");
  const putRight = [...list.children].filter((message) => message.dataset.refused === counted);
  for (const message of [...putRight, ...(readBefore.get(ctx) || [])]) message.remove();
});

export function addMessage(sentence) {
  const message = document.getElementById("message").content.firstElementChild.cloneNode(true);
  message.querySelector("span").textContent = sentence;
  message.dataset.topic = sentence;
  list.prepend(message);
}
