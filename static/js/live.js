// A live page: refuse an older view, notice a silent stream, and show what has just changed.
// Other scripts can listen on #live for "changing", just before an update, and for "announced".
const SILENCE_MS = 2200;
const live = document.getElementById("live");
const on = (name, listener) => document.addEventListener(name, listener);
const pastBoots = new Set();
let watchdog, connection;

// A view's id is "boot:revision", where the boot changes each time that the server starts.
// A restarted server is believed whatever its revision, as it may have been restored from a backup.
// This also notes each boot that has been replaced. A revision that is not a number is never old.
function isOld(viewId) {
  const [boot, revision] = viewId.split(":");
  const [shownBoot, shownRevision] = live.dataset.view.split(":");
  if (boot === shownBoot) return Number(revision) <= Number(shownRevision);
  if (pastBoots.has(boot)) return true;
  pastBoots.add(shownBoot);
  return false;
}

// The stream often brings a tap's view just ahead of its reply, which then need not be parsed.
on("htmx:after:request", ({ detail: { ctx } }) => {
  const viewId = ctx.response.headers.get("Only-View");
  if (viewId && isOld(viewId)) ctx.text = "";
});

on("htmx:before:swap", ({ detail: { tasks } }) => {
  const task = tasks.find((each) => each.type === "oob" && each.target === live);
  if (!task) return;
  const next = task.fragment.firstElementChild.dataset;
  if (isOld(next.view)) {
    tasks.splice(tasks.indexOf(task), 1);
  } else if (next.build !== live.dataset.build) {
    // The app has been upgraded under this page, whose styles and scripts are now out of date.
    location.reload();
  } else {
    live.dispatchEvent(new CustomEvent("changing", { detail: next }));
    if (isNews(next)) announceOncePainted(next.announce.trim(), next.flights);
  }
});

// Two moves in a row can be told in the same words, so a new version is news as well.
function isNews(next) {
  const shown = live.dataset;
  return Boolean(next.announce) && (next.announce !== shown.announce || next.showing !== shown.showing);
}

function announceOncePainted(words, flights) {
  const announce = () => {
    document.getElementById("announcer").textContent = words;
    live.dispatchEvent(new CustomEvent("announced", { detail: words }));
    if (flights && !matchMedia("(prefers-reduced-motion)").matches) flights.split(" ").forEach(flyChips);
  };
  requestAnimationFrame(() => setTimeout(announce));
}

// A flight names two accounts, such as "QD>2" for chips that go from the Queen of diamonds to player 2.
function flyChips(flight) {
  const ends = flight.split(">").map((account) => live.querySelector(`[data-account="${account}"]`));
  if (ends.includes(null)) return;
  const path = ends.map((end) => {
    const box = (end.querySelector(".chip") || end.lastElementChild || end).getBoundingClientRect();
    return { transform: `translate(${box.left + box.width / 2}px, ${box.top + box.height / 2}px)` };
  });
  for (const delay of [0, 70, 140]) {
    const chip = document.body.appendChild(document.createElement("span"));
    chip.className = "chip flying";
    const animation = chip.animate(path, { duration: 550, delay, easing: "ease-in-out", fill: "both" });
    animation.onfinish = () => chip.remove();
  }
}

// The link is "live", "waiting" or "lost". Whichever it is, the stream is reopened if it stays silent.
function setLink(state, patienceMs = SILENCE_MS) {
  if (document.body.dataset.link !== state) document.body.dataset.link = state;
  clearTimeout(watchdog);
  watchdog = setTimeout(reconnect, patienceMs);
}

function reconnect() {
  if (document.hidden) return;
  setLink(document.body.dataset.link === "live" ? "waiting" : "lost");
  useUpIdleConnections();
  hangUp();
}

// Ends the stream, which then connects again by itself.
function hangUp() {
  connection?.reader?.cancel();
}

// When the Wi-Fi drops, every open connection dies without a word, and the browser would try each
// idle one in turn. Using them all up at once makes it open a new one.
function useUpIdleConnections() {
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 500);
  const icon = document.querySelector("[rel=icon]").href;
  for (let idle = 0; idle < 5; idle++) {
    fetch(icon, { cache: "no-store", signal: patience.signal }).catch(() => {});
  }
}

on("htmx:sse:before:message", (event) => {
  connection = event.detail.connection;
  setLink("live", SILENCE_MS + connection.config.reconnectDelay);
  const { data, id } = event.detail.message;
  if (data && isOld(id)) event.preventDefault();
});
on("htmx:sse:error", ({ detail }) => {
  if (detail.status === 401 || detail.status === 404) location.reload();
  // htmx would wait twice as long after each failure, but the app may be back at any moment.
  if (detail.connection) detail.connection.attempt = 2;
  document.body.dataset.link = "lost";
});
on("visibilitychange", () => setLink("waiting"));
addEventListener("offline", () => setLink("lost"));
addEventListener("online", reconnect);
setLink("waiting");
