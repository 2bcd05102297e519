// The rules of Play, with no page and no clock. A cell is `y * width + x`.

import { ARROWS } from "../common.js";

const SIGHT = 40; // tiles. No screen shows farther, and it bounds the work of a step.
const SIDES = Object.values(ARROWS);

// One visit to a level, from its start. level.js says what a level holds.
export class Walk {
  used = new Set(); // cells: keys taken, doors opened, secrets found and traps sprung
  inSight = new Set(); // floor cells
  walls = new Set(); // the solid cells round those
  floorSeen = new Set(); // all that were ever in sight
  isOver = false;

  constructor(level) {
    this.level = level;
    this.known = new Uint8Array(level.width * level.height); // 1 where the fog has thinned
    this.open = Uint8Array.from(level.floor); // 1 where it looks like floor
    for (let cell = 0; cell < this.open.length; cell++) {
      if (level.pieceAt[cell] && this.isSecret(cell)) this.open[cell] = 0;
    }
    this.trail = [level.start];
    this.used.add(level.start);
    this.look();
  }

  get here() {
    return this.trail.at(-1);
  }

  get steps() {
    return this.trail.length - 1;
  }

  place(cell) {
    return [cell % this.level.width, Math.floor(cell / this.level.width)];
  }

  // -1 off the map, where there is no floor and no piece.
  cell(x, y) {
    const { width, height } = this.level;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }

  beside(cell, [east, south]) {
    const [x, y] = this.place(cell);
    return this.cell(x + east, y + south);
  }

  piece(cell) {
    return this.level.pieces[this.level.pieceAt[cell]];
  }

  isSecret(cell) {
    return this.piece(cell)?.role === "secret_door" && !this.used.has(cell);
  }

  looksOpen(cell) {
    return this.open[cell] === 1;
  }

  // Every step on to or off a one-way door goes along its `arrow`.
  canStep(from, side) {
    const cell = this.beside(from, side);
    const { blocks, role, lock } = this.piece(cell) ?? {};
    const isLocked = role === "door" && lock && !this.usedPieces("key").some((key) => key.lock === lock);
    const isWrongWay = [from, cell].some((end) => this.piece(end)?.arrow?.some((step, axis) => step !== side[axis]));
    return this.level.floor[cell] === 1 && !blocks && !isLocked && !isWrongWay;
  }

  // In the order in which they were met.
  usedPieces(role) {
    return [...this.used].map((cell) => this.piece(cell)).filter((piece) => piece.role === role);
  }

  // Tries one step. Only a step that moves is counted.
  step(direction) {
    const cell = this.beside(this.here, direction);
    const piece = this.piece(cell);
    if (this.isOver || !this.canStep(this.here, direction)) return { moved: false, piece };
    const isNew = Boolean(piece?.role) && !this.used.has(cell);
    if (isNew) this.used.add(cell);
    this.isOver = piece?.role === "exit";
    this.open[cell] = 1;
    this.trail.push(cell);
    this.look();
    return { moved: true, piece, isNew };
  }

  // The test of one pair in dunlab/measure/sight.py.
  sees(east, south) {
    const wide = Math.abs(east), sideways = Math.sign(east);
    const high = Math.abs(south), onward = Math.sign(south) * this.level.width;
    let cell = this.here;
    for (let across = 0, down = 0; across < wide || down < high; ) {
      const lead = (2 * across + 1) * high - (2 * down + 1) * wide;
      if (lead === 0 && !(this.looksOpen(cell + sideways) && this.looksOpen(cell + onward))) return false;
      if (lead <= 0) across++, (cell += sideways);
      if (lead >= 0) down++, (cell += onward);
      if (!this.looksOpen(cell)) return false;
    }
    return true;
  }

  look() {
    const [x, y] = this.place(this.here);
    this.inSight.clear();
    this.walls.clear();
    for (let south = -SIGHT; south <= SIGHT; south++) {
      for (let east = -SIGHT; east <= SIGHT; east++) {
        const cell = this.cell(x + east, y + south);
        if (cell >= 0 && this.looksOpen(cell) && this.sees(east, south)) this.see(x + east, y + south);
      }
    }
  }

  see(x, y) {
    this.inSight.add(this.cell(x, y));
    this.floorSeen.add(this.cell(x, y));
    for (let row = y - 1; row <= y + 1; row++) {
      for (let column = x - 1; column <= x + 1; column++) {
        const near = this.cell(column, row);
        if (near < 0) continue;
        if (!this.looksOpen(near)) this.walls.add(near);
        // A glimpse of the next tile shows where a way leads on, and spares an open map its specks.
        if (!this.looksOpen(near) || row === y || column === x) this.known[near] = 1;
      }
    }
  }

  // The cell, and those of its eight neighbours that are on the map.
  around(cell) {
    const [x, y] = this.place(cell);
    const cells = [];
    for (let row = y - 1; row <= y + 1; row++) {
      for (let column = x - 1; column <= x + 1; column++) cells.push(this.cell(column, row));
    }
    return cells.filter((near) => near >= 0);
  }

  // The steps to a tile, or as near to it as can be, over tiles that the player knows. They keep
  // off the exit and off traps, unless that is the tile asked for.
  wayTo([x, y], isKnown) {
    const gap = (cell) => Math.hypot(this.place(cell)[0] - x, this.place(cell)[1] - y);
    const isAvoided = (cell) =>
      ["exit", "trap"].includes(this.piece(cell)?.role) && !this.used.has(cell) && gap(cell) > 0;
    const arrivals = new Map([[this.here, null]]);
    let nearest = this.here;
    for (const cell of arrivals.keys()) {
      if (gap(cell) < gap(nearest)) nearest = cell;
      if (gap(nearest) === 0) break;
      for (const side of SIDES) {
        const next = this.beside(cell, side);
        if (arrivals.has(next) || !this.looksOpen(next) || gap(next) > 2 * SIGHT) continue;
        if (isKnown(next) && this.canStep(cell, side) && !isAvoided(next)) arrivals.set(next, [cell, side]);
      }
    }
    // The last step tries the tile itself: a locked door then says why, and a wall may give way.
    const way = gap(nearest) === 1 ? [[x - this.place(nearest)[0], y - this.place(nearest)[1]]] : [];
    for (let cell = nearest; arrivals.get(cell); cell = arrivals.get(cell)[0]) {
      way.push(arrivals.get(cell)[1]);
    }
    return way.reverse();
  }
}
