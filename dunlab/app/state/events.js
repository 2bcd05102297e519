// How every component tells the server what the visitor did. See events.py.

class Outbox {
  sender = String(Math.random());
  count = 0;
  waiting = []; // the events that the server has not yet acknowledged

  constructor() {
    // Streamlit may put these events in one message with a later click, and loses their order.
    const markAsEarlier = ({ target }) => {
      if (!target.closest("button") || this.waiting.every((event) => event.precedesClick)) return;
      for (const event of this.waiting) event.precedesClick = true;
      this.flush();
    };
    addEventListener("click", markAsEarlier, true);
  }

  flush() {
    this.report?.("outbox", { sender: this.sender, session: this.session, events: this.waiting });
  }
}

// Streamlit loads this module more than once, and may mount a component afresh at any time.
const outbox = (window.dunlabOutbox ??= new Outbox());

/** Sends `value` to the server's listener of that name. Gives the event's number. */
export function send(name, value = null) {
  outbox.waiting.push({ number: ++outbox.count, name, value });
  outbox.flush();
  return outbox.count;
}

/** Takes an acknowledgement from `state.heard()`. Gives the number of the last event that it covers. */
export function acknowledge([sender, last]) {
  if (sender !== outbox.sender) return 0;
  outbox.waiting = outbox.waiting.filter(({ number }) => number > last);
  return last;
}

/** The values that have been sent under that name, and not yet acknowledged. */
export const waiting = (name) => outbox.waiting.filter((event) => event.name === name).map(({ value }) => value);

export default function ({ data, setStateValue }) {
  const isNewSession = data.session !== outbox.session;
  Object.assign(outbox, { session: data.session, report: setStateValue });
  acknowledge(data.heard);
  if (isNewSession && outbox.waiting.length) outbox.flush();
}
