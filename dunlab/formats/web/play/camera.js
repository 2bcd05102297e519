// Draws the part of the level that is round the hero, at the art's own size. CSS enlarges it.

import { clamp, element } from "../common.js";

const REMEMBERED = 0.45; // of full light, for a tile that was seen before
const HERO_LAG = 35; // ms to close about two thirds of a gap
const CAMERA_LAG = 110;
const LIGHT_LAG = 70;
const OVERVIEW_SIDE = 160; // tiles. A level that is no longer is also shown whole at the ending.
const INKS = { solution: "#ffd84d", trail: "#2ee6f0", exit: "#ff5fd2", outline: "#1b1523" };

// Draws a sprite of a sheet on a tile.
export function stamp(pen, sheet, size, sprite, x, y) {
  const from = sprite * size;
  const [left, top] = [from % sheet.width, Math.floor(from / sheet.width) * size];
  pen.drawImage(sheet, left, top, size, size, x * size, y * size, size, size);
}

export class Camera {
  hasFog = true;
  showsSolution = false;

  constructor(frame, canvas, overview, ending) {
    Object.assign(this, { frame, canvas, overview, ending, fog: element("canvas") });
    this.pen = canvas.getContext("2d", { alpha: false });
    new ResizeObserver(() => this.walk && this.fit()).observe(frame);
  }

  watch(walk) {
    if (walk !== this.walk) {
      Object.assign(this, { walk, hero: walk.place(walk.here), isFlipped: false });
      this.light = new Float32Array(walk.known.length).fill(-1);
    }
    this.fit();
  }

  get isClear() {
    return !this.hasFog || this.walk.isOver;
  }

  knows(cell) {
    return this.isClear || this.walk.known[cell] === 1;
  }

  // Screen pixels to one of the art's are a whole number, except when the ending shows it all.
  fit() {
    const { width, height, tileSize } = this.walk.level;
    const { top, width: across, height: down } = this.frame.getBoundingClientRect();
    if (!across) return;
    const { isOver } = this.walk;
    const room = [across, isOver ? Math.min(down, this.ending.getBoundingClientRect().top - top) : down];
    const pixels = (tile) => (tile * devicePixelRatio) / tileSize;
    const least = Math.max(Math.round(pixels(across < 500 ? 26 : 32)), 1);
    const whole = pixels(Math.min(room[0] / width, room[1] / height, 64));
    const isDrawnBack = isOver && Math.max(width, height) <= OVERVIEW_SIDE && whole > 0.1;
    this.isWhole = this.overview.hidden = isDrawnBack || whole >= least;
    this.scale = (isDrawnBack ? whole : Math.max(Math.floor(whole), least)) / devicePixelRatio;
    [this.canvas.width, this.canvas.height] = room.map((side) => Math.ceil(side / this.scale));
    this.canvas.style.width = `${this.canvas.width * this.scale}px`;
    this.canvas.style.imageRendering = isDrawnBack && whole < 2 ? "auto" : "";
    this.span = room.map((side) => side / this.scale / tileSize);
    this.corner = this.aim();
    this.draw(Infinity);
    this.refresh();
  }

  // Where the top left of the picture belongs, in tiles.
  aim() {
    const { level, here } = this.walk;
    const middle = this.isWhole ? [level.width / 2, level.height / 2] : this.walk.place(here).map((at) => at + level.body / 2);
    return middle.map((at, axis) => at - this.span[axis] / 2);
  }

  isHeroUnder(cover) {
    const { left, top, right, bottom } = cover.getBoundingClientRect();
    const [first, last] = [[left, top], [right, bottom]].map(([clientX, clientY]) => this.tileAt({ clientX, clientY }));
    return this.isWhole && this.walk.place(this.walk.here).every((at, axis) => at >= first[axis] - this.walk.level.body && at <= last[axis] + 1);
  }

  tileAt({ clientX, clientY }) {
    const { left, top } = this.canvas.getBoundingClientRect();
    const tile = this.scale * this.walk.level.tileSize;
    return [clientX - left, clientY - top].map((at, axis) => Math.floor(this.corner[axis] + at / tile));
  }

  turn([east, south], isBump) {
    if (east) this.isFlipped = east < 0;
    if (isBump) this.hero = this.hero.map((at, axis) => at + [east, south][axis] * 0.3);
  }

  // Draws frames until nothing moves.
  refresh() {
    if (!this.span) return;
    this.drawOverview();
    if (this.request) return;
    const isCalm = matchMedia("(prefers-reduced-motion: reduce)").matches;
    let before = performance.now();
    const tick = () => {
      const now = performance.now();
      const isMoving = this.draw(isCalm ? Infinity : now - before);
      before = now;
      this.request = isMoving && this.frame.isConnected ? requestAnimationFrame(tick) : 0;
    };
    this.request = requestAnimationFrame(tick);
  }

  draw(elapsed) {
    const { pen, walk } = this;
    const { tileSize: size, backdrop, fog, hero, solution, body } = walk.level;
    let isMoving = false;
    const ease = (from, to, lag) => {
      const next = to + (from - to) * Math.exp(-elapsed / lag);
      if (Math.abs(next - to) < 0.02) return to;
      isMoving = true;
      return next;
    };
    this.hero = walk.place(walk.here).map((to, axis) => ease(this.hero[axis], to, HERO_LAG));
    this.corner = this.aim().map((to, axis) => ease(this.corner[axis], to, CAMERA_LAG));

    pen.resetTransform();
    pen.fillStyle = `rgb(${this.isClear ? backdrop : fog})`;
    pen.fillRect(0, 0, this.canvas.width, this.canvas.height);
    pen.translate(...this.corner.map((at) => -Math.round(at * size)));
    const [left, top] = this.corner.map((at) => Math.floor(at) - 1);
    const [columns, rows] = this.span.map((tiles) => Math.ceil(tiles) + 3);
    const lights = new Float32Array(columns * rows);
    for (let row = 0; row < rows; row++) {
      for (let column = 0; column < columns; column++) {
        const cell = walk.cell(left + column, top + row);
        if (cell < 0) continue;
        const [was, wanted] = [this.light[cell], this.lightOn(cell)];
        this.light[cell] = was < 0 || !wanted ? wanted : ease(was, wanted, LIGHT_LAG);
        lights[row * columns + column] = this.light[cell];
        if (wanted) this.drawTile(cell, left + column, top + row);
      }
    }
    if (!this.isClear) this.drawFog(lights, left, top, columns, rows);
    if (this.showsSolution || walk.isOver) this.drawLine(solution, INKS.solution, 1);
    if (walk.isOver) this.drawLine(walk.trail, INKS.trail, -1);
    const [x, y] = this.hero.map((at) => Math.round(at * size));
    pen.transform(this.isFlipped ? -body : body, 0, 0, body, this.isFlipped ? x + body * size : x, y);
    pen.imageSmoothingEnabled = false;
    stamp(pen, walk.level.usedSheet, size, hero, 0, 0);
    pen.imageSmoothingEnabled = true;
    return isMoving;
  }

  lightOn(cell) {
    const { inSight, walls, known } = this.walk;
    return this.isClear || inSight.has(cell) || walls.has(cell) ? 1 : known[cell] * REMEMBERED;
  }

  drawTile(cell, x, y) {
    const { walk, pen } = this;
    const { drawGround, sheet, usedSheet, tileSize } = walk.level;
    // A secret door shapes the walls round it, so they change with it.
    drawGround(pen, x, y, !this.isClear && walk.around(cell).some((near) => walk.isSecret(near)));
    const piece = walk.piece(cell);
    if (piece?.sprite === undefined || (walk.isSecret(cell) && !this.isClear)) return;
    stamp(pen, walk.used.has(cell) ? usedSheet : sheet, tileSize, piece.sprite, x, y);
  }

  // Three samples a tile each way, stretched smoothly. Where tiles meet, the darkest counts, so
  // that light fades out inside what is seen and gives nothing else away.
  drawFog(lights, left, top, columns, rows) {
    const { tileSize: size, fog } = this.walk.level;
    const image = new ImageData(columns * 3 - 2, rows * 3 - 2);
    for (let y = 1, at = image.width * 4; y < image.height; y++) {
      const [above, below] = [y - 1, y].map((each) => Math.floor(each / 3) * columns);
      for (let x = 0; x < image.width; x++, at += 4) {
        const [west, east] = [Math.floor(Math.max(x - 1, 0) / 3), Math.floor(x / 3)];
        const light = Math.min(lights[above + west], lights[above + east], lights[below + west], lights[below + east]);
        image.data.set(fog, at);
        image.data[at + 3] = 255 * (1 - light);
      }
    }
    Object.assign(this.fog, { width: image.width, height: image.height });
    this.fog.getContext("2d").putImageData(image, 0, 0);
    const sample = size / 3;
    const box = [left * 3 - 0.5, top * 3 - 0.5, image.width, image.height].map((at) => at * sample);
    this.pen.drawImage(this.fog, ...box);
  }

  // Off the middle of the tiles, so that two lines can share a corridor.
  drawLine(cells, ink, side) {
    const { pen, walk } = this;
    const thickness = Math.max(2, 1.5 / this.scale);
    pen.beginPath();
    for (const cell of cells) {
      pen.lineTo(...walk.place(cell).map((at) => (at + walk.level.body / 2) * walk.level.tileSize + side * thickness));
    }
    for (const [strokeStyle, lineWidth] of [[INKS.outline, 2 * thickness], [ink, thickness]]) {
      Object.assign(pen, { strokeStyle, lineWidth }).stroke();
    }
  }

  // What is known of the level, a pixel a tile. On a very large one, only the part round the hero.
  drawOverview() {
    const { walk, overview } = this;
    if (overview.hidden) return;
    const { width, height, solution } = walk.level;
    const sides = [width, height].map((tiles) => Math.min(tiles, OVERVIEW_SIDE));
    const [left, top] = walk
      .place(walk.here)
      .map((at, axis) => clamp(at - (sides[axis] >> 1), 0, [width, height][axis] - sides[axis]));
    const image = new ImageData(...sides);
    const marked = [];
    for (let y = 0, at = 0; y < sides[1]; y++) {
      for (let x = 0; x < sides[0]; x++, at += 4) {
        const cell = (top + y) * width + left + x;
        if (!this.knows(cell) || !(this.isClear ? walk.level.floor[cell] : walk.looksOpen(cell))) continue;
        const piece = walk.piece(cell);
        image.data.fill(piece?.blocks ? 110 : 255, at, at + 3)[at + 3] = walk.inSight.has(cell) ? 190 : 100;
        if (piece?.role === "exit") marked.push([cell, INKS.exit]);
        else if (piece?.lock && !walk.used.has(cell)) marked.push([cell, "#fff"]);
      }
    }
    [overview.width, overview.height] = sides;
    overview.style.setProperty("--shape", sides[0] / sides[1]);
    const pen = overview.getContext("2d");
    pen.putImageData(image, 0, 0);
    const dot = (cell, ink, reach) => {
      const [x, y] = walk.place(cell);
      pen.fillStyle = ink;
      pen.fillRect(x - left - reach, y - top - reach, 2 * reach + 1, 2 * reach + 1);
    };
    if (this.showsSolution || walk.isOver) for (const cell of solution) dot(cell, INKS.solution, 0);
    if (walk.isOver) for (const cell of walk.trail) dot(cell, INKS.trail, 0);
    const reach = Math.round(Math.max(...sides) / 80);
    for (const [cell, ink] of [...marked, [walk.here, INKS.trail]]) dot(cell, ink, reach);
  }
}
