// What only the browser's tab can do: outlast a reload, and see what the visitor types and clicks.

const STORE = "dunlab uploads";

// A box would go on showing text that was typed without Enter, beside another level. So commit the
// text, where undo will find it. Streamlit has reported the address first, so ask for it again.
function commitTyping(tab) {
  if (!document.activeElement?.matches("input, textarea")) return;
  document.activeElement.blur();
  tab.send("moved", true);
}

const receipt = () => document.querySelector(".st-key-receipt input")?.value;

// While a new value is on its way to a box, the visitor may type the old one again. Streamlit sees no
// change and sends nothing. And if their text reaches a busy server together with a click, nothing
// says which came last. So typed text is also sent from here, with its place in that order.
function watchTyping(tab) {
  let [typed, entered] = [null, null];
  const on = (name, listener) => addEventListener(name, listener, true);

  function commit(isLast) {
    if (!typed) return;
    tab.send("typed", { ...typed, isLast });
    [typed, entered] = [null, isLast && { typed, receipt: receipt() }];
  }

  on("input", ({ target }) => {
    const key = target.closest(".stElementContainer:has(.stTextInput)")?.className.match(/st-key-(\S+)/)?.[1];
    if (key) typed = { key, text: target.value };
  });
  on("keydown", ({ key }) => key === "Enter" && commit(true));
  on("focusout", () => commit(false));
  on("click", () => {
    const isUnanswered = entered && entered.receipt === receipt();
    if (isUnanswered) tab.send("typed", { ...entered.typed, isLast: false });
    entered = null;
  });
}

// After the first click of a double click, the second would take a star back or remove the next thing.
function ignoreSecondClick(event) {
  const isFinal = event.target.closest('[class*="st-key-icon-delete"], .st-key-star');
  if (event.detail > 1 && isFinal) event.stopPropagation();
}

// The note of an earlier session's uploads stays until this session has read it.
function noteUploads({ session, uploads, hasRecalled }) {
  try {
    const noted = JSON.parse(sessionStorage.getItem(STORE));
    if (noted && noted.session !== session && !hasRecalled) return noted;
    sessionStorage.setItem(STORE, JSON.stringify(uploads.length ? { session, names: uploads } : null));
  } catch {
    return null; // The visitor has turned storage off.
  }
}

export default function ({ data, setStateValue, setTriggerValue }) {
  const tab = (window.dunlabTab ??= {});
  if (!tab.session) {
    addEventListener("popstate", () => commitTyping(tab));
    addEventListener("click", ignoreSecondClick, true);
    watchTyping(tab);
  }
  const earlier = noteUploads(data);
  if (tab.session !== data.session && earlier) setStateValue("kept", { uploads: earlier });
  Object.assign(tab, { session: data.session, send: setTriggerValue });
}
