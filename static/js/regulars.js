// The setup page: a regular's button fills the next box at once, where the plain form would reload.
const form = document.querySelector(".setup");
const boxes = Array.from(form.querySelectorAll(".seat > input"));
const isSeated = (name) => boxes.some((box) => box.value.trim() === name);

function dimTheSeated() {
  for (const button of form.querySelectorAll(".regular")) {
    if (isSeated(button.value)) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

form.addEventListener("click", (event) => {
  const button = event.target.closest(".regular");
  if (!button) return;
  event.preventDefault();
  const box = boxes.find((each) => !each.value.trim());
  if (box && !isSeated(button.value)) box.value = button.value;
  dimTheSeated();
});
form.addEventListener("input", dimTheSeated);
document.addEventListener("htmx:after:swap", dimTheSeated);
dimTheSeated();
