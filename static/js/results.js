// The results: kept up to date, copied, shared and printed.
import { follow, setLink } from "./follow.js";
import { parse } from "./morph.js";
import { show } from "./show.js";

let behind = false;
let fetching = false;

async function catchUp() {
  if (fetching || !behind) return;
  fetching = true;
  behind = false;
  try {
    const reply = await fetch(location.href, { headers: { "HX-Request": "true" } });
    show(parse(await reply.text()).getElementById("live"));
    setTimeout(catchUp);
  } catch (error) {
    behind = true;
    setLink("lost");
  }
  fetching = false;
}

follow({ onView: () => (behind = true), onVersion: catchUp });

const chat = () => document.getElementById("chat");
const actions = {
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
