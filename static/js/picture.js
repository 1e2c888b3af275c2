// "Save picture": the results drawn on a canvas, for a group chat.
const WIDTH = 1080;
const EDGE = 48;
const LEFT = EDGE + 36;
const RIGHT = WIDTH - LEFT;
const ROW = 68;
const STRETCH = 1.7;
const SANS = 'system-ui, -apple-system, "Segoe UI", Roboto, sans-serif';
const INKS = ["#ffd9a0", "#8fd3ff", "#ffb0a6", "#cfc0ff", "#9be8b0", "#fbf6e9", "#ffb3e1"];
const DASHES = [[], [16, 8], [4, 8], [20, 6, 4, 6], [8, 6], [28, 10], [4, 6, 4, 16], [16, 6, 4, 6, 4, 6]];

const styled = (name) => getComputedStyle(document.documentElement).getPropertyValue(`--${name}`);
let pen;

function box(x, y, width, height, radius, colour) {
  const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
  pen.beginPath();
  pen.moveTo(x + radius, y);
  corners.forEach((corner, n) => pen.arcTo(...corner, ...corners[(n + 1) % 4], radius));
  pen.fillStyle = styled(colour);
  pen.fill();
}

function stroke(points, colour, width, dashes = []) {
  pen.beginPath();
  points.forEach((point) => pen.lineTo(...point));
  pen.setLineDash(dashes);
  Object.assign(pen, { strokeStyle: colour, lineWidth: width, lineJoin: "round" }).stroke();
}

// Text that is too long for its room is set smaller, never cut.
function write(text, x, y, { size, colour = styled("cream"), align = "left", room = RIGHT - LEFT, bold, serif }) {
  const font = (px) => `${bold || serif ? 700 : 400} ${px}px ${serif ? styled("serif") : SANS}`;
  pen.font = font(size);
  pen.font = font(Math.min(size, Math.floor((size * room) / pen.measureText(text).width)));
  Object.assign(pen, { fillStyle: colour, textAlign: align, textBaseline: "middle" }).fillText(text, x, y);
}

function heading({ title, when, horses }) {
  box(0, 0, WIDTH, 160, 0, "deep");
  write(title, EDGE, 60, { size: 50, serif: true, room: 680 });
  write(when, EDGE, 116, { size: 30, colour: styled("soft"), room: 680 });
  horses.forEach(([rank, sign, suit], n) => {
    const x = WIDTH - EDGE - 70 * (4 - n) + 8;
    const ink = { size: 34, serif: true, align: "center", colour: styled("HD".includes(suit) ? "red" : "ink") };
    box(x, 36, 62, 88, 8, "cream");
    write(rank, x + 31, 64, ink);
    write(sign, x + 31, 100, ink);
  });
}

function standings(rows, top) {
  box(EDGE, top, WIDTH - 2 * EDGE, rows.length * ROW + 76, 28, "panel");
  write("Chips", RIGHT, top + 38, { size: 26, colour: styled("soft"), align: "right" });
  rows.forEach(([place, name, net, chips], n) => {
    const y = top + 60 + ROW * (n + 0.5);
    const colour = styled(place === 1 ? "gold" : "cream");
    stroke([[LEFT, y - ROW / 2], [RIGHT, y - ROW / 2]], styled("line"), 2);
    write(place, LEFT + 36, y, { size: 36, colour, align: "right" });
    write(name, LEFT + 64, y, { size: 40, colour, bold: place === 1, room: 480 });
    write(net, RIGHT - 150, y, { size: 32, colour: styled("soft"), align: "right", room: 200 });
    write(chips, RIGHT, y, { size: 42, colour, align: "right", bold: true, room: 130 });
  });
}

function lines({ caption, height, series, x_ticks, y_ticks, gaps }, top) {
  const tall = STRETCH * height;
  const [start, end] = [LEFT + 56, RIGHT - 210];
  const x = (percent) => start + ((end - start) * percent) / 100;
  const y = (pixels) => top + 96 + STRETCH * pixels;
  const axis = { size: 24, colour: styled("soft") };
  box(EDGE, top, WIDTH - 2 * EDGE, tall + 168, 28, "panel");
  write(caption, LEFT, top + 42, { size: 26, colour: styled("soft") });
  for (const [from, width] of gaps) box(x(from), y(0), x(width) - start, tall, 0, "ground");
  for (const [at, label] of y_ticks) {
    stroke([[start, y(at)], [end, y(at)]], styled("line"), 2);
    write(label, start - 12, y(at), { ...axis, align: "right", room: 72 });
  }
  for (const [at, label] of x_ticks) write(label, x(at), y(height) + 38, { ...axis, align: "center" });
  for (const [n, { points, label, label_y, winner }] of [...series.entries()].reverse()) {
    const colour = winner ? styled("gold") : INKS[n % INKS.length];
    const path = points.split(" ").map((point) => point.split(",")).map(([a, b]) => [x(a), y(b)]);
    stroke([...path, [end + 30, y(label_y)], [end + 50, y(label_y)]], colour, winner ? 8 : 4, DASHES[n % DASHES.length]);
    write(label, end + 58, y(label_y), { size: 26, colour, bold: winner, room: 175 });
  }
}

export function savePicture(picture) {
  const { winners, rest, rows, chart } = picture;
  const tableTop = 300 + 84 * winners.length;
  const chartTop = tableTop + rows.length * ROW + 100;
  const height = chartTop + (chart ? STRETCH * chart.height + 192 : 0) + EDGE - 24;
  const canvas = Object.assign(document.createElement("canvas"), { width: WIDTH, height });
  pen = canvas.getContext("2d");
  box(0, 0, WIDTH, height, 0, "ground");
  heading(picture);
  const grand = { align: "center", serif: true };
  winners.forEach((line, n) => write(line, WIDTH / 2, 240 + 84 * n, { ...grand, size: winners[1] ? 64 : 88, colour: styled("gold") }));
  write(rest, WIDTH / 2, tableTop - 60, { ...grand, size: 46 });
  standings(rows, tableTop);
  if (chart) lines(chart, chartTop);
  canvas.toBlob((png) => {
    const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(png), download: picture.file });
    link.click();
  });
}
