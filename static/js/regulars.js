// The setup page: a regular's button fills the next box at once, where the plain form would reload.
const form = document.querySelector(".setup");
const boxes = Array.from(form.querySelectorAll(".seat > input"));
const memberIn = (box) => form.elements[box.name.replace("player", "member")];
const holds = (name) => boxes.some((box) => box.value.trim() === name);

function isSeated({ value, dataset: { name, numbered } }) {
  const picked = boxes.some((box) => memberIn(box).value === value && box.value.startsWith(name));
  return picked || (!numbered && holds(name));
}

function dimTheSeated() {
  for (const button of form.querySelectorAll(".regular")) {
    if (isSeated(button)) button.setAttribute("aria-disabled", "true");
    else button.removeAttribute("aria-disabled");
  }
}

form.addEventListener("click", (event) => {
  const button = event.target.closest(".regular");
  if (!button) return;
  event.preventDefault();
  const box = boxes.find((each) => !each.value.trim());
  if (!box || isSeated(button)) return;
  const { name, numbered } = button.dataset;
  const namesake = boxes.find((each) => each.value.trim() === name);
  const theirs = namesake && [...form.querySelectorAll(".regular")].find((each) => each.value === memberIn(namesake).value);
  if (theirs && theirs.dataset.numbered) namesake.value = theirs.dataset.numbered;
  box.value = namesake ? numbered : name;
  memberIn(box).value = button.value;
  dimTheSeated();
});
form.addEventListener("input", dimTheSeated);
document.addEventListener("htmx:after:swap", dimTheSeated);
dimTheSeated();
