// ---- The primitives, which are written by hand ----
// The stream is PCG32. It is written out here, so that the game's own is never touched. BigInt is
// slow, so draws and rolls work on the two 32-bit halves of a number.

/**
 * @typedef {Int32Array | Uint8Array | Float64Array} Numbers
 * @typedef {{whole: bigint, high: number, low: number}} Seed64 The halves are of the whole times
 *   the multiplier, with which every roll begins.
 * @typedef {{high: number, low: number}} Stream
 */

const MULTIPLIER = 6364136223846793005n;
const INCREMENT = 2885390081777926815n;
const GOLDEN = 0x9e3779b97f4a7c15n;
const HALF = 2 ** 32;

/** @param {bigint} bits @returns {Stream} */
function halvesOf(bits) {
  return { high: Number(BigInt.asIntN(32, bits >> 32n)), low: Number(BigInt.asIntN(32, bits)) };
}

/** @param {bigint} whole @returns {Seed64} */
function seedOf(whole) {
  const { high, low } = halvesOf(whole * MULTIPLIER);
  return { whole: BigInt.asUintN(64, whole), high, low };
}

/**
 * The seed of a later stage, so that no stage uses up another's draws.
 * @param {Seed64} seed @param {number} purpose
 */
function derive(seed, purpose) {
  return seedOf(seed.whole + BigInt(purpose) * GOLDEN);
}

/**
 * The seed of the floor that many under the first. It is SplitMix64's output, cut to 52 bits.
 * @param {Seed64} seed @param {number} floors
 */
function seedBelow(seed, floors) {
  let bits = derive(seed, floors).whole;
  bits = BigInt.asUintN(64, (bits ^ (bits >> 30n)) * 0xbf58476d1ce4e5b9n);
  bits = BigInt.asUintN(64, (bits ^ (bits >> 27n)) * 0x94d049bb133111ebn);
  return seedOf((bits ^ (bits >> 31n)) >> 12n);
}

/** @param {Seed64} seed */
function openStream(seed) {
  return halvesOf((INCREMENT + seed.whole) * MULTIPLIER + INCREMENT);
}

/**
 * The upper half of a 64-bit product, from the halves of its two factors. The lower half is
 * `Math.imul(low, byLow)`. Taking that away leaves a multiple of 2^32, which rounding finds.
 * @param {number} high @param {number} low @param {number} byHigh @param {number} byLow
 */
function highProduct(high, low, byHigh, byLow) {
  const carried = ((low >>> 0) * (byLow >>> 0) - (Math.imul(low, byLow) >>> 0)) / HALF + 0.5;
  return ((carried | 0) + Math.imul(high, byLow) + Math.imul(low, byHigh)) | 0;
}

/**
 * A number from 0 to 2^32 - 1.
 * @param {Stream} stream
 */
function draw(stream) {
  const { high, low } = stream;
  const sum = (Math.imul(low, 0x4c957f2d) >>> 0) + 0xeecf029f;
  const product = highProduct(high, low, 0x5851f42d, 0x4c957f2d);
  stream.high = (product + 0x280af6fd + (sum / HALF | 0)) | 0;
  stream.low = sum | 0;
  const mixed = ((high << 5) | (low >>> 27)) ^ (high >>> 13);
  const turn = high >>> 27;
  return ((mixed >>> turn) | (mixed << -turn)) >>> 0;
}

/**
 * A number like a draw that depends on these three alone. It uses SplitMix64's mixer.
 * @param {Seed64} seed @param {number} topic @param {number} cell
 */
function roll(seed, topic, cell) {
  const place = cell * 64 + topic;
  const sum = (Math.imul(place, 0x7f4a7c15) >>> 0) + (seed.low >>> 0);
  let high = highProduct(place / HALF | 0, place | 0, 0x9e3779b9, 0x7f4a7c15);
  high = (high + seed.high + (sum / HALF | 0)) | 0;
  let low = sum ^ ((sum >>> 30) | (high << 2));
  high = highProduct(high ^ (high >>> 30), low, 0xbf58476d, 0x1ce4e5b9);
  low = Math.imul(low, 0x1ce4e5b9);
  low ^= (low >>> 27) | (high << 5);
  return highProduct(high ^ (high >>> 27), low, 0x94d049bb, 0x133111eb) >>> 0;
}

/**
 * The share of `count` that a draw or a roll stands for, rounded down. The draw is split in two,
 * which keeps each product exact.
 * @param {number} drawn @param {number} count
 */
function scaled(drawn, count) {
  const upper = Math.floor(drawn / 65536);
  const carried = Math.floor(((drawn - upper * 65536) * count) / 65536);
  return Math.floor((upper * count + carried) / 65536);
}

/**
 * The remainder as Python has it, with the sign of the divisor.
 * @param {number} value @param {number} divisor
 */
function mod(value, divisor) {
  return value - Math.floor(value / divisor) * divisor;
}

/** The bit operators take 32 bits, of which a word of windows leaves the sign alone. */
function bytesPerWord() {
  return 3;
}

/** @param {number} size @returns {boolean[]} */
function newMask(size) {
  return new Array(size).fill(false);
}

/** @param {number} size */
function newBytes(size) {
  return new Int32Array(size);
}

/** @param {number} size */
function newInts(size) {
  return new Int32Array(size);
}

/** @param {number} size */
function newLongs(size) {
  return new Float64Array(size);
}

/** @template T @param {T[]} items @param {T} item */
function removeItem(items, item) {
  items.splice(items.indexOf(item), 1);
}

/** @param {string} text */
function codePoints(text) {
  return Array.from(text, (character) => character.codePointAt(0));
}

/** @param {string} message */
function fail(message) {
  refuse(message);
}

/** @param {string} fault */
function refuse(fault) {
  if (fault) throw new RangeError(`dunlab: ${fault}`);
}
