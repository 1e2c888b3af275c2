// Keeps one stream of events open while the page is visible, and says when it is out of touch.
import { live } from "./show.js";

const CONNECT_MS = 4000;
const SILENCE_MS = 12000; // Two heartbeats missed.
const RETRY_MS = 600;
const BUSY_MS = 3000;

export function setLink(state) {
  if (document.body.dataset.link === state) return;
  document.body.dataset.link = state;
  document.getElementById("lost").textContent =
    state === "lost" ? "Out of touch with the laptop. These figures may be old." : "";
}

export function follow({ onView, onVersion }) {
  let source, timer;

  function after(ms, action) {
    clearTimeout(timer);
    timer = setTimeout(action, ms);
  }

  function hangUp() {
    clearTimeout(timer);
    if (source) source.close();
  }

  function lost() {
    hangUp();
    setLink("lost");
    after(RETRY_MS, connect);
  }

  function connect() {
    hangUp();
    // A browser allows six connections to a host, so a hidden page gives its own up.
    if (document.hidden) return;
    source = new EventSource(live.dataset.events);
    after(CONNECT_MS, lost);
    source.onerror = lost;
    source.onmessage = (event) => {
      after(SILENCE_MS, lost);
      setLink("live");
      if (onVersion) onVersion(event.data);
    };
    if (onView) source.addEventListener("view", (event) => onView(event.data));
    source.addEventListener("busy", () => {
      hangUp();
      after(BUSY_MS, connect);
    });
  }

  // A phone that wakes can be holding a dead stream that will never report an error.
  function startAfresh() {
    if (document.body.dataset.link !== "lost") setLink("waiting");
    connect();
  }
  document.addEventListener("visibilitychange", startAfresh);
  addEventListener("pageshow", (event) => event.persisted && startAfresh());
  addEventListener("online", startAfresh);
  addEventListener("offline", lost);
  addEventListener("pagehide", hangUp);
  startAfresh();
}
