// Zoom, pan and hover over a picture that the server drew. Every string is set as text.

import { send } from "../../state/events.js";
import { ARROWS, clamp, counted, element, unpacked } from "../../../formats/web/common.js";

const MARKUP = `
  <div class="frame" tabindex="0" role="application"
      aria-label="Map. Arrow keys move over the tiles, plus and minus zoom, and 0 fits the map.">
    <div class="sheet">
      <img class="dunlab-map" draggable="false">
      <span class="boxes"></span>
      <span class="end start"><b>Start</b></span>
      <span class="end exit"><b>Exit</b></span>
      <span class="cursor" hidden></span>
    </div>
    <output class="readout"></output>
  </div>
  <div class="zoom">
    <button data-key="+" aria-label="Zoom in" title="Zoom in (+)">+</button>
    <button data-key="-" aria-label="Zoom out" title="Zoom out (−)">−</button>
    <button data-key="0" aria-label="Fit the map" title="Fit the map (0)">Fit</button>
  </div>
  <ul class="legend" aria-label="Legend"></ul>`;
const ZOOM_KEYS = { "+": 1.6, "=": 1.6, "-": 1 / 1.6, 0: 0 };
const LARGEST_TILE = 96; // pixels on screen
const LONGEST_CLICK = 6; // pixels; any farther is a drag

function describe({ width, height, names }, facts, [x, y]) {
  const plane = (number) => facts[(number * height + y) * width + x];
  const [tile, kind, lock, tenths] = [0, 1, 2, 3].map(plane);
  const threeBytes = (first) => plane(first) + (plane(first + 1) << 8) + (plane(first + 2) << 16);
  const [mark, tags, steps] = [threeBytes(4), threeBytes(7), threeBytes(10) - 1];
  const parts = [`x ${x}, y ${y}`, names.tiles[tile], names.kinds[kind]];
  if (lock) parts.push(`lock ${lock}`);
  if (tenths) parts.push(`height ${tenths / 10}`);
  if (steps >= 0) parts.push(`${counted(steps, "step")} from the start`);
  else if (names.tiles[tile] === "Floor") parts.push("out of reach");
  return [...parts, names.tags[tags], names.marks[mark]].filter(Boolean).join(" · ");
}

export class Viewer {
  pointers = new Map();

  constructor(root) {
    root.innerHTML = MARKUP;
    this.part = (name) => root.querySelector(`.${name}`);
    const frame = (this.frame = this.part("frame"));
    frame.addEventListener("wheel", (event) => this.wheel(event), { passive: false });
    frame.onkeydown = (event) => this.key(event);
    frame.ondblclick = (event) => this.zoomBy(2, this.offset(event));
    frame.onpointerdown = (event) => event.button || this.press(event);
    frame.onpointerup = (event) => this.release(event);
    frame.onpointermove = (event) => this.move(event);
    frame.onlostpointercapture = (event) => this.pointers.delete(event.pointerId);
    // A finger leaves as it lifts, and what it touched should stay readable.
    frame.onpointerleave = (event) => event.pointerType === "touch" || this.inspect(null);
    frame.onblur = () => this.inspect(null);
    this.part("zoom").onclick = ({ target }) => this.zoomBy(ZOOM_KEYS[target.dataset.key] ?? 1);
    new ResizeObserver(() => this.place()).observe(frame);
  }

  press(event) {
    this.frame.setPointerCapture(event.pointerId);
    this.pointers.set(event.pointerId, this.offset(event));
    this.pressedAt = this.pointers.size === 1 ? this.offset(event) : null;
    this.point(event);
  }

  release(event) {
    const [x, y] = this.offset(event);
    const [fromX, fromY] = this.pressedAt ?? [Infinity, 0];
    if (Math.hypot(x - fromX, y - fromY) < LONGEST_CLICK) this.lookFromTile();
    this.pressedAt = null;
  }

  serve(data) {
    this.served = data;
    this.preview(this.previewed);
  }

  // The size and the ends of a preview that covers the server's picture, or nothing if none does.
  preview(shape) {
    this.previewed = shape;
    this.show(shape ? { ...this.served, ...shape, facts: "" } : this.served);
  }

  // Only what has changed is touched: laying the page out again would hold the new picture up.
  show(data) {
    const { width, height } = data;
    const before = this.data ?? {};
    const differs = (...names) => names.some((name) => `${data[name]}` !== `${before[name]}`);
    if (differs("width", "height")) {
      Object.assign(this, { zoom: 1, centre: [width / 2, height / 2], tile: null });
    }
    Object.assign(this, { data, facts: null });
    if (data.picture !== before.picture) this.part("dunlab-map").src = data.picture;
    this.part("dunlab-map").alt = data.title;
    if (differs("width", "height", "backdrop")) {
      this.frame.style.cssText = `--columns: ${width}; --rows: ${height};
        background: rgb(${data.backdrop})`;
    }
    for (const end of ["start", "exit"]) {
      this.mark(end, data.ends[end]);
      this.part(end).querySelector("b").hidden = data.namesRooms; // It would cover its room's name.
    }
    if (differs("boxes", "width")) this.showBoxes();
    if (differs("legend", "meaning")) this.showLegend();
    if (differs("width", "height", "tileSize")) this.place();
    this.inspect(this.tile);
  }

  showBoxes() {
    const boxes = (this.data.boxes ?? []).map(([kind, label, x, y, across, down]) => {
      const style = `--x: ${x}; --y: ${y}; --across: ${across}; --down: ${down}`;
      const half = x < this.data.width / 2 ? "left" : "right";
      return element("span", { className: `box ${kind} ${half}`, style }, element("b", {}, label));
    });
    this.part("boxes").replaceChildren(...boxes);
  }

  showLegend() {
    const { legend, meaning } = this.data;
    const items = legend.map(([label, src]) => element("li", {}, element("img", { src, alt: "" }), label));
    const note = element("li", {}, meaning);
    this.part("legend").replaceChildren(...items, note);
  }

  mark(name, tile) {
    const marker = this.part(name);
    marker.hidden = !tile;
    if (!tile) return;
    marker.style.cssText = `--x: ${tile[0]}; --y: ${tile[1]}`;
    marker.classList.toggle("high", tile[1] < this.data.height / 5);
  }

  // Lay the picture out from `zoom` (1 shows it all) and `centre` (in tiles).
  place() {
    const { width, height, tileSize } = this.data;
    const room = [this.frame.clientWidth, this.frame.clientHeight];
    if (!room[0]) return;
    const most = Math.min(room[0] / width, room[1] / height);
    // A whole number of screen pixels to each of the picture's is worth a slightly smaller map.
    const crisp = most - ((most + 1e-6) % (tileSize / devicePixelRatio)) + 1e-6;
    const fit = crisp > 0.9 * most ? crisp : most;
    this.largest = Math.max(LARGEST_TILE / fit, 1);
    this.zoom = clamp(this.zoom, 1, this.largest);
    const scale = (this.scale = fit * this.zoom);
    const [left, top] = [width, height].map((tiles, axis) => {
      const half = Math.min(room[axis] / scale, tiles) / 2;
      this.centre[axis] = clamp(this.centre[axis], half, tiles - half);
      return Math.round(room[axis] / 2 - this.centre[axis] * scale);
    });
    this.part("sheet").style.cssText = `--tile: ${scale}px; left: ${left}px; top: ${top}px`;
    // Shrinking without smoothing would drop whole lines of the art.
    this.frame.classList.toggle("shrunk", scale * devicePixelRatio < tileSize - 1e-3);
    this.frame.classList.toggle("zoomed", this.zoom > 1);
    this.frame.classList.toggle("close", scale >= 40 && tileSize >= 8);
  }

  // Pixels from the middle of the frame.
  offset({ clientX, clientY }) {
    const { left, top, width, height } = this.frame.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  // The spot under `from` ends up under `to`.
  zoomBy(factor, from = [0, 0], to = from) {
    const zoom = clamp(this.zoom * factor, 1, this.largest);
    const scale = (this.scale * zoom) / this.zoom;
    this.centre = this.centre.map((at, axis) => at + from[axis] / this.scale - to[axis] / scale);
    this.zoom = zoom < 1.001 ? 1 : zoom;
    this.place();
  }

  wheel(event) {
    // With nothing left to zoom out of, the wheel scrolls the page.
    if (this.zoom === 1 && event.deltaY >= 0 && !event.ctrlKey) return;
    event.preventDefault();
    // A pinch on a trackpad comes as small turns with the control key.
    const turn = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    this.zoomBy(Math.exp(-clamp(turn, -200, 200) / 400), this.offset(event));
    this.point(event);
  }

  move(event) {
    if (this.pointers.has(event.pointerId)) {
      const before = this.grip();
      this.pointers.set(event.pointerId, this.offset(event));
      const after = this.grip();
      this.zoomBy(after.span / before.span, before.middle, after.middle);
    }
    this.point(event);
  }

  // One pointer drags, and two pinch.
  grip() {
    const [a, b = a] = this.pointers.values();
    const middle = [(a[0] + b[0]) / 2, (a[1] + b[1]) / 2];
    return { middle, span: Math.hypot(a[0] - b[0], a[1] - b[1]) || 1 };
  }

  key(event) {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    if (event.key in ZOOM_KEYS) {
      this.zoomBy(ZOOM_KEYS[event.key]);
    } else if (event.key in ARROWS) {
      const { width, height, ends } = this.data;
      const first = (this.zoom === 1 && ends.start) || this.centre.map(Math.floor);
      const stride = this.tile ? (event.shiftKey ? 10 : 1) : 0;
      const tile = (this.tile ?? first).map((at, axis) =>
        clamp(at + ARROWS[event.key][axis] * stride, 0, [width, height][axis] - 1),
      );
      this.centre = tile.map((at) => at + 0.5);
      this.place();
      this.inspect(tile);
    } else if (event.key === "Enter") {
      this.lookFromTile();
    } else return;
    event.preventDefault();
  }

  lookFromTile() {
    if (this.data.takesEye && this.tile) send("eye", this.tile.join());
  }

  // It may be off the map.
  tileAt({ clientX, clientY }) {
    const { left, top } = this.part("sheet").getBoundingClientRect();
    return [clientX - left, clientY - top].map((at) => Math.floor(at / this.scale));
  }

  point(event) {
    const [x, y] = this.tileAt(event);
    const isOnMap = x >= 0 && y >= 0 && x < this.data.width && y < this.data.height;
    this.inspect(isOnMap ? [x, y] : null);
  }

  async words(tile) {
    const { data } = this;
    if (!data.facts) return "";
    // Unpacked on the first hover, so that a slider move never waits for it.
    return describe(data, new Uint8Array(await (this.facts ??= unpacked(data.facts))), tile);
  }

  async inspect(tile) {
    const { data } = this;
    this.tile = tile;
    this.mark("cursor", tile);
    const words = tile ? await this.words(tile) : "";
    if (tile !== this.tile || data !== this.data) return;
    const readout = this.part("readout");
    readout.textContent = words;
    // It moves out of the way of a tile near the bottom.
    const rise = tile ? (this.centre[1] - tile[1]) * this.scale : 0;
    readout.classList.toggle("above", rise < -this.frame.clientHeight / 4);
  }
}

export default function ({ data, parentElement }) {
  let root = parentElement.querySelector(".viewer");
  if (!root) {
    root = parentElement.appendChild(document.createElement("div"));
    root.className = "viewer";
    root.viewer = new Viewer(root);
  }
  root.viewer.serve(JSON.parse(new TextDecoder().decode(data)));
}
