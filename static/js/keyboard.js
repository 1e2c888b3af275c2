// Banking without a touch screen: arrow keys cross the grid, and the focus is never left nowhere.
import { live } from "./show.js";

const STEPS = { ArrowLeft: [0, -1], ArrowRight: [0, 1], ArrowUp: [-1, 0], ArrowDown: [1, 0] };

export function listenToArrows() {
  live.addEventListener("keydown", (event) => {
    const row = event.target.closest(".row");
    if (!row || !STEPS[event.key]) return;
    event.preventDefault();
    const [down, across] = STEPS[event.key];
    const grid = Array.from(row.parentNode.children, (each) => Array.from(each.querySelectorAll("button")));
    let y = Array.from(row.parentNode.children).indexOf(row);
    let x = grid[y].indexOf(event.target);
    let cell;
    do {
      y += down;
      x += across;
      cell = grid[y] && grid[y][x];
    } while (cell && cell.disabled);
    if (cell) cell.focus();
  });
}

// Runs an update. If it takes the focused control away, the nearest one that is left gets the focus.
export function keepingFocus(update) {
  const focused = document.activeElement;
  const near = live.contains(focused) && [focused.closest(".row"), focused.closest(".onward"), live];
  update();
  if (!near || (focused.isConnected && !focused.disabled)) return;
  const next = near
    .filter((box) => box && box.isConnected)
    .map((box) => box.querySelector(".cell:enabled, .primary:not(:disabled)"))
    .find(Boolean);
  (next || document.getElementById("open-menu")).focus({ preventScroll: true });
}
