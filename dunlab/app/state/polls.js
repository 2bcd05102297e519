// Asks the server to redraw the fragment that holds it, while the visitor pauses. See polls.py.

const PAUSE = 400; // milliseconds
const INPUTS = ["click", "pointerup", "keydown", "change", "focusout"];

// No run is under way, and no slider is being held.
const isIdle = () =>
  !document.hidden &&
  !document.body.matches(":active") &&
  !document.querySelector('[data-test-script-state="running"]');

// Streamlit gathers all that happens in one instant into one message, and a message with a poll in
// it redraws only the fragment. So a poll waits until the visitor has paused, and if they act before
// it has left, it tells the server to run the whole page.
export default function ({ data, parentElement, setTriggerValue }) {
  parentElement.stopPolling?.();
  let [hasActed, isLeaving] = [false, false];

  function noteInput() {
    hasActed = true;
    if (isLeaving) setTriggerValue("input", true);
  }

  function poll() {
    if (isIdle() && !hasActed) {
      isLeaving = true;
      setTriggerValue("poll", data.receipt);
      setTimeout(() => (isLeaving = false)); // This timer runs after the one that sends the poll.
    }
    hasActed = false;
  }

  const [timer, listeners] = [setInterval(poll, PAUSE), new AbortController()];
  for (const name of INPUTS) addEventListener(name, noteInput, { capture: true, signal: listeners.signal });
  return (parentElement.stopPolling = () => {
    clearInterval(timer);
    listeners.abort();
  });
}
