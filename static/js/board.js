// The banker's board: its sheet, its arrow keys, and what a tap was aimed at.
// `AIM_MS` comes from page.js.
import { addMessage } from "./messages.js";
import { screenId } from "./taps.js";

const live = document.getElementById("live");
const sheet = document.getElementById("sheet");
const on = (name, listener) => document.addEventListener(name, listener);
const ARROWS = {
  ArrowLeft: { down: 0, across: -1 },
  ArrowRight: { down: 0, across: 1 },
  ArrowUp: { down: -1, across: 0 },
  ArrowDown: { down: 1, across: 0 },
};

function openSheet() {
  if (!sheet.open) sheet.showModal();
  const refused = sheet.querySelector(".problem")?.closest(".field");
  const first = refused?.querySelector("input:enabled") || sheet.querySelector("[autofocus]") || sheet.querySelector("h1");
  first.focus();
  if (first.select) first.select();
  refused?.scrollIntoView({ block: "center" });
}
on("open-sheet", openSheet);
on("close-sheet", () => sheet.close());

// A sheet that came with the page is open but not yet modal.
if (sheet.open) {
  sheet.open = false;
  openSheet();
}
// A reload should show the board, and neither open this sheet nor post its form again.
history.replaceState(null, "", document.getElementById("taps").action);

// A touch beside a sheet closes it, unless that would throw away what has been typed into it.
sheet.addEventListener("click", ({ target }) => {
  if (target === sheet && !sheet.querySelector("input:not([type=hidden])")) sheet.close();
});

// An error is about what was sent, so it goes as soon as that is changed.
sheet.addEventListener("input", ({ target }) => {
  target.removeAttribute("aria-invalid");
  target.closest(".field")?.querySelector(".problem")?.remove();
  if (!sheet.querySelector(".problem")) document.getElementById("sheet-messages").replaceChildren();
});

// A sheet is locked while its tap waits. hx-disable would act only once the taps ahead had been answered.
function setLocked(ctx, locked) {
  const fields = ctx.sourceElement.closest("#sheet-fields");
  if (fields && ctx.request.submitter) fields.disabled = locked;
}
on("htmx:config:request", ({ detail }) => setLocked(detail.ctx, true));
on("htmx:finally:request", ({ detail }) => setLocked(detail.ctx, false));

// If a sheet was closed while it waited, its answer becomes a message and does not open it again.
on("htmx:before:swap", ({ detail: { ctx, tasks } }) => {
  const task = tasks.find((each) => each.target === sheet);
  if (!task || sheet.open || !sheet.contains(ctx.sourceElement)) return;
  const problem = task.fragment.querySelector(".problems");
  if (problem) addMessage(`${sheet.querySelector("h1").textContent}: ${problem.textContent}`);
  ctx.hx.trigger = null;
});

// A finger that comes down just after another banker's move is drawn was aimed at the board before it.
// So its tap says that it saw that board, and the server judges it like any other late tap.
let boardsReplaced = [];
let pressedAt = 0;
const aimedAt = (time) => boardsReplaced.filter((board) => time < board.until);
on("click", (event) => (pressedAt = event.timeStamp));
live.addEventListener("changing", ({ detail: next }) => {
  const { move, showing } = live.dataset;
  if (Number(next.move) <= Number(move)) return;
  const replaced = { showing, until: Infinity };
  boardsReplaced = next.by === screenId ? [] : [...aimedAt(performance.now()), replaced];
  // The second starts once the new board is drawn, which takes a slow tablet a while.
  setTimeout(() => (replaced.until = performance.now() + AIM_MS));
});
on("htmx:config:request", ({ detail: { ctx } }) => {
  const [oldest] = aimedAt(pressedAt);
  if (oldest && ctx.sourceElement.id === "taps") ctx.request.body.set("showing", oldest.showing);
});

live.addEventListener("keydown", (event) => {
  const row = event.target.closest(".row");
  const arrow = ARROWS[event.key];
  if (!row || !arrow) return;
  event.preventDefault();
  const rows = [...row.parentNode.children];
  const column = [...row.children].indexOf(event.target);
  rows[rows.indexOf(row) + arrow.down]?.children[column + arrow.across]?.focus();
});

// A button such as Deal goes when its work is done. If it had the focus, the grid's first cell takes it.
live.addEventListener("changing", () => {
  const focused = document.activeElement;
  if (!live.contains(focused)) return;
  setTimeout(() => {
    if (focused.isConnected) return;
    live.querySelector(".player + button, #results, #next-game")?.focus({ preventScroll: true });
  });
});
