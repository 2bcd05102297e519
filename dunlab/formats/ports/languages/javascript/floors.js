
/** Of a level that `makeFloor` or `floorBelow` gave, this counts from 1 at the top. Else 0. */
floorNumber = 0;

/** @type {Dungeon} The generator that holds the first floor's settings. */
#stack = null;
#stackSeed = 0n;
/** @type {Settings} */
#settings = null;
/** @type {LaidFloor} */
#laid = null;

/**
 * One floor of a seed's dungeon, as a new level with that floor's settings, or null if there is
 * no such floor. Each starts where the one above ends, so those above are laid out on the way.
 * @param {number} number @param {number | bigint | string} [seed] @returns {Dungeon | null}
 */
makeFloor(number, seed = Dungeon.DEFAULT_SEED) {
  const stack = this.#stack ?? this;
  if (!(number >= 1 && number <= stack.floorCount)) return null;
  let level = stack.#laidOut(1, this.seedNumber(seed), null);
  while (level.floorNumber < number) level = level.#laidOutBelow();
  return level.#finished();
}

/** @returns {Dungeon | null} The floor under this one, or null under the last. */
floorBelow() {
  const isLast = !this.#stack || this.floorNumber >= this.#stack.floorCount;
  return isLast ? null : this.#laidOutBelow().#finished();
}

/** @returns {Dungeon} */
#laidOutBelow() {
  return this.#stack.#laidOut(this.floorNumber + 1, this.#stackSeed, this.#laid.wayDown);
}

/** @param {number} number @param {bigint} seed @param {Point} arrival @returns {Dungeon} */
#laidOut(number, seed, arrival) {
  const count = checkedWhole("floorCount", this.floorCount, 1, 100);
  const level = this.#ramped(number - 1, count - 1);
  const below = this.#ramped(number % count, count - 1).#checkedSettings();
  level.floorNumber = number;
  level.#stack = this;
  level.#stackSeed = seed;
  level.#settings = level.#checkedSettings();
  level.#laid = layOutNumbered(level.#settings, below, number, count, seedOf(seed), arrival);
  return level;
}

#finished() {
  furnish(this.#laid.draft, this.#settings);
  this.#show(this.#laid.draft, this.#settings);
  return this;
}

/**
 * A copy with the settings of the floor that is so many steps down from the first to the last.
 * @param {number} step @param {number} steps @returns {Dungeon}
 */
#ramped(step, steps) {
  const level = Object.assign(Reflect.construct(this.constructor, []), this);
  level.pieces = this.pieces.map((piece) => ({ ...piece }));
  {{ramp}}
  return level;
}
