// The setup page. The server redraws the form after each change: this adds what that cannot do.
const form = document.getElementById("setup-form");
const boxes = [...form.querySelectorAll(".seat > input")];

// A regular's button fills the next box at once, so that quick taps on several all count.
form.addEventListener("click", (event) => {
  const button = event.target.closest(".regular");
  if (!button) return;
  event.preventDefault();
  const empty = boxes.find((box) => !box.value.trim());
  const seated = boxes.some((box) => box.value === button.value);
  if (!empty || seated) return;
  empty.value = button.value;
  empty.dispatchEvent(new Event("input", { bubbles: true }));
});

// Typing cancels the request before it, so each request carries the suggestion until one is answered.
form.addEventListener("click", (event) => {
  const button = event.target.closest("[name=suggestion]");
  if (button) form.elements.suggestion_on_its_way.value = button.value;
});

// Enter in a name goes on to the next box. In an empty name, or the last, it starts the game.
form.addEventListener("keydown", (event) => {
  const box = event.target;
  if (event.key !== "Enter" || event.isComposing || !box.matches("input")) return;
  event.preventDefault();
  if (!boxes.includes(box)) return;
  const next = boxes[boxes.indexOf(box) + 1];
  if (next && box.value.trim()) next.focus();
  else document.getElementById("start-game").click();
});

// A morph changes only attributes, which a choice stops following once it has been touched.
document.addEventListener("htmx:after:swap", () => {
  for (const choice of form.querySelectorAll("[type=radio], [type=checkbox]")) choice.checked = choice.defaultChecked;
  for (const option of form.querySelectorAll("option[selected]")) option.selected = true;
});

// After Back or a reload, the address brings back the same form, with the same token.
function keepInTheAddress() {
  const fields = new URLSearchParams(new FormData(form));
  fields.delete("csrf_token");
  history.replaceState(null, "", `${new URL(form.action).pathname}?${fields}`);
}

// Safari refuses more than 100 changes of address in 30 seconds, so those made by typing are gathered up.
let isDue = false;
function keepAfter(event) {
  const isTyping = Boolean(event?.inputType);
  if (!isTyping) return keepInTheAddress();
  if (isDue) return;
  isDue = true;
  setTimeout(() => {
    isDue = false;
    keepInTheAddress();
  }, 400);
}
form.addEventListener("submit", keepInTheAddress);
form.addEventListener("input", keepAfter);
document.addEventListener("htmx:after:swap", ({ detail }) => keepAfter(detail.ctx.sourceEvent));
