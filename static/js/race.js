// The race: a runner gallops to its new place, and the screen follows the table to its next game.
import { gallop, motionIsWelcome } from "./gallop.js";

const GALLOP_MS = 1280;

customElements.define("race-runner", class extends HTMLElement {
  static observedAttributes = ["position"];

  attributeChangedCallback(name, before, after) {
    if (before === null || before === after || !motionIsWelcome()) return;
    gallop(this, [Number(before), Number(after)], GALLOP_MS, "ease-in-out");
  }
});

// The server answers a game that leads on to another with that game's race.
document.getElementById("live").addEventListener("changing", ({ detail }) => {
  if (detail.nextGame) location.reload();
});
