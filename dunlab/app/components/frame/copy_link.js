// Copies the link that the server gives when asked, which is after it has had any text just typed.
// A host may show the app in a frame, so the server also says what comes before "?".

const LABEL = "Copy link";

export default function ({ data, parentElement, setStateValue }) {
  const button =
    parentElement.querySelector("button") ??
    parentElement.appendChild(document.createElement("button"));
  button.textContent ||= LABEL;
  button.setAttribute("aria-live", "polite");
  if (button.asked?.question === data.question) button.asked?.answer(`?${data.query}`);

  function ask() {
    const line = document.querySelector("[data-test-connection-state]")?.dataset.testConnectionState;
    if (line && line !== "CONNECTED") return Promise.resolve(location.search);
    return new Promise((answer) => {
      button.asked = { question: String(Math.random()), answer };
      setStateValue("question", button.asked.question);
    });
  }

  button.onclick = async () => {
    clearTimeout(button.timer);
    button.textContent = "Copying…";
    const link = ask().then((query) => new URL(query, data.page ?? location.href).href);
    try {
      // Safari opens the clipboard only during the click, so it gets a promise of the text.
      const text = link.then((text) => new Blob([text], { type: "text/plain" }));
      await navigator.clipboard.write([new ClipboardItem({ "text/plain": text })]);
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      prompt("Copy this link:", await link);
      button.textContent = LABEL;
      return;
    }
    button.textContent = "Copied";
    button.timer = setTimeout(() => (button.textContent = LABEL), 1500);
  };
}
