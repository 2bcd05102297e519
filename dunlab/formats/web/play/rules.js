// The rules of Play, with no page and no clock. A cell is `y * width + x`.
// The hero is a square, `level.body` tiles across, and stands at the cell of its top left tile.

import { ARROWS, clamp } from "../common.js";

const SIGHT = 40; // tiles. No screen shows farther, and it bounds the work of a step.
const SIDES = Object.values(ARROWS);

// One visit to a level, from its start. level.js says what a level holds.
export class Walk {
  used = new Set(); // cells: keys taken, doors opened, secrets found and traps sprung
  met = []; // the same pieces in the order in which they were met, with a wide door just once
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
    this.meet(this.square(level.start));
    this.look();
  }

  get here() {
    return this.trail.at(-1);
  }

  get eye() {
    return this.here + ((this.level.body - 1) >> 1) * (this.level.width + 1);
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

  // The cells that the hero covers when it stands at one.
  square(corner) {
    const [[x, y], { body }, cells] = [this.place(corner), this.level, []];
    for (let part = 0; part < body * body; part++) cells.push(this.cell(x + (part % body), y + Math.floor(part / body)));
    return cells;
  }

  // The cells that a step would newly cover.
  ahead(from, side) {
    const covered = this.square(from);
    return covered.map((cell) => this.beside(cell, side)).filter((cell) => !covered.includes(cell));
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

  // The cell that stops a step, if one does. Every step on to or off a one-way door goes along its `arrow`.
  obstacle(from, side, hasKey = (lock) => this.usedPieces("key").some((key) => key.lock === lock)) {
    const isShut = (cell) => {
      const { blocks, role, lock } = this.piece(cell) ?? {};
      return this.level.floor[cell] !== 1 || blocks || (role === "door" && lock && !hasKey(lock));
    };
    const isWrongWay = (cell) => this.piece(cell)?.arrow?.some((step, axis) => step !== side[axis]);
    const ahead = this.ahead(from, side);
    return [...this.square(from), ...ahead].find(isWrongWay) ?? ahead.find(isShut);
  }

  canStep(from, side) {
    return this.obstacle(from, side) === undefined;
  }

  usedPieces(role) {
    return this.met.filter((piece) => piece.role === role);
  }

  // Tries one step. Only a step that moves is counted.
  step(direction) {
    const obstacle = this.obstacle(this.here, direction);
    if (this.isOver || obstacle !== undefined) return { moved: false, piece: this.piece(obstacle) };
    const before = this.met.length;
    this.meet(this.ahead(this.here, direction));
    this.trail.push(this.beside(this.here, direction));
    this.look();
    return { moved: true, piece: this.met[before], isNew: this.met.length > before };
  }

  meet(cells) {
    for (const cell of cells) {
      if (!this.piece(cell)?.role || this.used.has(cell)) continue;
      this.met.push(this.piece(cell));
      this.isOver ||= this.piece(cell).role === "exit";
      this.use(cell);
    }
  }

  // A wide door is one piece on each tile, and each opens the next.
  use(cell) {
    const { role, lock } = this.piece(cell);
    this.used.add(cell);
    this.open[cell] = 1;
    for (const next of role.endsWith("door") ? SIDES.map((side) => this.beside(cell, side)) : []) {
      if (this.piece(next)?.role === role && this.piece(next).lock === lock && !this.used.has(next)) this.use(next);
    }
  }

  // The cells of a shortest walk to the exit, or none. The search goes breadth first through states,
  // each of which is a cell with the keys in hand: `cell + cells * keys`, with a bit for each lock.
  shortestWalk() {
    const cells = this.open.length;
    const cameFrom = new Map([[this.level.start, -1]]);
    for (const state of cameFrom.keys()) {
      const [cell, covered] = [state % cells, this.square(state % cells).map((each) => this.piece(each))];
      if (covered.some((piece) => piece?.role === "exit")) {
        const walk = [];
        for (let at = state; at >= 0; at = cameFrom.get(at)) walk.push(at % cells);
        return walk.reverse();
      }
      const withKey = (held, piece) => (piece?.role === "key" ? held | (1 << piece.lock) : held);
      const keys = covered.reduce(withKey, Math.floor(state / cells));
      for (const side of SIDES) {
        const next = this.beside(cell, side) + cells * keys;
        const isFree = () => this.obstacle(cell, side, (lock) => (keys >> lock) & 1) === undefined;
        if (!cameFrom.has(next) && isFree()) cameFrom.set(next, state);
      }
    }
    return [];
  }

  // The test of one pair in dunlab/measure/sight.py.
  sees(east, south) {
    const wide = Math.abs(east), sideways = Math.sign(east);
    const high = Math.abs(south), onward = Math.sign(south) * this.level.width;
    let cell = this.eye;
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
    const [x, y] = this.place(this.eye);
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
    const { body } = this.level;
    const offset = (cell) => this.place(cell).map((at, axis) => [x, y][axis] - clamp([x, y][axis], at, at + body - 1));
    const gap = (cell) => Math.hypot(...offset(cell));
    const isAvoided = (cell) =>
      ["exit", "trap"].includes(this.piece(cell)?.role) && !this.used.has(cell) && cell !== this.cell(x, y);
    const isClear = (cell) => this.looksOpen(cell) && isKnown(cell) && !isAvoided(cell);
    const arrivals = new Map([[this.here, null]]);
    let nearest = this.here;
    for (const cell of arrivals.keys()) {
      if (gap(cell) < gap(nearest)) nearest = cell;
      if (gap(nearest) === 0) break;
      for (const side of SIDES) {
        const next = this.beside(cell, side);
        if (arrivals.has(next) || gap(next) > 2 * SIGHT) continue;
        if (this.ahead(cell, side).every(isClear) && this.canStep(cell, side)) arrivals.set(next, [cell, side]);
      }
    }
    // The last step tries the tile itself: a locked door then says why, and a wall may give way.
    const way = gap(nearest) === 1 ? [offset(nearest)] : [];
    for (let cell = nearest; arrivals.get(cell); cell = arrivals.get(cell)[0]) {
      way.push(arrivals.get(cell)[1]);
    }
    return way.reverse();
  }
}
