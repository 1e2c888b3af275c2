// Takes results home: as a picture, or as text for a group chat.
import { drawPicture } from "./picture.js";

const byId = (id) => document.getElementById(id);

// Keeps the picture on the page up to date, so that it can be saved or long-pressed at any moment.
customElements.define("shared-picture", class extends HTMLElement {
  static observedAttributes = ["picture"];

  connectedCallback() {
    this.redraw();
  }

  attributeChangedCallback() {
    if (this.isConnected) this.redraw();
  }

  redraw() {
    const json = this.getAttribute("picture");
    if (json === this.json) return;
    this.json = json;
    // Each drawing waits for the one before, so that the newest is the one that stays.
    this.drawn = Promise.allSettled([this.drawn]).then(() => this.show(JSON.parse(json)));
  }

  async show(picture) {
    const png = await drawPicture(picture);
    const image = this.querySelector("img");
    URL.revokeObjectURL(image.src);
    image.src = URL.createObjectURL(png);
    image.hidden = false;
    return { href: image.src, download: picture.file };
  }
});

async function savePicture() {
  const link = await byId("shared-picture").drawn;
  Object.assign(document.createElement("a"), link).click();
  byId("sharing-hint").textContent = "If it will not save, press and hold the picture.";
}

// The clipboard API is missing over plain http, where selecting the text and copying it still works.
function copyText() {
  const chat = byId("chat");
  document.body.classList.add("shows-chat");
  chat.select();
  chat.setSelectionRange(0, chat.value.length);
  const copied = document.execCommand("copy");
  byId("sharing-hint").textContent = copied ? "Copied. Now paste it into the chat." : "Selected: now choose Copy.";
}

const ACTIONS = { "save-picture": savePicture, "copy-text": copyText };
document.addEventListener("click", ({ target }) => ACTIONS[target.id]?.());
document.body.classList.add("has-script");
