// The banker's board: its sheet, its keyboard, and a screen that stays on.
import { say } from "./taps.js";

const live = document.getElementById("live");
const sheet = document.getElementById("sheet");
const on = (name, listener) => document.addEventListener(name, listener);
const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

function openSheet() {
  if (!sheet.open) sheet.showModal();
  const first = sheet.querySelector("[aria-invalid], [autofocus]") || sheet.querySelector("h1");
  first.focus();
  if (first.select) first.select();
}
on("open-sheet", openSheet);
on("close-sheet", () => sheet.close());
if (sheet.open) {
  sheet.open = false;
  openSheet();
}
// A reload should show the board, and neither open this sheet nor post its form again.
history.replaceState(null, "", document.getElementById("taps").action);

// A stray touch beside a form must not throw away what has been typed into it.
sheet.addEventListener("click", ({ target }) => {
  if (target === sheet && !sheet.querySelector("input:not([type=hidden])")) sheet.close();
});

// hx-disable would act only once the taps ahead of this one had been answered.
const lock = (locked) => ({ detail: { ctx } }) => {
  const fields = ctx.sourceElement.closest("#sheet-fields");
  if (fields && ctx.request.submitter) fields.disabled = locked;
};
on("htmx:config:request", lock(true));
on("htmx:finally:request", lock(false));

// The answer to a sheet that was closed while it waited does not open it again.
on("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const task = tasks.find((each) => each.target === sheet);
  if (!task || sheet.open || !sheet.contains(ctx.sourceElement)) return;
  const problem = task.fragment.querySelector(".problems");
  if (problem) say(`${sheet.querySelector("h1").textContent}: ${problem.textContent}`);
  ctx.hx.trigger = null;
});

live.addEventListener("keydown", (event) => {
  const row = event.target.closest(".row");
  if (!row || !STEPS[event.key]) return;
  event.preventDefault();
  const [down, across] = STEPS[event.key];
  const rows = [...row.parentNode.children];
  const cells = (each) => (each ? [...each.querySelectorAll("button")] : []);
  const next = cells(rows[rows.indexOf(row) + down])[cells(row).indexOf(event.target) + across];
  if (next) next.focus();
});

// A control such as Deal goes when its work is done, and must not take the keyboard's place with it.
live.addEventListener("changing", () => {
  const focused = document.activeElement;
  if (!live.contains(focused)) return;
  setTimeout(() => focused.isConnected || live.querySelector(".cell, .podium button").focus({ preventScroll: true }));
});

async function stayAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  const held = await navigator.wakeLock.request("screen").catch(() => null);
  document.body.classList.toggle("awake", Boolean(held));
}
on("visibilitychange", stayAwake);
stayAwake();
