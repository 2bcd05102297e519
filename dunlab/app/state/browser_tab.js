// What only the browser's tab can do: outlast a reload, and see Back while a box is being typed in.

const STORE = "dunlab settings";

// A box would go on showing text that was typed without Enter, beside another level. So commit the
// text, where undo will find it. Streamlit has reported the address first, so ask for it again.
function commitTyping(tab) {
  if (!document.activeElement?.matches("input, textarea")) return;
  document.activeElement.blur();
  tab.send("moved", true);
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
  }
  const kept = keep(data.links);
  const isOfUse = Object.keys(kept).some((name) => name !== data.shown);
  if (tab.session !== data.session && isOfUse) setStateValue("kept", kept);
  Object.assign(tab, { session: data.session, shown: data.shown, send: setTriggerValue });
}
