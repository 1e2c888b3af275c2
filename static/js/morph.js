// Updates the page in place. An element that survives keeps its focus, its scroll position and
// the finger that is on its way down, all of which replacing it would lose.

const KEPT = ["open", "data-pending"];

export function parse(html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  return template.content;
}

export function morph(node, next) {
  if (node.nodeType !== Node.ELEMENT_NODE) {
    if (node.data !== next.data) node.data = next.data;
    return;
  }
  for (const { name } of Array.from(node.attributes)) {
    if (!next.hasAttribute(name) && !KEPT.includes(name)) node.removeAttribute(name);
  }
  for (const { name, value } of Array.from(next.attributes)) {
    if (node.getAttribute(name) !== value) node.setAttribute(name, value);
  }

  const wanted = Array.from(next.childNodes);
  const ids = wanted.map((child) => child.id);
  for (const child of Array.from(node.children)) {
    if (child.id && !ids.includes(child.id)) child.remove();
  }
  let cursor = node.firstChild;
  const dropCursor = () => {
    const spare = cursor;
    cursor = cursor.nextSibling;
    spare.remove();
  };
  for (const child of wanted) {
    const match = child.id
      ? Array.from(node.children).find((old) => old.id === child.id)
      : cursor && !cursor.id && cursor.nodeName === child.nodeName && cursor;
    while (match && cursor !== match && !cursor.id) dropCursor();
    if (match && match === cursor) cursor = cursor.nextSibling;
    else node.insertBefore(match || child, cursor);
    if (match) morph(match, child);
  }
  while (cursor) dropCursor();
}
