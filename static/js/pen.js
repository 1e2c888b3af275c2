// Simple ways to draw on a canvas in the app's own colours and fonts. picture.js draws with them.
const pageStyle = getComputedStyle(document.documentElement);

// The value of one of base.css's variables, such as "gold".
export const themed = (name) => pageStyle.getPropertyValue(`--${name}`);

export class Pen {
  constructor(canvas) {
    this.context = canvas.getContext("2d");
  }

  box(x, y, width, height, colour, radius = 0) {
    const { context } = this;
    const corners = [[x + width, y], [x + width, y + height], [x, y + height], [x, y]];
    context.beginPath();
    context.moveTo(x + radius, y);
    corners.forEach((corner, n) => context.arcTo(...corner, ...corners[(n + 1) % 4], radius));
    context.fillStyle = colour;
    context.fill();
  }

  dot(x, y, radius, colour) {
    this.box(x - radius, y - radius, 2 * radius, 2 * radius, colour, radius);
  }

  line(points, colour, width) {
    this.trace(points);
    Object.assign(this.context, { strokeStyle: colour, lineWidth: width, lineJoin: "round" }).stroke();
  }

  shape(points, colour) {
    this.trace(points);
    Object.assign(this.context, { fillStyle: colour }).fill();
  }

  trace(points) {
    this.context.beginPath();
    points.forEach((point) => this.context.lineTo(...point));
  }

  // Writes one line, whose middle is at y. Text that is too long for its room is set smaller, never cut.
  write(text, x, y, style) {
    const { size, room = Infinity, colour = themed("cream"), align = "left" } = style;
    const fitted = Math.min(size, Math.floor((size * room) / this.widthOf(text, style)));
    this.setFont({ ...style, size: fitted });
    Object.assign(this.context, { fillStyle: colour, textAlign: align, textBaseline: "middle" }).fillText(text, x, y);
  }

  // Splits text, after its spaces and hyphens, into lines that fit the room.
  wrap(text, style) {
    const lines = [];
    let line = "";
    for (const word of text.match(/[^ -]*[ -]|[^ -]+/g)) {
      if (line && this.widthOf((line + word).trim(), style) > style.room) {
        lines.push(line.trim());
        line = "";
      }
      line += word;
    }
    return [...lines, line.trim()];
  }

  widthOf(text, style) {
    this.setFont(style);
    return this.context.measureText(text).width || 1;
  }

  setFont({ size, bold, serif }) {
    this.context.font = `${bold || serif ? 700 : 400} ${size}px ${themed(serif ? "serif" : "sans")}`;
  }

  image(image, x, y, width) {
    this.context.drawImage(image, x, y, width, (width * image.height) / image.width);
  }
}

// Returns an image of some SVG, which may use the drawings in the page's sprite.
export async function imageOf(svg, width, height) {
  const sprite = new XMLSerializer().serializeToString(document.querySelector("#sprite defs"));
  const size = `viewBox="0 0 ${width} ${height}" width="${width * 4}" height="${height * 4}"`;
  const file = `<svg xmlns="http://www.w3.org/2000/svg" ${size}>${sprite}${svg}</svg>`;
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([file], { type: "image/svg+xml" }));
  await image.decode();
  URL.revokeObjectURL(image.src);
  return image;
}
