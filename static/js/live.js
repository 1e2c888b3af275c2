// A live page: refuse an older view, notice a silent stream, and show what has just changed.
const SILENCE_MS = 2200;
const live = document.getElementById("live");
const on = (name, listener) => document.addEventListener(name, listener);
const pastBoots = new Set();
let watchdog, connection;

// A restarted server is believed whatever its revision, as it may have been restored from a backup.
function isOld(view) {
  const [boot, revision] = view.split(":");
  const [shownBoot, shown] = live.dataset.view.split(":");
  if (boot === shownBoot) return Number(revision) <= Number(shown);
  if (pastBoots.has(boot)) return true;
  pastBoots.add(shownBoot);
  return false;
}

// The stream often brings a tap's view just ahead of its reply, which need not then be parsed.
on("htmx:after:request", ({ detail: { ctx } }) => {
  const view = ctx.response.headers.get("Only-View");
  if (view && isOld(view)) ctx.text = "";
});

on("htmx:before:swap", ({ detail: { tasks } }) => {
  const task = tasks.find((each) => each.type === "oob" && each.target === live);
  const next = task && task.fragment.firstElementChild.dataset;
  if (!next) return;
  if (isOld(next.view)) return tasks.splice(tasks.indexOf(task), 1);
  // The app has been upgraded under this page, whose styles and scripts are now out of date.
  if (next.build !== live.dataset.build) return location.reload();
  live.dispatchEvent(new CustomEvent("changing", { detail: next }));
  if (!next.announce || next.announce === live.dataset.announce) return;
  const { announce, flights = "[]" } = next;
  // Once the new figures have been painted, so that nothing holds them up.
  requestAnimationFrame(() => setTimeout(() => {
    document.getElementById("announcer").textContent = announce.trim();
    live.dispatchEvent(new CustomEvent("announced", { detail: announce }));
    JSON.parse(flights).forEach(fly);
  }));
});

function fly(accounts) {
  const ends = accounts.map((account) => live.querySelector(`[data-account="${account}"]`));
  if (ends.includes(null) || matchMedia("(prefers-reduced-motion)").matches) return;
  const path = ends.map((end) => {
    const box = (end.querySelector(".chip, .stack-of") || end).getBoundingClientRect();
    return { transform: `translate(${box.left + box.width / 2}px, ${box.top + box.height / 2}px)` };
  });
  for (const delay of [0, 70, 140]) {
    const chip = document.body.appendChild(document.createElement("span"));
    chip.className = "chip flying";
    chip.animate(path, { duration: 550, delay, easing: "ease-in-out", fill: "both" }).onfinish = () => chip.remove();
  }
}

function expectNews(link, within = SILENCE_MS) {
  if (document.body.dataset.link !== link) document.body.dataset.link = link;
  clearTimeout(watchdog);
  watchdog = setTimeout(hangUp, within);
}

// When the Wi-Fi drops, every open connection dies without a word, and the browser would try each
// idle one in turn. Using them all up at once leaves it to open a new one.
function hangUp() {
  if (document.hidden) return;
  expectNews(document.body.dataset.link === "live" ? "waiting" : "lost");
  const patience = new AbortController();
  setTimeout(() => patience.abort(), 500);
  const icon = document.querySelector("[rel=icon]").href;
  for (let idle = 0; idle < 5; idle++) fetch(icon, { cache: "no-store", signal: patience.signal }).catch(() => {});
  if (connection && connection.reader) connection.reader.cancel();
}

on("htmx:sse:before:message", (event) => {
  connection = event.detail.connection;
  expectNews("live", SILENCE_MS + connection.config.reconnectDelay);
  const { data, id } = event.detail.message;
  if (data && isOld(id)) event.preventDefault();
});
on("htmx:sse:error", ({ detail }) => {
  if (detail.status === 401 || detail.status === 404) location.reload();
  // htmx would wait twice as long each time, but the laptop is next door and may be back at once.
  if (detail.connection) detail.connection.attempt = 2;
  document.body.dataset.link = "lost";
});
on("visibilitychange", () => expectNews("waiting"));
addEventListener("offline", () => expectNews("lost"));
addEventListener("online", hangUp);
expectNews("waiting");
