// What only the browser's tab can do: outlast a reload, and see what the visitor types and clicks.

const STORE = "dunlab settings";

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

// The first click of a double click removes something, and the next thing then lies under the second.
function ignoreSecondClickOnRemove(event) {
  if (event.detail > 1 && event.target.closest('[class*="st-key-icon-delete"]')) event.stopPropagation();
}

function keep(links) {
  try {
    const kept = { ...JSON.parse(sessionStorage.getItem(STORE)), ...links };
    sessionStorage.setItem(STORE, JSON.stringify(kept));
    return kept;
  } catch {
    return {}; // The visitor has turned storage off.
  }
}

export default function ({ data, setStateValue, setTriggerValue }) {
  const tab = (window.dunlabTab ??= {});
  if (!tab.session) {
    addEventListener("popstate", () => commitTyping(tab));
    addEventListener("pagehide", () => keep({ [tab.shown]: location.search }));
    addEventListener("click", ignoreSecondClickOnRemove, true);
    watchTyping(tab);
  }
  let kept = keep(data.links);
  // The note of an earlier session's uploads stays until this session has read it.
  if (data.hasRecalled || !kept.uploads || kept.uploads.session === data.session) {
    kept = keep({ uploads: data.uploads.length ? { session: data.session, names: data.uploads } : undefined });
  }
  const isOfUse = Object.keys(kept).some((name) => name !== data.shown && kept[name]);
  if (tab.session !== data.session && isOfUse) setStateValue("kept", kept);
  Object.assign(tab, { session: data.session, shown: data.shown, send: setTriggerValue });
}
