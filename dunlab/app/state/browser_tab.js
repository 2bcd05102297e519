// What only the browser's tab can do: outlast a reload, and see Back coming.

const STORE = "dunlab settings";

// Commits text that was typed without Enter, before Streamlit reports the new address. Otherwise
// the box would go on showing it beside another level. Undo brings it back.
function commitTyping() {
  if (document.activeElement?.matches("input, textarea")) document.activeElement.blur();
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

export default function ({ data, setStateValue }) {
  const tab = (window.dunlabTab ??= {});
  if (!tab.session) {
    addEventListener("popstate", commitTyping, { capture: true });
    addEventListener("pagehide", () => keep({ [tab.shown]: location.search }));
  }
  const kept = keep(data.links);
  const isOfUse = Object.keys(kept).some((name) => name !== data.shown);
  if (tab.session !== data.session && isOfUse) setStateValue("kept", kept);
  Object.assign(tab, { session: data.session, shown: data.shown });
}
