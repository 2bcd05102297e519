// One look of the page: its port, and the seed, floor and settings that the reader has chosen.

const WORD_HASH_START = 5381;
const isNumber = (text) => /^[+-]?[0-9]+$/.test(text);

export class Look {
  /** `sent` is one of the `looks` that `write_page` wrote, and `Port` is its class, if it has one. */
  constructor(sent, Port) {
    Object.assign(this, { sent, Port, controls: sent.controls ?? [], floorCount: sent.artByFloor.length });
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

  /** The seed as dunlab reads it: a whole number as itself, and a word as its hash. */
  get seedNumber() {
    if (!isNumber(this.seed)) {
      const step = (hash, letter) => (hash * 33 + letter.codePointAt(0)) % 2 ** 32;
      return BigInt([...this.seed].reduce(step, WORD_HASH_START));
    }
    return BigInt(this.seed);
  }

  /** The seed of the floor itself, as `floor_seed` in recipes/stack.py has it. The painter needs it. */
  get floorSeed() {
    if (!(this.floor > 1)) return this.seedNumber;
    const wrap = (number) => BigInt.asUintN(64, number);
    let bits = wrap(this.seedNumber + BigInt(this.floor - 1) * 0x9e3779b97f4a7c15n);
    bits = wrap((bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
    bits = wrap((bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
    return (bits ^ (bits >> 31n)) >> 12n;
  }

  stepSeed(by) {
    this.seed = String(BigInt.asIntN(64, this.seedNumber + BigInt(by)));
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
    const { stored } = this.sent;
    if (stored) return { ...stored, tileAt: (x, y) => Number(stored.digits[y * stored.mapWidth + x]) };
    if (this.seedNumber !== BigInt.asIntN(64, this.seedNumber)) throw new Error("That number is too large for a seed.");
    const port = Object.assign(new this.Port(), this.values);
    if (this.floor) return port.makeFloor(this.floor, this.seedNumber);
    port.generate(this.seedNumber);
    return port;
  }
}
