// Returns a sentence for each fault in the page's layout. The parts that `selector` finds must
// also be on the screen, clear of one another, and large enough to tap.
(selector) => {
  const faults = [];
  const shown = (query) => [...document.querySelectorAll(query)].filter((part) => part.offsetWidth);
  const nameOf = (part) => part.id || part.className;

  if (document.documentElement.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
  for (const sheet of shown("#sheet")) {
    if (sheet.scrollWidth > sheet.clientWidth) faults.push("the sheet scrolls sideways");
  }
  for (const name of shown(".figures .name bdi")) {
    if (name.clientWidth < Math.min(name.scrollWidth, 40)) faults.push("a name has no room");
  }

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  while (texts.nextNode()) {
    const { data, parentElement: holder } = texts.currentNode;
    if (!data.trim() || !holder.offsetWidth || holder.closest(".sr")) continue;
    if (parseFloat(getComputedStyle(holder).fontSize) < 14) faults.push(`‘${data.trim()}’ is under 14 px`);
  }

  for (const label of shown("h1, h2, .option > span, .button, .word")) {
    for (const text of [...label.childNodes].filter((node) => node.data)) {
      for (const word of text.data.matchAll(/\b[A-Z]?[a-z]{2,10}\b/g)) {
        const range = new Range();
        range.setStart(text, word.index);
        range.setEnd(text, word.index + word[0].length);
        if (range.getClientRects().length > 1) faults.push(`${word} is split`);
      }
    }
  }

  const parts = selector ? shown(selector) : [];
  parts.forEach((part, index) => {
    const box = part.getBoundingClientRect();
    if (box.left < 0 || box.right > innerWidth) faults.push(`${nameOf(part)} is off the screen`);
    if (part.matches("button, a")) {
      if (Math.min(box.width, box.height) < 44) faults.push(`${nameOf(part)} is small`);
      const overflow = Math.max(part.scrollWidth - part.clientWidth, part.scrollHeight - part.clientHeight);
      if (overflow > 1) faults.push(`${nameOf(part)} is cut`);
    }
    for (const other of parts.slice(index + 1)) {
      const otherBox = other.getBoundingClientRect();
      const across = Math.min(box.right, otherBox.right) - Math.max(box.left, otherBox.left);
      const down = Math.min(box.bottom, otherBox.bottom) - Math.max(box.top, otherBox.top);
      if (across > 1 && down > 1) faults.push(`${nameOf(part)} overlaps ${nameOf(other)}`);
    }
  });
  return faults;
}
