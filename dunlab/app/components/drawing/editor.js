// Paints a drawing, a vault or an example over a picture that the server drew. A stroke is shown in
// plain sprites until the picture that has it arrives.

import { acknowledge, send, waiting } from "../../state/events.js";
import { element } from "../../../formats/web/common.js";
import { Bar } from "./editor_bar.js";
import { Grid, UNDECIDED, line, runsIn } from "./editor_grid.js";
import { Viewer } from "../maps/viewer.js";

const MARKS = `
  <svg class="marks" preserveAspectRatio="none" aria-hidden="true">
    <defs>
      <pattern id="hatch" width="0.5" height="0.5" patternUnits="userSpaceOnUse">
        <path d="M-.1 .1l.2-.2M0 .5l.5-.5M.4 .6l.2-.2"/>
      </pattern>
      <pattern id="chequers" width="2" height="2" patternUnits="userSpaceOnUse">
        <path d="M0 0h2v2H0z"/><path d="M0 0h1v2h1V1H0z"/>
      </pattern>
    </defs>
    <defs class="inks"></defs>
    <g class="fresh"></g>
    <path class="veil"/><path class="rock"/>
    <path class="edge shadow"/><path class="edge bright"/>
    <path class="selection shadow"/><path class="selection bright"/>
  </svg>`;
const KEYS = "Arrow keys move over the tiles, Space uses the tool, and plus and minus zoom.";
const SOLID = "#~O";

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const inkId = (glyph) => `ink-${glyph.charCodeAt(0)}`;

class Editor extends Viewer {
  gesture = null; // while a button or a finger is down: where it began, where it is, and its runs
  selection = null;

  constructor(root, barRoot) {
    super(root);
    this.part("dunlab-map").insertAdjacentHTML("afterend", MARKS);
    this.frame.ariaLabel = `Editor. ${KEYS}`;
    this.frame.ondblclick = null;
    this.frame.onpointerdown = (event) => this.press(event);
    this.frame.onpointercancel = () => this.cancel();
    this.frame.oncontextmenu = (event) => event.preventDefault();
    root.parentElement.addEventListener("keydown", (event) => this.shortcut(event));
    this.bar = new Bar(barRoot, {
      onCommand: (name) => this.command(name),
      onTool: () => this.takeUpTool(),
    });
  }

  edit(sheet) {
    const { subject, vault, width, height, inks, longestSide } = sheet;
    const place = `${[subject, vault, width, height]}`;
    if (place !== this.editing) Object.assign(this, { editing: place, selection: null });
    if (`${this.target?.subject} ${this.target?.vault}` !== `${subject} ${vault}`) this.gesture = null;
    if (`${inks}` !== `${this.data?.inks}`) this.showInks(inks);
    this.target = { subject, vault, size: [width, height] };
    this.bounds = [width, height].map((side) => Math.min(side, longestSide));
    this.answered = new Grid(...this.bounds, sheet.drawing);
    this.pictured = new Grid(...this.bounds, sheet.pictured ?? sheet.drawing);
    this.part("marks").setAttribute("viewBox", `0 0 ${width} ${height}`);
    this.show(sheet);
    this.bar.show(sheet);
    this.redraw();
  }

  showInks(inks) {
    const patterns = inks.map(([glyph, , href]) => {
      const picture = shape("image", { href, width: 1, height: 1 });
      return shape("pattern", { id: inkId(glyph), width: 1, height: 1, patternUnits: "userSpaceOnUse" }, picture);
    });
    this.part("inks").replaceChildren(...patterns);
    this.labels = Object.fromEntries([...SOLID].map((glyph) => [glyph, "Rock"]).concat(inks));
  }

  redraw() {
    const { subject, vault, size } = this.target;
    const grid = (this.grid = new Grid(...this.bounds));
    grid.codes.set(this.answered.codes);
    for (const edit of [...waiting("edit"), this.gesture]) {
      if (!edit?.runs || edit.subject !== subject || edit.vault !== vault) continue;
      // As `painted` does in retouching.py, for a sheet that has been given more room since.
      grid.lay(edit.runs, size.map((side, axis) => (subject === "drawing" ? 0 : (side - edit.size[axis]) >> 1)));
    }
    const fresh = grid.areas((x, y) => {
      const glyph = grid.at(x, y);
      return [UNDECIDED, this.answered.at(x, y), this.pictured.at(x, y)].includes(glyph) ? null : glyph;
    });
    const paths = [...fresh].map(([glyph, d]) => shape("path", { d, fill: `url(#${inkId(glyph)})` }));
    this.part("fresh").replaceChildren(...paths);
    const drawn = grid.areas((x, y) => {
      const glyph = grid.at(x, y);
      return glyph === UNDECIDED ? null : SOLID.includes(glyph) ? "rock" : "floor";
    });
    const whole = `M0 0h${size[0]}v${size[1]}H0z`;
    this.trace("veil", drawn.size || subject !== "drawing" ? whole + [...drawn.values()].join("") : "");
    this.trace("rock", drawn.get("rock") ?? "");
    this.trace("edge", grid.outline());
    const box = this.selection;
    this.trace("selection", box ? `M${box.x} ${box.y}h${box.width}v${box.height}H${box.x}z` : "");
    this.bar.showSelection(box);
    this.inspect(this.tile);
  }

  trace(name, d) {
    for (const path of this.frame.querySelectorAll(`.${name}`)) path.setAttribute("d", d);
  }

  takeUpTool() {
    if (this.tool !== this.bar.tool) Object.assign(this, { tool: this.bar.tool, selection: null, gesture: null });
    this.frame.dataset.tool = this.tool;
    this.frame.parentElement.style.setProperty("--brush", this.bar.brushSize);
    this.frame.parentElement.style.setProperty("--lean", this.bar.brushSize % 2 ? 0 : 0.5);
    this.redraw();
  }

  words([x, y]) {
    const glyph = this.grid.at(x, y);
    const what = glyph === UNDECIDED ? "the generator decides" : `drawn: ${this.labels[glyph] ?? glyph}`;
    const box = this.gesture && this.tool !== "brush" && this.grid.box(this.gesture.from, this.gesture.to);
    return `row ${y}, column ${x} · ${box ? `${box.width} × ${box.height}` : what}`;
  }

  // The first finger or the main button uses the tool. Two fingers or another button move the view.
  press(event) {
    this.frame.focus({ preventScroll: true }); // which first sends any text that was being typed
    if (event.button === 1) event.preventDefault();
    super.press(event);
    if (this.pointers.size > 1) this.cancel();
    else if (!event.button) this.begin(this.tileAt(event));
  }

  move(event) {
    if (!this.gesture || !this.pointers.has(event.pointerId)) return super.move(event);
    this.pointers.set(event.pointerId, this.offset(event));
    const before = this.gesture.to;
    for (const each of [...(event.getCoalescedEvents?.() ?? []), event]) this.reach(this.tileAt(each));
    if (this.gesture.to !== before) this.redraw();
    this.point(event);
  }

  release() {
    this.finish();
  }

  key(event) {
    if (event.key === " " || event.key === "Enter") {
      event.preventDefault();
      if (event.repeat) return;
      if (this.gesture) return this.finish();
      if (this.tile) this.begin(this.tile);
      if (this.tool === "brush") this.finish();
      return;
    }
    super.key(event);
    if (this.gesture && this.tile && !this.pointers.size) {
      this.reach(this.tile);
      this.redraw();
    }
  }

  shortcut(event) {
    const key = event.key.toLowerCase();
    if (key === "escape") return this.cancel();
    if (!(event.ctrlKey || event.metaKey) || !["z", "y"].includes(key)) return;
    event.preventDefault();
    this.post({ name: key === "y" || event.shiftKey ? "redo" : "undo" });
  }

  begin(tile) {
    if (this.tool === "move") return;
    this.gesture = { ...this.target, from: tile, to: tile, runs: [] };
    this.apply(tile);
    this.redraw();
  }

  reach(tile) {
    const { to } = this.gesture;
    if (`${tile}` === `${to}`) return;
    for (const each of this.tool === "brush" ? line(to, tile) : [tile]) this.apply(each);
    this.gesture.to = tile;
  }

  apply(tile) {
    const { gesture, grid, bar } = this;
    const filled = (from, to) => runsIn(grid.box(from, to), () => bar.glyph);
    if (this.tool === "select") this.selection = grid.box(gesture.from, tile);
    else if (bar.isSingle) gesture.runs = filled(tile, tile);
    else if (this.tool === "rectangle") gesture.runs = filled(gesture.from, tile);
    else {
      const corner = tile.map((at) => at - ((bar.brushSize - 1) >> 1));
      gesture.runs.push(...filled(corner, corner.map((at) => at + bar.brushSize - 1)));
    }
  }

  finish() {
    const { subject, vault, size, runs } = this.gesture ?? {};
    this.gesture = null;
    if (runs?.length) this.post({ name: "paint", subject, vault, size, runs });
    else this.redraw();
  }

  cancel() {
    if (this.gesture || !this.pointers.size) this.selection = null;
    this.gesture = null;
    this.redraw();
  }

  // A selected part is sent as it looks here, since the server may be at another map by now.
  command(name) {
    const seen = (x, y) => (this.grid.at(x, y) === UNDECIDED ? this.pictured : this.grid).at(x, y);
    const runs = runsIn(this.selection, this.target.subject === "drawing" ? seen : (x, y) => this.grid.at(x, y));
    this.selection = null;
    if (name === "keep") this.post({ name: "paint", runs });
    else this.post({ name, part: runs.map(([, , row]) => row).join("\n") });
    this.frame.focus({ preventScroll: true });
  }

  post(edit) {
    send("edit", { ...this.target, ...edit });
    this.redraw();
  }
}

export default function ({ data, parentElement }) {
  const { sheet, result, heard } = JSON.parse(new TextDecoder().decode(data));
  let root = parentElement.querySelector(".editor");
  if (!root) {
    const [canvas, bar] = ["viewer canvas", "bar"].map((className) => element("div", { className }));
    root = parentElement.appendChild(element("div", { className: "editor" }, canvas, bar));
    root.editor = new Editor(canvas, bar);
  }
  root.dataset.subject = sheet.subject;
  acknowledge(heard); // The sheet has those edits, so they need no longer be laid over it.
  root.editor.edit(sheet);
  if (result && !root.result) {
    root.result = new Viewer(root.appendChild(element("div", { className: "viewer result" })));
  }
  if (result) root.result.show(result);
}
