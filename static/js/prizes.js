// The prize-giving: when a game ends, replay it as a race and then raise the podium.
import { gallop, motionIsWelcome } from "./gallop.js";

const AT_THE_POST_MS = 800;

// The browser calls connectedCallback when an update first puts this element on the page.
customElements.define("prize-giving", class extends HTMLElement {
  connectedCallback() {
    // htmx may add the element first, and what is inside it a moment later.
    if (!this.hasBeenShown && motionIsWelcome()) queueMicrotask(() => this.begin());
    this.hasBeenShown = true;
  }

  async begin() {
    const replay = this.querySelector(".replay");
    if (!replay) return;
    await play(replay);
    raisePodium(this);
  }
});

// Resolves when the race is over, or has been skipped.
async function play(replay) {
  const frames = JSON.parse(replay.dataset.frames)
    .map(([caption, positions, figures]) => ({ caption, positions, figures }));
  const seconds = parseFloat(getComputedStyle(replay).getPropertyValue("--replay"));
  const duration = seconds * 1000 - AT_THE_POST_MS;
  const lanes = [...replay.querySelectorAll(".lane")];
  replay.hidden = false;

  for (const lane of lanes) {
    // A latecomer waits at the start until they have joined.
    const positions = frames.map((frame) => frame.positions[lane.dataset.player] ?? 0);
    gallop(lane.querySelector("race-runner"), positions, duration, "linear");
  }
  function showFigures({ caption, figures }) {
    replay.querySelector(".caption").textContent = caption;
    for (const lane of lanes) {
      lane.querySelector(".figure").textContent = figures[lane.dataset.player] ?? "";
    }
  }
  const timers = frames.map((frame, n) => setTimeout(showFigures, (duration * n) / (frames.length - 1), frame));

  await timeOrTap(duration + AT_THE_POST_MS);
  timers.forEach(clearTimeout);
  replay.getAnimations({ subtree: true }).forEach((animation) => animation.cancel());
  replay.hidden = true;
}

// Resolves after this long, or at a tap or a key, which still does whatever else it would do.
function timeOrTap(milliseconds) {
  const listening = new AbortController();
  return new Promise((resolve) => {
    setTimeout(resolve, milliseconds);
    addEventListener("click", resolve, { signal: listening.signal });
    addEventListener("keydown", resolve, { signal: listening.signal });
  }).then(() => listening.abort());
}

// Third place comes up first, then second, then the winner, and then everyone else.
function raisePodium(prizes) {
  const steps = [...prizes.querySelectorAll(".step")].reverse();
  const inTurn = [...steps, ...prizes.querySelectorAll(".verdict, .also-ran")];
  inTurn.forEach((element, turn) => {
    const rise = { opacity: [0, 1], transform: ["translateY(1em)", "none"] };
    element.animate(rise, { duration: 450, delay: 220 * turn, easing: "ease-out", fill: "backwards" });
  });
}
