// Turns keys, the pad, swipes and taps into steps.

import { ARROWS } from "../common.js";

const FIRST_PAUSE = 200; // ms before a held direction repeats, so that a press is one step
const PACE = 85; // ms a step after that
const SWIPE = 18; // pixels
// By place on the keyboard, so that they make the same shape in any layout.
const LETTERS = { KeyW: "ArrowUp", KeyA: "ArrowLeft", KeyS: "ArrowDown", KeyD: "ArrowRight" };
const TAKES_EVERY_KEY = `textarea, select, [contenteditable],
  input:not([type=range], [type=radio], [type=checkbox]),
  [role=dialog], [role=listbox], [role=menu], [role=grid]`;
const SLIDERS = "[type=range], [role=slider]";
const TAKES_ARROWS = `${SLIDERS}, [role=radiogroup], [role=tablist]`;

export const isAtAControl = () => Boolean(document.activeElement?.closest(`${TAKES_EVERY_KEY}, ${SLIDERS}`));

export class Input {
  held = new Map(); // a direction for each key or finger that is down, the latest last
  way = []; // the steps still to go after a tap

  // `view` has `frame`, `root`, `walk`, `step(direction)` and `tap(event)`.
  constructor(view, pad) {
    this.view = view;
    this.listening = new AbortController();
    const { signal } = this.listening;
    // On the whole page, so that the keys work without a click on the map.
    addEventListener("keydown", (event) => this.press(event), { signal, capture: true });
    addEventListener("keyup", ({ code }) => this.held.delete(code), { signal, capture: true });
    addEventListener("blur", () => this.stop(), { signal });
    this.followSwipes(view.frame);
    // The ending appears under the finger, and the click that follows a touch would land on it.
    for (const part of [view.frame, pad]) {
      part.addEventListener("touchend", (event) => event.cancelable && event.preventDefault());
    }
    for (const button of pad.children) this.followButton(button, ARROWS[button.dataset.key]);
  }

  press(event) {
    if (!this.view.root.isConnected) return this.listening.abort();
    // While Command is down, macOS reports no key coming up.
    if (event.ctrlKey || event.metaKey || event.altKey) return this.stop();
    const direction = ARROWS[LETTERS[event.code] ?? event.key];
    const [target] = event.composedPath();
    const others = event.key in ARROWS ? `${TAKES_EVERY_KEY}, ${TAKES_ARROWS}` : TAKES_EVERY_KEY;
    const { top, bottom } = this.view.frame.getBoundingClientRect();
    if (!direction || target.closest?.(others) || bottom < 0 || top > innerHeight) return;
    event.preventDefault();
    if (event.repeat || this.view.walk.isOver) return;
    this.view.frame.focus({ preventScroll: true });
    this.hold(event.code, direction);
  }

  followButton(button, direction) {
    button.onpointerdown = (event) => {
      if (event.button) return;
      button.setPointerCapture(event.pointerId);
      this.hold(button, direction);
    };
    button.onlostpointercapture = () => this.held.delete(button);
    button.oncontextmenu = (event) => event.preventDefault();
    // A keyboard or a screen reader clicks with no pointer.
    button.onclick = (event) => event.detail || this.follow([direction]);
  }

  // A swipe is one step. A finger that stays down walks on, and steers by moving again.
  followSwipes(frame) {
    let [from, heading] = [null, null];
    frame.onpointerdown = (event) => {
      if (event.button || !event.isPrimary) return;
      frame.setPointerCapture(event.pointerId);
      [from, heading] = [event, null];
    };
    frame.onpointermove = (event) => {
      if (event.pointerId !== from?.pointerId) return;
      const [east, south] = [event.clientX - from.clientX, event.clientY - from.clientY];
      if (Math.hypot(east, south) < SWIPE) return;
      const direction = Math.abs(east) > Math.abs(south) ? [Math.sign(east), 0] : [0, Math.sign(south)];
      if (`${direction}` !== `${heading}`) this.hold(frame, direction);
      [from, heading] = [event, direction];
    };
    frame.onpointerup = (event) => event.pointerId === from?.pointerId && !heading && this.view.tap(event);
    frame.onlostpointercapture = ({ pointerId }) => {
      if (pointerId !== from?.pointerId) return;
      from = null;
      this.held.delete(frame);
    };
  }

  hold(source, direction) {
    this.way = [];
    this.held.delete(source);
    this.held.set(source, direction);
    this.take(direction, FIRST_PAUSE);
  }

  follow(way) {
    this.stop();
    this.way = way;
    this.goOn();
  }

  goOn() {
    const { walk, root } = this.view;
    // With two keys down, the walk slides along a wall and turns at the first opening.
    const isFree = (direction) => walk.canStep(walk.here, direction);
    const held = [...this.held.values()];
    const direction = this.way.shift() ?? held.findLast(isFree) ?? held.at(-1);
    if (direction && root.isConnected) this.take(direction, PACE, true);
  }

  take(direction, pause, isRepeat = false) {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.goOn(), pause);
    this.view.step(direction, isRepeat && this.held.size > 0);
  }

  stop() {
    clearTimeout(this.timer);
    this.held.clear();
    this.way = [];
  }
}
