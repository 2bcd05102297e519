// The keyboard in the open picker. The focus starts on the present choice, arrows and first letters
// move it, and it goes back to the picker's button when the picker closes.

import { ARROWS } from "../../../formats/web/common.js";

// Streamlit draws each button that has a tooltip twice, and hides one.
const visible = (selector) => [...document.querySelectorAll(selector)].filter((each) => each.checkVisibility());
const choices = () => visible(".st-key-choices button");

function inDirection(from, [across, down]) {
  const all = choices();
  if (across) return all[all.indexOf(from) + across];
  const { x, y } = from.getBoundingClientRect();
  const away = (each) => {
    const box = each.getBoundingClientRect();
    const ahead = (box.y - y) * down;
    return ahead > 1 ? 100 * ahead + Math.abs(box.x - x) : Infinity;
  };
  return all.reduce((best, each) => (away(each) < away(best) ? each : best), from);
}

function withInitial(from, letter) {
  const all = choices();
  const after = all.indexOf(from) + 1;
  const inTurn = [...all.slice(after), ...all.slice(0, after)];
  return inTurn.find((each) => each.innerText.trim().toLowerCase().startsWith(letter.toLowerCase()));
}

function moveFocus(event) {
  const from = document.activeElement;
  if (!choices().includes(from) || event.ctrlKey || event.metaKey || event.altKey) return;
  const isLetter = event.key.length === 1 && event.key !== " ";
  if (!isLetter && !ARROWS[event.key]) return;
  event.preventDefault();
  event.stopPropagation(); // Streamlit takes R for "run again".
  (isLetter ? withInitial(from, event.key) : inDirection(from, ARROWS[event.key]))?.focus();
}

export default function ({ data: picker }) {
  addEventListener("keydown", moveFocus, true);
  if (!choices().includes(document.activeElement)) {
    const present = choices().findLast((each) => each.matches('[kind="primary"]'));
    (present ?? choices()[0])?.focus({ preventScroll: true });
  }
  return () => {
    removeEventListener("keydown", moveFocus, true);
    const hasLostFocus = document.activeElement === document.body || document.activeElement.closest(".st-key-choices");
    if (hasLostFocus) visible(`.st-key-${picker} button`)[0]?.focus({ preventScroll: true });
  };
}
