// The banker's board. Every control is a plain form that works without this; this makes it instant.
import { follow, setLink } from "./follow.js";
import { keepingFocus, listenToArrows } from "./keyboard.js";
import { closeSheet, listenToOverlay, openSheet } from "./overlay.js";
import { Queue } from "./queue.js";
import { get, loadHtmx, post } from "./send.js";
import { live, show } from "./show.js";

const SETTLE_MS = 400;
const notice = document.getElementById("notice");
let settleTimer;
let unanswered = ""; // Taps that the server may have recorded without our hearing.
let heard = 0; // The latest version that the server is known to have.
let boardsShown = 0;
let refreshing = false;

class Refused extends Error {}

const queue = new Queue({
  async send(tap) {
    // Within one round of betting a choice cannot mislead, and being current lets a player change
    // their mind and change it back before the first answer comes.
    if (tap.choiceIn === live.dataset.phase) tap.values.seen = live.dataset.version;
    let reply;
    const swap = (fragment) => (reply = fragment);
    await (tap.values ? post(tap.url, tap.values, swap) : get(tap.url, swap));
    accept(reply, tap);
  },
  onFailure(taps, error) {
    const names = taps.map((tap) => `“${tap.name}”`).join(", ");
    if (error instanceof Refused) return say(`Not recorded: ${names}. ${error.message}`);
    say(`${names} did not get through, or the answer was lost. Check the board before you tap again.`);
    unanswered = names;
  },
  onIdle: catchUp,
});

// Shows a reply, and throws if it says that the tap was not recorded.
function accept(fragment, tap) {
  const board = fragment.querySelector("#live");
  const sheet = fragment.querySelector("#sheet");
  if (sheet) {
    heard = Number(sheet.dataset.version);
    openSheet(sheet, tap.button);
    return settle();
  }
  if (!board) throw new Refused(sentenceIn(fragment));
  showBoard(board);
  if (tap.inSheet) {
    // Or a bounce on the sheet's button would land on whatever was beneath it.
    closeSheet();
    settle();
  }
  if (board.dataset.notice) throw new Refused(board.dataset.notice);
}

function sentenceIn(fragment) {
  const signIn = fragment.querySelector("#signed-out");
  if (signIn) location.assign(signIn.getAttribute("href"));
  return fragment.textContent.trim().slice(0, 300);
}

function showBoard(board) {
  const { phase, version } = live.dataset;
  const turned = board.dataset.phase !== phase || "stepped" in board.dataset;
  if (turned && board.dataset.version !== version) settle();
  boardsShown += 1;
  keepingFocus(() => show(board));
}

// For a moment after the controls change their meaning, a tap is a bounce and is ignored.
function settle() {
  document.body.classList.add("settling");
  clearTimeout(settleTimer);
  settleTimer = setTimeout(() => document.body.classList.remove("settling"), SETTLE_MS);
}

function say(sentence) {
  notice.textContent = sentence;
  unanswered = "";
}

// Fetches the board when another banker has moved. It never holds a tap up, and if a tap's own
// board arrives first, this one is older and is thrown away.
async function catchUp() {
  if (queue.busy || refreshing || heard <= live.dataset.version) return;
  refreshing = true;
  const shownBefore = boardsShown;
  try {
    await get(live.dataset.url, (fragment) => {
      const board = fragment.querySelector("#live");
      if (!board) throw new Refused(sentenceIn(fragment));
      if (boardsShown !== shownBefore || queue.busy) return;
      showBoard(board);
      if (unanswered) say(`The board has caught up. See whether ${unanswered} counted after all.`);
    });
    setTimeout(catchUp);
  } catch (error) {
    if (error instanceof Refused) say(error.message);
    else setLink("lost");
  }
  refreshing = false;
}

// Enter in a field clicks the form's button too, so every submission passes through here.
function onClick(event) {
  const button = event.target.closest("button");
  const settling = document.body.classList.contains("settling");
  if (settling && event.target.matches("#overlay")) event.stopPropagation();
  if (!button || !button.form) return;
  event.preventDefault();
  if (settling && button.closest("#taps")) return;
  const form = button.form;
  const tap = { button, name: nameOf(button), inSheet: Boolean(button.closest("#sheet")) };
  tap.url = button.getAttribute("formaction") || form.getAttribute("action");
  if (form.method === "post") {
    tap.values = Object.fromEntries(new FormData(form));
    if (button.name) tap.values[button.name] = button.value;
  } else if (form.querySelector("input")) {
    tap.url += "?" + new URLSearchParams(new FormData(form));
  }
  if (button.hasAttribute("aria-pressed")) tap.choiceIn = live.dataset.phase;
  say("");
  queue.add(tap);
}

function nameOf(button) {
  const copy = button.cloneNode(true);
  copy.querySelectorAll("[aria-hidden]").forEach((part) => part.remove());
  return copy.textContent.trim().replace(/\s+/g, " ") || "Join on a phone";
}

async function stayAwake() {
  if (!navigator.wakeLock || document.hidden) return;
  const lock = await navigator.wakeLock.request("screen").catch(() => null);
  document.body.classList.toggle("awake", Boolean(lock));
}

// Browsers older than Safari 15 keep the plain forms.
if (CSS.supports("aspect-ratio", "1") && document.body.replaceChildren) {
  document.addEventListener("click", onClick, true);
  document.addEventListener("visibilitychange", stayAwake);
  // Without a listener, iOS does not show :active while a finger is down.
  document.addEventListener("touchstart", () => {}, { passive: true });
  addEventListener("load", () => setTimeout(loadHtmx));
  listenToOverlay();
  listenToArrows();
  stayAwake();
  follow({
    onVersion(version) {
      heard = Number(version);
      catchUp();
    },
  });
}
