// A drawing in the browser: its characters, the strokes laid on it, and their outlines.
// A stroke is a list of runs, each `[x, y, characters]`.

export const UNDECIDED = "?";

export class Grid {
  constructor(width, height, text = "") {
    Object.assign(this, { width, height });
    this.codes = new Uint8Array(width * height).fill(UNDECIDED.charCodeAt(0));
    this.lay(text.split("\n").map((row, y) => [0, y, row]));
  }

  has(x, y) {
    return x >= 0 && y >= 0 && x < this.width && y < this.height;
  }

  at(x, y) {
    return this.has(x, y) ? String.fromCharCode(this.codes[y * this.width + x]) : UNDECIDED;
  }

  lay(runs, [dx, dy] = [0, 0]) {
    for (const [left, top, glyphs] of runs) {
      for (let step = 0; step < glyphs.length; step++) {
        const [x, y] = [left + dx + step, top + dy];
        if (this.has(x, y)) this.codes[y * this.width + x] = glyphs.charCodeAt(step);
      }
    }
  }

  // The part of the rectangle between two tiles that lies on the grid, if any.
  box([x1, y1], [x2, y2]) {
    const [x, y] = [Math.max(Math.min(x1, x2), 0), Math.max(Math.min(y1, y2), 0)];
    const width = Math.min(Math.max(x1, x2) + 1, this.width) - x;
    const height = Math.min(Math.max(y1, y2) + 1, this.height) - y;
    return width > 0 && height > 0 ? { x, y, width, height } : null;
  }

  // An SVG path for each name that `nameOf` gives to a tile.
  areas(nameOf) {
    const paths = new Map();
    for (let y = 0; y < this.height; y++) {
      for (let x = 0, from = 0, name = null; x <= this.width; x++) {
        const next = x < this.width ? nameOf(x, y) : null;
        if (next === name) continue;
        if (name) paths.set(name, `${paths.get(name) ?? ""}M${from} ${y}H${x}v1H${from}z`);
        [from, name] = [x, next];
      }
    }
    return paths;
  }

  // The SVG path between what is drawn and what is not.
  outline() {
    const isDrawn = (x, y) => this.at(x, y) !== UNDECIDED;
    let path = "";
    for (let y = 0; y <= this.height; y++) {
      for (let x = 0; x <= this.width; x++) {
        const here = isDrawn(x, y);
        if (here !== isDrawn(x, y - 1)) path += `M${x} ${y}h1`;
        if (here !== isDrawn(x - 1, y)) path += `M${x} ${y}v1`;
      }
    }
    return path;
  }
}

export function runsIn(box, glyphAt) {
  const row = (y) => Array.from({ length: box.width }, (_, step) => glyphAt(box.x + step, y)).join("");
  return box ? Array.from({ length: box.height }, (_, step) => [box.x, box.y + step, row(box.y + step)]) : [];
}

// The tiles after `from`, up to `to`. They touch by their sides, so a slanting corridor can be walked.
export function* line(from, to) {
  let [x, y] = from;
  const [dx, dy] = [to[0] - x, to[1] - y];
  for (let across = 0, down = 0; x !== to[0] || y !== to[1]; ) {
    if ((2 * across + 1) * Math.abs(dy) < (2 * down + 1) * Math.abs(dx)) {
      [x, across] = [x + Math.sign(dx), across + 1];
    } else {
      [y, down] = [y + Math.sign(dy), down + 1];
    }
    yield [x, y];
  }
}
