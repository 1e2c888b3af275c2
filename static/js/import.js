// Says that a file is too large before it is sent over the Wi-Fi, not after.
const input = document.getElementById("record");

if (input) {
  input.addEventListener("change", () => {
    const tooLarge = input.files.length && input.files[0].size > input.dataset.most;
    input.setCustomValidity(tooLarge ? input.dataset.tooLarge : "");
    if (tooLarge) input.reportValidity();
  });
}
