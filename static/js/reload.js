// For browsers too old for modules, which get no live updates.
setTimeout(function () { location.reload(); }, 5000);
