// Draws the picture of some results. companion/results/picture.py says what is in it.
// The picture is a column of sections. Each says how tall it is, and has a function that draws it at a given top.
import { Pen, imageOf, themed } from "./pen.js";

const WIDTH = 1080;
const MARGIN = 40;
const GAP = 24;
const INNER = WIDTH - 2 * MARGIN;
const LEFT = MARGIN + 32;
const RIGHT = WIDTH - LEFT;
const RIBBONS = { 1: "#e5484d", 2: "#3e8bff", 3: "#ffd43b" };
const PENNANTS = ["#e5484d", "#fbf6e9", "#3e8bff", "#ffd43b", "#2dd4bf"];
const [GOLD, SOFT] = [themed("gold"), themed("soft")];

// Returns the picture as a PNG.
export async function drawPicture(picture) {
  const canvas = document.createElement("canvas");
  const pen = new Pen(canvas);
  const silks = await silksOf(picture.entrants);
  const onPodium = picture.entrants.filter((entrant) => entrant.on_podium);
  const others = picture.entrants.filter((entrant) => !entrant.on_podium);

  const sections = [heading(pen, picture, onPodium.length > 0), headline(pen, picture.headline)];
  if (onPodium.length) sections.push(podium(pen, onPodium, silks));
  if (others.length) sections.push(rows(pen, others, silks, picture.numbered));
  sections.push(...picture.panels.map((each) => panel(pen, each)));
  if (picture.chart) sections.push(chart(pen, picture.chart, silks));

  canvas.width = WIDTH;
  canvas.height = sections.reduce((total, section) => total + section.height + GAP, MARGIN - GAP);
  pen.box(0, 0, canvas.width, canvas.height, themed("ground"));
  let top = 0;
  for (const section of sections) {
    section.draw(top);
    top += section.height + GAP;
  }
  return new Promise((resolve) => canvas.toBlob(resolve));
}

// Returns the colour, jacket and runner of each set of silks, by its number.
async function silksOf(entrants) {
  const silks = {};
  for (const { silks: id } of entrants) {
    silks[id] = {
      colour: document.getElementById(`runner-${id}`).getAttribute("color"),
      jacket: await imageOf(`<use href="#silks-${id}"/>`, 40, 40),
      runner: await imageOf(`<use href="#hind-legs"/><use href="#fore-legs"/><use href="#runner-${id}"/>`, 124, 76),
    };
  }
  return silks;
}

function heading(pen, { title, subtitle, horses }, hasBunting) {
  const band = 150;
  function draw() {
    const room = INNER - 72 * horses.length - 20;
    pen.box(0, 0, WIDTH, band, themed("deep"));
    pen.write(title, MARGIN, 56, { size: 50, serif: true, room });
    pen.write(subtitle, MARGIN, 110, { size: 30, colour: SOFT, room });
    horses.forEach(({ rank, sign, suit }, n) => {
      const x = WIDTH - MARGIN - 72 * (horses.length - n) + 10;
      const ink = { size: 34, serif: true, align: "center", colour: themed("HD".includes(suit) ? "red" : "ink") };
      pen.box(x, 31, 62, 88, themed("cream"), 8);
      pen.write(rank, x + 31, 59, ink);
      pen.write(sign, x + 31, 95, ink);
    });
    for (let x = 0; hasBunting && x < WIDTH; x += 54) {
      pen.shape([[x + 6, band], [x + 48, band], [x + 27, band + 40]], PENNANTS[(x / 54) % PENNANTS.length]);
    }
  }
  return { height: band + 40, draw };
}

function headline(pen, { names, rest }) {
  const size = names.length > 16 ? 56 : 88;
  const style = { size, serif: true, align: "center", colour: GOLD, room: INNER };
  const lines = names ? pen.wrap(names, style) : [];
  const lineHeight = 1.15 * size;
  function draw(top) {
    lines.forEach((line, n) => pen.write(line, WIDTH / 2, top + lineHeight * (n + 0.5), style));
    pen.write(rest, WIDTH / 2, top + lineHeight * lines.length + 30, { ...style, size: 46, colour: themed("cream") });
  }
  return { height: lineHeight * lines.length + 60, draw };
}

// Second place stands to the left of first, and third to its right. Those who tie share a step.
function podium(pen, entrants, silks) {
  const sharing = (place) => entrants.filter((entrant) => entrant.place === place);
  const groups = [2, 1, 3].map(sharing).filter((group) => group.length);
  const columnsOf = (group) => Math.min(group.length, 4 - groups.length);
  const columns = groups.reduce((total, group) => total + columnsOf(group), 0);
  const columnWidth = Math.min(INNER / columns, 400);
  const headroom = 150;
  const steps = groups.map((group) => step(pen, group, columnsOf(group), columnWidth, silks));
  const drops = groups.map(([{ place }]) => headroom + 44 * (place - 1));
  const height = Math.max(...steps.map((each, n) => drops[n] + each.height));
  function draw(top) {
    let x = (WIDTH - columns * columnWidth) / 2;
    steps.forEach((each, n) => {
      each.draw(x, top + drops[n], top + height);
      x += each.width;
    });
    pen.box(MARGIN, top + height - 8, INNER, 8, themed("cream"));
  }
  return { height, draw };
}

function step(pen, group, columns, columnWidth, silks) {
  const [{ place, ordinal }] = group;
  const width = columns * columnWidth;
  const plates = group.map((entrant) => nameplate(pen, entrant, columnWidth - 44));
  const plateHeight = Math.max(...plates.map((plate) => plate.height)) + 20;
  function draw(x, top, floor) {
    pen.box(x + 6, top, width - 12, 48, RIBBONS[place], 20);
    pen.box(x + 6, top + 8, width - 12, 80, themed("panel"), 20);
    pen.box(x + 6, top + 48, width - 12, floor - top - 48, themed("panel"));
    rosette(pen, x + width / 2, top + 68, RIBBONS[place], ordinal);
    const runners = group.map((entrant) => silks[entrant.silks].runner);
    const runnerWidth = Math.min(place === 1 ? 240 : 200, (width - 20) / runners.length);
    runners.forEach((runner, n) => {
      const left = x + width / 2 + runnerWidth * (n - runners.length / 2);
      pen.image(runner, left, top - runnerWidth * (runner.height / runner.width), runnerWidth);
    });
    plates.forEach((plate, n) => {
      plate.draw(x + columnWidth * ((n % columns) + 0.5), top + 156 + plateHeight * Math.floor(n / columns));
    });
  }
  return { width, height: 164 + plateHeight * Math.ceil(group.length / columns), draw };
}

function rosette(pen, x, y, colour, text) {
  for (const side of [-1, 1]) {
    const tail = [[18, 20], [32, 76], [17, 68], [7, 80], [-3, 26]];
    pen.shape(tail.map(([across, down]) => [x + side * across, y + down]), colour);
  }
  for (let petal = 0; petal < 14; petal++) {
    const angle = (2 * Math.PI * petal) / 14;
    pen.dot(x + 33 * Math.cos(angle), y + 33 * Math.sin(angle), 11, colour);
  }
  pen.dot(x, y, 31, themed("cream"));
  pen.write(text, x, y + 1, { size: 27, serif: true, align: "center", colour: themed("ink"), room: 54 });
}

// A name on the podium, with the figures and the award centred under it.
function nameplate(pen, { place, name, score, detail, award }, room) {
  const [usual, lengthy] = place === 1 ? [52, 40] : [38, 30];
  const texts = [
    [name, { size: name.length > 12 ? lengthy : usual, serif: true }],
    [score, { size: 32, bold: true }],
    [detail, { size: 25, colour: SOFT }],
    [award?.title, { size: 28, bold: true, colour: GOLD, spaceAbove: 12 }],
    [award?.fact, { size: 25, colour: SOFT }],
  ];
  const lines = [];
  let height = 0;
  for (const [text, look] of texts.filter(([text]) => text)) {
    const style = { ...look, room, align: "center" };
    height += style.spaceAbove ?? 0;
    for (const line of pen.wrap(text, style)) {
      lines.push({ line, style, middle: height + 0.65 * style.size });
      height += 1.3 * style.size;
    }
  }
  return { height, draw: (x, top) => lines.forEach(({ line, style, middle }) => pen.write(line, x, top + middle, style)) };
}

// Everyone who is not on the podium. Only a league's table is `numbered` with their places.
function rows(pen, entrants, silks, numbered) {
  const rowHeight = 96;
  const height = entrants.length * rowHeight + 16;
  function drawRow({ ordinal, name, score, detail, award, silks: id }, y) {
    const x = LEFT + (numbered ? 180 : 90);
    const room = RIGHT - 280 - x;
    if (numbered) pen.write(ordinal, LEFT, y, { size: 30, colour: SOFT, room: 76 });
    pen.image(silks[id].jacket, x - 90, y - 30, 60);
    pen.write(name, x, award ? y - 17 : y, { size: 36, serif: true, room });
    if (award) pen.write(`${award.title} · ${award.fact}`, x, y + 22, { size: 25, colour: GOLD, room });
    pen.write(score, RIGHT, detail ? y - 17 : y, { size: 34, bold: true, align: "right", room: 260 });
    pen.write(detail, RIGHT, y + 22, { size: 25, colour: SOFT, align: "right", room: 260 });
  }
  function draw(top) {
    pen.box(MARGIN, top, INNER, height, themed("panel"), 24);
    entrants.forEach((entrant, n) => {
      const rowTop = top + 8 + rowHeight * n;
      if (n > 0) pen.box(LEFT, rowTop, RIGHT - LEFT, 2, themed("line"));
      drawRow(entrant, rowTop + rowHeight / 2);
    });
  }
  return { height, draw };
}

function panel(pen, { heading, lines, note }) {
  const noteStyle = { size: 26, colour: SOFT, room: RIGHT - LEFT };
  const noteLines = note ? pen.wrap(note, noteStyle) : [];
  const noteTop = 104 + 52 * lines.length;
  const height = noteTop + 38 * noteLines.length;
  function draw(top) {
    pen.box(MARGIN, top, INNER, height, themed("panel"), 24);
    pen.write(heading, LEFT, top + 48, { size: 34, serif: true, room: RIGHT - LEFT });
    lines.forEach(([words, figure], n) => {
      const y = top + 108 + 52 * n;
      pen.write(words, LEFT, y, { size: 32, room: RIGHT - LEFT - 220 });
      pen.write(figure, RIGHT, y, { size: 32, bold: true, align: "right", room: 200 });
    });
    noteLines.forEach((line, n) => pen.write(line, LEFT, top + noteTop + 38 * n, noteStyle));
  }
  return { height, draw };
}

// The chart comes laid out for the page: each x is a percentage of its width, and each y is in the page's pixels.
function chart(pen, { caption, note, height: pageHeight, series, x_ticks, y_ticks, gaps }, silks) {
  const stretch = 1.7;
  const height = stretch * pageHeight + (note ? 230 : 190);
  const [start, end] = [LEFT + 60, RIGHT - 220];
  const axis = { size: 24, colour: SOFT };
  function draw(top) {
    const x = (percent) => start + ((end - start) * percent) / 100;
    const y = (pixels) => top + 112 + stretch * pixels;
    const winnerLast = [...series].reverse();
    pen.box(MARGIN, top, INNER, height, themed("panel"), 24);
    pen.write(caption, LEFT, top + 48, { size: 34, serif: true });
    for (const [at, label] of y_ticks) {
      pen.line([[start, y(at)], [end, y(at)]], themed("line"), 2);
      pen.write(label, start - 14, y(at), { ...axis, align: "right", room: 72 });
    }
    for (const [at, label] of x_ticks) pen.write(label, x(at), y(pageHeight) + 38, { ...axis, align: "center" });
    for (const { silks: id, points } of winnerLast) {
      const pairs = points.split(" ").map((point) => point.split(",").map(Number));
      pen.line(pairs.map(([across, down]) => [x(across), y(down)]), silks[id].colour, 5);
    }
    for (const [from, width] of gaps) pen.box(x(from), y(-4), x(width) - start, stretch * (pageHeight + 8), "#0b2c21b3");
    for (const { silks: id, label, figure, end_y, label_y } of winnerLast) {
      pen.dot(end, y(end_y), 9, silks[id].colour);
      pen.image(silks[id].jacket, end + 22, y(label_y) - 15, 30);
      pen.write(`${label} ${figure}`, end + 60, y(label_y), { size: 26, room: 175 });
    }
    pen.write(note, LEFT, top + height - 36, { ...axis, room: RIGHT - LEFT });
  }
  return { height, draw };
}
