// Copies the address. A host may show the app in a frame, so the server says what comes before "?".

export default function ({ data, parentElement }) {
  const button =
    parentElement.querySelector("button") ??
    parentElement.appendChild(document.createElement("button"));
  const label = "Copy link";
  button.textContent ||= label;
  button.setAttribute("aria-live", "polite");
  button.onclick = async () => {
    const link = new URL(location.search, data.page ?? location.href).href;
    try {
      await navigator.clipboard.writeText(link);
    } catch {
      // Browsers keep the clipboard from pages served over plain HTTP.
      prompt("Copy this link:", link);
      return;
    }
    button.textContent = "Copied";
    setTimeout(() => (button.textContent = label), 1500);
  };
}
