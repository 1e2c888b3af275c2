// A page that only follows a game reloads itself until htmx has brought it a message from the app.
// A television's browser may be too old for htmx and for every other script here, so this one is in ES5.
// biome-ignore-all lint/complexity/useArrowFunction: ES5 has no arrow functions.
(function () {
  var RELOAD_MS = 5000;

  // The page is tried first, since a reload while the app is away would leave an error page for good.
  function reloadIfAnswered() {
    if (!document.querySelector("[data-or-reload]")) return;
    var request = new XMLHttpRequest();
    request.open("GET", location.href);
    request.timeout = RELOAD_MS;
    request.onloadend = function () {
      if (timer === null) return;
      if (request.status === 200) location.reload();
      else document.body.setAttribute("data-link", "lost");
    };
    request.send();
  }

  var timer = setInterval(reloadIfAnswered, RELOAD_MS);
  document.addEventListener("htmx:sse:before:message", function () {
    clearInterval(timer);
    timer = null;
  });
})();
