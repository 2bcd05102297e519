// Plays a replay. `replay_data` in replay.py says what it is given. Strings are set as text.

import { clamp, element, icon, unpacked } from "../../../formats/web/common.js";

const SPEEDS = { "¼×": 0.25, "½×": 0.5, "1×": 1, "2×": 2, "4×": 4, "8×": 8 };
const ICONS = {
  play: "M8 5v14l11-7z",
  pause: "M6 5h4v14H6zm8 0h4v14h-4z",
  back: "M6 6h2v12H6zm12 0v12l-9-6z",
  forward: "M16 6h2v12h-2zM6 6v12l9-6z",
};
const LAYOUT = `
  <div class="screen" tabindex="0" role="group"
    aria-label="Replay. Space runs and pauses it, and the arrow keys step.">
    <canvas class="dunlab-replay" role="img"></canvas>
  </div>
  <div class="notes"><p class="caption"></p><ul class="legend" aria-label="Legend"></ul></div>
  <div class="controls">
    <button class="previous" aria-label="Previous step" title="Previous step (←)">${icon(ICONS.back)}</button>
    <button class="toggle" title="Run or pause (Space)">${icon(ICONS.play, "play")}${icon(ICONS.pause, "pause")}</button>
    <button class="next" aria-label="Next step" title="Next step (→)">${icon(ICONS.forward)}</button>
    <div class="track">
      <nav class="chapters" aria-label="Stages"></nav>
      <input class="scrubber" type="range" max="1" step="any" aria-label="Step">
    </div>
    <span class="counter"></span>
    <select class="speed" aria-label="Speed" title="Speed"></select>
  </div>`;

// Pixels are RGBA with red in the lowest byte. `below` is opaque.
function blend(below, above) {
  const opacity = above >>> 24;
  let mixed = 0xff000000;
  for (let shift = 0; shift < 24; shift += 8) {
    const sum = ((above >> shift) & 255) * opacity + ((below >> shift) & 255) * (255 - opacity);
    mixed |= ((sum + 127) / 255) << shift;
  }
  return mixed;
}

// The map at any step. Only the tiles that differ from what is on the canvas are painted.
class Film {
  constructor(data, words, canvas) {
    const tiles = data.width * data.height;
    const area = data.tileSize ** 2;
    let read = 0;
    const take = (count) => words.subarray(read, (read += count));
    this.data = data;
    this.marks = take(data.markCount * area);
    this.backdrops = [];
    for (const backdrop of data.backdrops) this.backdrops[backdrop] = take(tiles * area);
    this.changes = data.steps.map((step) => take(step.changes));
    this.step = -1;
    this.states = new Uint8Array(tiles);
    this.painted = new Uint8Array(tiles).fill(255);
    canvas.width = data.width * data.tileSize;
    canvas.height = data.height * data.tileSize;
    this.context = canvas.getContext("2d", { alpha: false });
    this.image = this.context.createImageData(canvas.width, canvas.height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  show(step) {
    const { states, painted } = this;
    while (this.step < step) this.flip(this.changes[++this.step]);
    while (this.step > step) this.flip(this.changes[this.step--]);
    let [first, last] = [-1, -1];
    for (let tile = 0; tile < states.length; tile++) {
      if (painted[tile] === states[tile]) continue;
      this.paint(tile, (painted[tile] = states[tile]));
      if (first < 0) first = tile;
      last = tile;
    }
    const { width, tileSize: size } = this.data;
    const [top, bottom] = [first, last].map((tile) => Math.floor(tile / width) * size);
    this.context.putImageData(this.image, 0, 0, 0, top, this.image.width, bottom + size - top);
  }

  flip(changes) {
    for (let index = 0, tile = 0; index < changes.length; index++) {
      tile += changes[index] >>> 8;
      this.states[tile] ^= changes[index] & 255;
    }
  }

  paint(tile, state) {
    const { width, tileSize: size, backdropBits } = this.data;
    const backdrop = this.backdrops[state & ((1 << backdropBits) - 1)];
    let from = tile * size * size;
    let mark = (state >> backdropBits) * size * size;
    let to = (Math.floor(tile / width) * width * size + (tile % width)) * size;
    for (let row = 0; row < size; row++, to += width * size) {
      for (let column = 0; column < size; column++, from++, mark++) {
        const above = this.marks[mark];
        this.pixels[to + column] = above ? blend(backdrop[from], above) : backdrop[from];
      }
    }
  }
}

class Replay {
  constructor(parent) {
    this.root = element("div", { className: "replay", innerHTML: LAYOUT, inert: true });
    parent.append(this.root);
    this.part = (name) => this.root.querySelector(`.${name}`);
    this.canvas = this.part("dunlab-replay");
    const speeds = Object.entries(SPEEDS).map(([text, n]) => new Option(text, n, n === 1, n === 1));
    this.part("speed").append(...speeds);
    this.part("toggle").onclick = this.canvas.onclick = () => this.toggle();
    this.part("previous").onclick = () => this.seek(this.film.step - 1);
    this.part("next").onclick = () => this.seek(this.film.step + 1);
    this.part("scrubber").oninput = (event) => this.scrub(event.target.valueAsNumber);
    this.root.onkeydown = (event) => this.press(event);
    new ResizeObserver(() => this.film && this.fit()).observe(this.root);
  }

  async load(data) {
    if (this.wanted === data.id) return;
    this.wanted = data.id;
    const words = new Uint32Array(await unpacked(data.reel));
    if (this.wanted !== data.id) return;
    const held = this.heldPlace();
    this.film = new Film(data, words, this.canvas);
    this.steps = data.steps;
    this.last = data.steps.length - 1;
    this.chapters = data.chapters.map((chapter, index) => ({
      ...chapter,
      first: data.steps.findIndex((step) => step.chapter === index),
      last: data.steps.findLastIndex((step) => step.chapter === index),
    }));
    this.root.style.setProperty("--backdrop", `rgb(${data.backdrop})`);
    this.root.style.setProperty("--shape", data.width / data.height);
    this.root.inert = false;
    this.listChapters();
    this.fit();
    const same = this.chapters.find((chapter) => chapter.name === held?.name);
    this.seek(same ? Math.min(same.first + held.offset, same.last) : 0);
    if (!same && !matchMedia("(prefers-reduced-motion: reduce)").matches) this.play();
  }

  // Paused on a step, a designer can move a slider and see what it does to that very step.
  heldPlace() {
    if (!this.film || this.playing || this.film.step === this.last) return null;
    const { name, first } = this.chapters[this.steps[this.film.step].chapter];
    return { name, offset: this.film.step - first };
  }

  listChapters() {
    const buttons = this.chapters.map(({ name, first, last }) =>
      element("button", {
        textContent: name,
        style: `flex-grow: ${last - first + 1}`,
        onclick: () => this.seek(first),
      }),
    );
    this.part("chapters").replaceChildren(...buttons);
    this.shownChapter = null;
  }

  fit() {
    // Hard pixels suit an enlarged map. A reduced one would lose whole rows of them.
    const isEnlarged = this.canvas.clientWidth * devicePixelRatio >= this.canvas.width * 1.5;
    this.canvas.style.imageRendering = isEnlarged ? "pixelated" : "auto";
    // Each step lies under its chapter's name, so that a short chapter is as easy to hit as any.
    const { children, offsetWidth: whole } = this.part("chapters");
    this.stops = this.steps.map(({ chapter }, step) => {
      const { first, last } = this.chapters[chapter];
      const { offsetLeft, offsetWidth } = children[chapter];
      return (offsetLeft + (offsetWidth * (step - first + 0.5)) / (last - first + 1)) / whole;
    });
    [this.stops[0], this.stops[this.last]] = [0, 1];
    this.part("scrubber").value = this.stops[this.film.step];
  }

  scrub(place) {
    const gaps = this.stops.map((stop) => Math.abs(stop - place));
    this.seek(gaps.indexOf(Math.min(...gaps)));
    this.part("scrubber").value = place;
  }

  show(step) {
    const { caption, chapter } = this.steps[step];
    this.film.show(step);
    this.part("caption").textContent = this.canvas.ariaLabel = caption;
    this.part("counter").textContent = `${step + 1} / ${this.last + 1}`;
    Object.assign(this.part("scrubber"), { value: this.stops[step], ariaValueText: caption });
    if (chapter === this.shownChapter) return;
    this.shownChapter = chapter;
    [...this.part("chapters").children].forEach((button, index) => {
      button.ariaCurrent = index === chapter ? "step" : null;
    });
    const entries = this.chapters[chapter].legend.map(({ label, picture }) =>
      element("li", {}, element("img", { src: picture, alt: "" }), label),
    );
    this.part("legend").replaceChildren(...entries);
  }

  seek(step) {
    this.setPlaying(false);
    this.show(clamp(step, 0, this.last));
  }

  toggle() {
    if (this.playing) this.setPlaying(false);
    else this.play();
  }

  play() {
    if (this.film.step === this.last) this.show(0);
    this.setPlaying(true);
    let [spent, before] = [0, null];
    const tick = (now) => {
      if (!this.root.isConnected) return;
      // A tab in the background gets no frames. It goes on from where it was left.
      spent += (Math.min(now - (before ?? now), 250) / 1000) * this.part("speed").value;
      before = now;
      let step = this.film.step;
      while (step < this.last && spent >= this.steps[step].seconds) {
        spent -= this.steps[step++].seconds;
      }
      if (step !== this.film.step) this.show(step);
      if (step === this.last) this.setPlaying(false);
      else this.request = requestAnimationFrame(tick);
    };
    this.request = requestAnimationFrame(tick);
  }

  setPlaying(playing) {
    cancelAnimationFrame(this.request);
    this.playing = playing;
    this.root.classList.toggle("playing", playing);
    this.part("toggle").ariaLabel = playing ? "Pause" : "Run the replay";
    this.part("caption").ariaLive = playing ? "off" : "polite";
  }

  press(event) {
    const { tagName } = event.target;
    if (tagName === "SELECT" || event.altKey || event.ctrlKey || event.metaKey) return;
    const { step } = this.film;
    const starts = this.chapters.map((chapter) => chapter.first);
    const stride = event.shiftKey ? 10 : 1;
    const target = {
      ArrowLeft: step - stride,
      ArrowRight: step + stride,
      PageUp: starts.findLast((first) => first < step) ?? 0,
      PageDown: starts.find((first) => first > step) ?? this.last,
      Home: 0,
      End: this.last,
    }[event.key];
    if (target !== undefined) this.seek(target);
    else if (event.key === " " && tagName !== "BUTTON") this.toggle();
    else return;
    event.preventDefault();
  }
}

// Streamlit calls this again on a rerun, which must not disturb a replay that is playing.
export default function ({ data, parentElement }) {
  parentElement.replay ??= new Replay(parentElement);
  parentElement.replay.load(data);
}
