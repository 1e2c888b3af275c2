// The "Speak" switch: the board's news, read aloud in the browser's own voice.
// `tabStorage` comes from page.js.
const isOn = () => Boolean(tabStorage.speak);

function say(words) {
  speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en-GB" }));
}

function showSwitch() {
  const button = document.getElementById("speak");
  if (!button) return;
  button.hidden = false;
  button.setAttribute("aria-checked", isOn());
  document.getElementById("speak-hint").hidden = false;
}

function flipSwitch({ target }) {
  if (target.id !== "speak") return;
  tabStorage.speak = isOn() ? "" : "yes";
  showSwitch();
  speechSynthesis.cancel();
  if (isOn()) say("Speaking.");
}

function readNews({ detail: news }) {
  if (!isOn()) return;
  // Drop any backlog, or eight quick bets would still be being read out when the first horse was played.
  if (speechSynthesis.pending) speechSynthesis.cancel();
  say(news);
}

if (window.speechSynthesis) {
  showSwitch();
  document.addEventListener("open-sheet", showSwitch);
  document.addEventListener("click", flipSwitch);
  document.getElementById("live").addEventListener("announced", readNews);
  // An iPad keeps each new page silent until that page has spoken during a tap.
  if (isOn()) document.addEventListener("click", () => say(""), { once: true });
}
