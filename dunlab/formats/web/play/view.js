// Play: walk a level, in the app or on the web page. Strings are set as text.
//
// A level comes from `playable` in level.js. It also needs an `id`, which tells it from other
// levels, and `next`, the label of the button that leads on.

import { ARROWS, counted, element, icon } from "../common.js";
import { Camera, stamp } from "./camera.js";
import { Input, isAtAControl } from "./input.js";
import { Walk } from "./rules.js";

const COMPASS = { ArrowUp: "north", ArrowLeft: "west", ArrowDown: "south", ArrowRight: "east" };
const padButton = ([key, name]) =>
  `<button class="${name}" data-key="${key}" aria-label="Step ${name}">${icon("M12 6l8 11H4z")}</button>`;
const MARKUP = `
  <div class="frame" tabindex="0" role="application" aria-roledescription="game"
      aria-label="Walk the level with the arrow keys, or W, A, S and D.">
    <canvas class="dunlab-play" aria-hidden="true"></canvas>
    <canvas class="overview" aria-hidden="true"></canvas>
    <div class="score">
      <p class="chip"><b class="steps"></b> <span class="shortest"></span></p>
      <ul class="chip keys" aria-label="Keys in hand"></ul>
    </div>
    <p class="chip news" role="status"></p>
    <p class="bearings" aria-live="polite"></p>
  </div>
  <section class="ending" aria-label="You reached the exit" hidden>
    <div>
      <h2>You reached the exit</h2>
      <p id="verdict"><span class="verdict"></span> <span class="tally"></span></p>
    </div>
    <ul class="lines" aria-hidden="true"><li>Your walk</li><li>Solution</li></ul>
    <button class="again">Walk it again</button>
    <button class="next" aria-describedby="verdict"></button>
  </section>
  <div class="bar">
    <div class="tools">
      <button class="restart">Restart</button>
      <label><input type="checkbox" class="fog" checked>Fog</label>
      <label><input type="checkbox" class="solution">Solution</label>
    </div>
    <p class="hint for-keys">Arrow keys or WASD to walk, or click a tile.</p>
    <p class="hint for-touch">Swipe, or tap a tile.</p>
    <div class="pad" role="group" aria-label="Walk">${Object.entries(COMPASS).map(padButton).join("")}</div>
  </div>`;

function newsOf(walk, { moved, piece, isNew }) {
  const { name, role, lock } = piece ?? {};
  if (!moved && role === "door") return `Locked. It needs key ${lock}.`;
  if (!moved && piece?.arrow) return "A one-way door. It opens only along its arrow.";
  if (!moved) return piece ? `${name}: it blocks the way.` : "";
  if (isNew && role === "key") return lock ? `You take key ${lock}.` : "You take a key.";
  if (isNew && role === "door" && lock) return `Key ${lock} opens the door.`;
  if (isNew && role === "secret_door") return "You find a secret door.";
  if (isNew && role === "trap") return "You spring a trap.";
  const isByASecret = Object.values(ARROWS).some((side) => walk.ahead(walk.here, side).some((cell) => walk.isSecret(cell)));
  return isByASecret ? "A draught comes from the wall." : "";
}

function bearingsOf(walk) {
  const sides = Object.entries(COMPASS).map(([key, side]) => {
    const ahead = walk.ahead(walk.here, ARROWS[key]);
    const cell = ahead.find((each) => !walk.looksOpen(each)) ?? ahead.find((each) => walk.piece(each));
    const piece = walk.used.has(cell) ? null : walk.piece(cell);
    return `${side} ${cell === undefined || walk.looksOpen(cell) ? (piece?.name.toLowerCase() ?? "floor") : "wall"}`;
  });
  const [x, y] = walk.place(walk.here);
  return `x ${x}, y ${y}: ${sides.join(", ")}`;
}

function verdictOf({ steps, level }) {
  const extra = steps - (level.solution.length - 1);
  const against = extra ? `${extra.toLocaleString("en")} more than the solution` : "no walk is shorter";
  return `${counted(steps, "step")}: ${against}.`;
}

function tallyOf(walk) {
  const [secrets, traps] = ["secret_door", "trap"].map((role) => walk.usedPieces(role).length);
  const floorTiles = walk.level.floor.reduce((sum, isFloor) => sum + isFloor);
  const parts = [`You saw ${Math.floor((100 * walk.floorSeen.size) / floorTiles)}% of the floor`];
  if (secrets) parts.push(`found ${counted(secrets, "secret door")}`);
  if (traps) parts.push(`sprang ${counted(traps, "trap")}`);
  return `${new Intl.ListFormat("en-GB").format(parts)}.`;
}

// Its owner sets `goOn`, which the button at the ending calls.
export class Play {
  constructor(parent) {
    this.root = element("div", { className: "play", innerHTML: MARKUP, inert: true });
    parent.append(this.root);
    this.part = (name) => this.root.querySelector(`.${name}`);
    this.frame = this.part("frame");
    this.camera = new Camera(...["frame", "dunlab-play", "overview", "ending"].map(this.part));
    this.part("restart").onclick = this.part("again").onclick = () => {
      this.begin(new Walk(this.walk.level));
      this.frame.focus({ preventScroll: true });
    };
    this.part("next").onclick = () => {
      // A second click before the next level has come would skip that level.
      if (this.walkLeft === this.walk) return;
      this.walkLeft = this.walk;
      this.goOn();
    };
    this.part("tools").onchange = () => {
      this.camera.hasFog = this.part("fog").checked;
      this.camera.showsSolution = this.part("solution").checked;
      this.camera.refresh();
    };
  }

  reserveRoom({ width, height, backdrop }) {
    this.root.style.cssText = `--columns: ${width}; --rows: ${height}; --backdrop: rgb(${backdrop})`;
  }

  open(level) {
    this.reserveRoom(level);
    // Kept on the window, it outlasts a look at the Map view. A new theme is still the same level.
    const kept = window.dunlabWalk;
    const takesFocus = this.walk ? this.root.matches(":focus-within") : !isAtAControl();
    this.input ??= new Input(this, this.part("pad"));
    this.root.inert = false;
    this.begin(kept?.level.id === level.id ? Object.assign(kept, { level }) : new Walk(level));
    // Left on the view's switch, the arrow keys would change the view.
    if (takesFocus) this.frame.focus({ preventScroll: true });
  }

  begin(walk) {
    const { solution } = walk.level;
    this.walk = window.dunlabWalk = walk;
    this.input.stop();
    this.part("shortest").textContent = solution.length
      ? `shortest ${(solution.length - 1).toLocaleString("en")}`
      : "no way to an exit";
    this.part("next").textContent = walk.level.next;
    this.part("solution").disabled = !solution.length;
    for (const name of ["keys", "news"]) this.part(name).replaceChildren();
    this.show("");
    this.camera.watch(walk);
    this.uncoverHero();
  }

  step(direction, isHeld) {
    if (this.walk.isOver) return;
    const outcome = this.walk.step(direction);
    // A key held against a wall bumps it once.
    if (!outcome.moved && isHeld && this.isStuck) return;
    this.isStuck = !outcome.moved;
    this.camera.turn(direction, this.isStuck);
    this.show(newsOf(this.walk, outcome));
    this.camera.refresh();
    this.uncoverHero();
    if (outcome.isNew && outcome.piece.role === "trap") {
      this.part("dunlab-play").animate({ filter: ["sepia(1) saturate(6) hue-rotate(-45deg)", "none"] }, 400);
    }
    if (!this.walk.isOver) return;
    this.input.stop();
    this.camera.fit();
    this.part("next").focus({ preventScroll: true });
  }

  uncoverHero() {
    const score = this.part("score");
    score.classList.toggle("faint", Boolean(this.camera.corner) && this.camera.isHeroUnder(score));
  }

  tap(event) {
    this.input.follow(this.walk.wayTo(this.camera.tileAt(event), (cell) => this.camera.knows(cell)));
  }

  show(news) {
    const { walk } = this;
    this.part("steps").textContent = counted(walk.steps, "step");
    this.part("bearings").textContent = bearingsOf(walk);
    this.tell(news);
    const keys = this.part("keys");
    keys.append(...walk.usedPieces("key").slice(keys.children.length).map((key) => this.keyItem(key)));
    this.part("ending").hidden = !walk.isOver;
    this.root.classList.toggle("over", walk.isOver);
    if (walk.isOver) {
      this.part("verdict").textContent = verdictOf(walk);
      this.part("tally").textContent = tallyOf(walk);
    }
  }

  // News stays for a few steps, so that it can be read at a run.
  tell(news) {
    const { steps, isOver } = this.walk;
    if (news) this.toldAt = steps;
    if (news || isOver || steps > this.toldAt + 8) this.part("news").textContent = news;
  }

  keyItem({ name, lock, sprite }) {
    const { tileSize: side } = this.walk.level;
    const label = `${name} ${lock || ""}`.trim();
    const picture = element("canvas", { width: side, height: side, role: "img", ariaLabel: label });
    stamp(picture.getContext("2d"), this.walk.level.sheet, side, sprite, 0, 0);
    return element("li", { title: label }, picture);
  }
}
