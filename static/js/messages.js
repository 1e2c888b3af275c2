// Messages say why a tap did not count. The newest shows, and "and 1 more" opens the rest.
// Each goes when it is dismissed or, having been up long enough to be read, once it is stale.
const READING_MS = 8000;
const live = document.getElementById("live");
const strip = document.getElementById("strip");
const list = document.getElementById("messages");
const more = document.getElementById("more-messages");
const shownAt = new WeakMap();
const madeAt = new WeakMap();

function welcome(message) {
  shownAt.set(message, performance.now());
  for (const other of [...list.children]) {
    if (other !== message && other.textContent === message.textContent) other.remove();
  }
  message.addEventListener("toggle", () => {
    if (!message.open) message.remove();
  });
  strip.scrollTop = 0;
  strip.scrollIntoView({ block: "nearest" });
}

function showCount() {
  const others = list.children.length - 1;
  if (others < 1) strip.removeAttribute("open");
  const isOpen = strip.hasAttribute("open");
  more.hidden = others < 1;
  more.textContent = isOpen ? "Show less" : `and ${others} more`;
  more.setAttribute("aria-expanded", isOpen);
}

function expireThoseShownBefore(time) {
  for (const message of list.children) {
    const shown = shownAt.get(message);
    if (shown < time) setTimeout(() => message.remove(), shown + READING_MS - performance.now());
  }
}

// The server's replies put their messages straight into the list.
new MutationObserver(() => {
  const newestFirst = [...list.children];
  for (const message of newestFirst) {
    if (message.isConnected && !shownAt.has(message)) welcome(message);
  }
  showCount();
}).observe(list, { childList: true });
[...list.children].forEach(welcome);

more.addEventListener("click", () => {
  strip.toggleAttribute("open");
  showCount();
  strip.scrollIntoView({ block: "nearest" });
});

// A tap that counts makes stale only the messages that were up when it was made. One that was
// already waiting says nothing about whether the banker has seen them.
document.addEventListener("htmx:config:request", ({ detail: { ctx } }) => madeAt.set(ctx, performance.now()));
document.addEventListener("htmx:after:request", ({ detail: { ctx } }) => {
  if (ctx.request.method === "POST" && ctx.response.status === 200) expireThoseShownBefore(madeAt.get(ctx));
});

// The end of a hand makes them all stale. `showing` is "version.round.phase".
export const handOf = (showing) => showing.slice(showing.indexOf("."));
live.addEventListener("changing", ({ detail: next }) => {
  if (handOf(next.showing) !== handOf(live.dataset.showing)) expireThoseShownBefore(Infinity);
});

export function addMessage(sentence) {
  const message = document.getElementById("message").content.cloneNode(true);
  message.querySelector("span").textContent = sentence;
  list.prepend(message);
}
