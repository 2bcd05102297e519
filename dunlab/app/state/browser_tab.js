// What only the browser's tab can do: outlast a reload, and see what the visitor types and clicks.

import { acknowledge, send, waiting } from "./events.js";

const STORE = "dunlab uploads";

const on = (name, listener) => addEventListener(name, listener, true);

// While a new value is on its way to a box, the visitor may type the old one again. Streamlit sees no
// change then, and sends nothing. So typed text is also sent as an event, which keeps its order too.
function watchTyping() {
  let typed = null;

  function commit() {
    if (typed) send("typed", typed);
    typed = null;
  }

  on("input", ({ target }) => {
    const key = target.closest(".stElementContainer:has(.stTextInput)")?.className.match(/st-key-(\S+)/)?.[1];
    if (key) typed = { key, text: target.value };
  });
  on("keydown", ({ key }) => key === "Enter" && commit());
  on("focusout", commit);
}

// After Back, a box would go on showing text that was typed without Enter, beside another level. So
// the text is committed, where Undo will find it, and the server is told to open the address again.
function commitBeforeGoingBack() {
  if (!document.activeElement?.matches("input, textarea")) return;
  document.activeElement.blur();
  send("went back");
}

const DOUBLE_CLICK = { milliseconds: 700, pixels: 8 };
let lastClick = {};

// The second click of a double click would take a star back, or land on a card that the first has
// just put under the pointer. Browsers do not count a slow one or a double tap, so those are timed.
function ignoreSecondClick(event) {
  const [last, button] = [lastClick, event.composedPath()[0].closest("button")];
  lastClick = { button, time: Date.now(), x: event.clientX, y: event.clientY };
  const isSoon = lastClick.time - last.time < DOUBLE_CLICK.milliseconds;
  const isNear = Math.hypot(lastClick.x - last.x, lastClick.y - last.y) < DOUBLE_CLICK.pixels;
  const isSecond = event.detail > 1 || (event.detail === 1 && isSoon && isNear && button !== last.button);
  if (isSecond && button?.closest('.gallery, [class*="st-key-icon-delete"], .st-key-star')) event.stopPropagation();
}

// The note of an earlier session's uploads stays until this session has acknowledged it.
function noteUploads({ session, uploads }, isNewSession) {
  try {
    const noted = JSON.parse(sessionStorage.getItem(STORE));
    if (isNewSession && noted) send("earlier uploads", noted);
    if (uploads.length) sessionStorage.setItem(STORE, JSON.stringify({ session, names: uploads }));
    else if (!waiting("earlier uploads").length) sessionStorage.removeItem(STORE);
  } catch {
    // The visitor has turned storage off.
  }
}

let lastSession = null;

watchTyping();
addEventListener("popstate", commitBeforeGoingBack);
on("click", ignoreSecondClick);

export default function ({ data }) {
  acknowledge(data.heard);
  noteUploads(data, data.session !== lastSession);
  lastSession = data.session;
}
