// Puts a newer view of the game on the page, and tells the eye and the ear what changed.
import { morph } from "./morph.js";

export const live = document.getElementById("live");

export function show(next) {
  // The app has been upgraded under this page, whose styles and scripts are now out of date.
  if (next.dataset.build !== document.body.dataset.build) return location.replace(location.href);
  const moves = next.dataset.version - live.dataset.version;
  const focused = document.activeElement;
  morph(live, next);
  if (focused !== document.activeElement && focused.isConnected) focused.focus({ preventScroll: true });
  if (moves) document.getElementById("announcer").textContent = live.dataset.announce.trim();
  if (moves === 1) JSON.parse(live.dataset.flights || "[]").forEach(fly);
}

function fly(accounts) {
  const ends = accounts.map((account) => live.querySelector(`[data-account="${account}"]`));
  if (ends.includes(null) || !live.animate || matchMedia("(prefers-reduced-motion)").matches) return;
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
