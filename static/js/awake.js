// Nobody touches a television, so it would go to sleep. Browsers offer a wake lock on localhost and https only.
function stayAwake() {
  if (navigator.wakeLock && !document.hidden) navigator.wakeLock.request("screen").catch(() => {});
}

// A page loses its lock when it is hidden, and Safari grants one only after a click.
document.addEventListener("visibilitychange", stayAwake);
document.addEventListener("click", stayAwake);
stayAwake();
