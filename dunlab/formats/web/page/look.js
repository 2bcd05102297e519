// One look of the page: its port, and the seed, floor and settings that the reader has chosen.

const isNumber = (text) => /^[+-]?[0-9]+$/.test(text);

export class Look {
  /** `sent` is one of the `looks` that `write_page` wrote, with its port's class or else its map. */
  constructor(sent, Port, stored) {
    Object.assign(this, { sent, Port, stored, controls: sent.controls ?? [], floorCount: sent.artByFloor.length });
    this.reset();
  }

  reset() {
    this.seed = this.sent.seed;
    this.floor = this.sent.floor; // 0 for a lone level
    this.values = Object.fromEntries(this.controls.map(({ member, value }) => [member, value]));
  }

  get isAsSent() {
    const { seed, floor } = this.sent;
    const isTuned = this.controls.some(({ member, value }) => this.values[member] !== value);
    return this.seed === seed && this.floor === floor && !isTuned;
  }

  /** It differs whenever the level may. */
  get id() {
    return JSON.stringify([this.sent.link, this.sent.name, this.seed, this.floor, this.values]);
  }

  get artNumber() {
    return this.sent.artByFloor[Math.max(this.floor ?? 0, 1) - 1];
  }

  // A number may be too large for a seed, and stepping then wraps it round.
  stepSeed(by) {
    const number = isNumber(this.seed) ? BigInt(this.seed) : new this.Port().seedNumber(this.seed);
    this.seed = String(BigInt.asIntN(64, number + BigInt(by)));
  }

  get hasFloorBelow() {
    return this.floor > 0 && this.floor < this.floorCount;
  }

  /** Goes where the exit leads: down a floor, or else to the top of the next seed. */
  goOn() {
    if (this.hasFloorBelow) return void this.floor++;
    this.floor = Math.min(this.floor, 1);
    this.stepSeed(1);
  }

  /** The level, with a port's members. It is made again only after a change. */
  level() {
    if (this.made?.id !== this.id) this.made = { id: this.id, level: this.make() };
    return this.made.level;
  }

  make() {
    if (this.stored) return this.stored;
    const port = Object.assign(new this.Port(), this.values);
    if (this.floor) return port.makeFloor(this.floor, this.seed);
    port.generate(this.seed);
    return port;
  }
}
