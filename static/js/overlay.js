// Shows a sheet over the board as a modal dialog. Safari 15.0 has no <dialog> to do it.
import { live } from "./show.js";

const overlay = document.getElementById("overlay");
const FOCUSABLE = "a[href], button:enabled, input:enabled:not([type=hidden]), summary";
let opener = null;

export function openSheet(sheet, from) {
  if (overlay.hidden) opener = from;
  sheet.setAttribute("role", "dialog");
  sheet.setAttribute("aria-modal", "true");
  sheet.setAttribute("aria-labelledby", "sheet-title");
  overlay.replaceChildren(sheet);
  overlay.hidden = false;
  overlay.scrollTop = 0;
  (sheet.querySelector("[aria-invalid], [autofocus]") || sheet.querySelector("h1")).focus();
}

export function closeSheet() {
  if (overlay.hidden) return;
  overlay.hidden = true;
  overlay.replaceChildren();
  (live.querySelector(`[id="${opener.id}"]`) || document.getElementById("open-menu")).focus({ preventScroll: true });
}

export function listenToOverlay() {
  overlay.addEventListener("click", (event) => {
    // A stray touch beside a form must not throw away what has been typed into it.
    const beside = event.target === overlay && !overlay.querySelector("input:not([type=hidden])");
    if (beside || event.target.closest("[data-close]")) {
      event.preventDefault();
      closeSheet();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (overlay.hidden) return;
    if (event.key === "Escape") closeSheet();
    if (event.key !== "Tab") return;
    const stops = Array.from(overlay.querySelectorAll(FOCUSABLE)).filter(
      (stop) => stop.matches("summary") || !stop.closest("details:not([open])"),
    );
    if (event.shiftKey) stops.reverse();
    const at = document.activeElement;
    if (at === stops[stops.length - 1] || !overlay.contains(at) || (event.shiftKey && at.matches("h1"))) {
      event.preventDefault();
      stops[0].focus();
    }
  });
}
