// "Speak" in the menu: the board's news, read aloud in the browser's own voice.
const speaks = () => Boolean(tab.speak);
const say = (words) => speechSynthesis.speak(Object.assign(new SpeechSynthesisUtterance(words), { lang: "en-GB" }));

function showSwitch() {
  const button = document.getElementById("speak");
  if (!button) return;
  button.hidden = false;
  button.setAttribute("aria-checked", speaks());
}

if (window.speechSynthesis) {
  showSwitch();
  document.addEventListener("open-sheet", showSwitch);
  document.addEventListener("click", ({ target }) => {
    if (target.id !== "speak") return;
    tab.speak = speaks() ? "" : "yes";
    showSwitch();
    speechSynthesis.cancel();
    // An iPad stays silent until something has been said in answer to a tap.
    if (speaks()) say("Speaking.");
  });
  document.getElementById("live").addEventListener("announced", ({ detail }) => {
    if (!speaks()) return;
    // Or eight quick bets would still be being read out when the first horse was played.
    if (speechSynthesis.pending) speechSynthesis.cancel();
    say(detail);
  });
}
