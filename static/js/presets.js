// The setup page: a preset fills in its fields, and Enter in a name goes on to the next.
const form = document.querySelector(".setup");

form.addEventListener("change", ({ target }) => {
  if (target.name !== "preset") return;
  for (const [name, value] of Object.entries(JSON.parse(target.dataset.fields))) form.elements[name].value = value;
});
form.addEventListener("submit", () => {
  form.elements.preset_applied.value = form.elements.preset.value;
  // If Back has to fetch this page again, the address gives it the same token, and so the same game.
  const here = new URL(location);
  here.searchParams.set("token", form.elements.token.value);
  if (!here.searchParams.has("sent")) history.replaceState(null, "", here);
});

const names = Array.from(form.querySelectorAll(".seat > input"));
form.addEventListener("keydown", (event) => {
  const next = names.includes(event.target) && names[names.indexOf(event.target) + 1];
  if (event.key === "Enter" && !event.isComposing && next && event.target.value.trim()) {
    event.preventDefault();
    next.focus();
  }
});
