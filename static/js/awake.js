// Keeps the board or a television from going to sleep. Browsers offer a wake lock on localhost and https only.
let lock;

async function stayAwake() {
  const isHeld = lock?.released === false;
  if (isHeld || !navigator.wakeLock || document.hidden) return;
  lock = await navigator.wakeLock.request("screen").catch(() => null);
}

// A page loses its lock when it is hidden, and Safari grants one only after a click.
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
