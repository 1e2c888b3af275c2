// The results: copied, shared, printed and saved as a picture.
import { savePicture } from "./picture.js";

const chat = () => document.getElementById("chat");
const actions = {
  picture: ({ currentTarget }) => savePicture(JSON.parse(currentTarget.dataset.picture)),
  print: () => print(),
  share: () => navigator.share({ text: chat().value }).catch(() => {}),
  // The clipboard API is missing over plain http, where this older way still works.
  copy() {
    chat().select();
    chat().setSelectionRange(0, chat().value.length);
    const copied = document.execCommand("copy");
    document.getElementById("copied").textContent = copied ? "Copied." : "Selected: now choose Copy.";
  },
};
for (const [id, action] of Object.entries(actions)) {
  document.getElementById(id).addEventListener("click", action);
}
document.body.classList.add("has-script");
document.body.classList.toggle("can-share", "share" in navigator);
