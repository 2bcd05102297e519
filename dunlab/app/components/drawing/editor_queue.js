// Edits on their way to the server. Each message holds all that it has not yet answered, numbered,
// so none is lost when Streamlit merges messages, and none is done twice.

// It outlives the editor, which Streamlit may mount afresh while an edit is on its way.
const queue = (window.dunlabEdits ??= { sender: String(Math.random()), count: 0, waiting: [] });

export const waiting = () => queue.waiting;

export function post(edit) {
  queue.waiting = [...queue.waiting, { ...edit, number: ++queue.count }];
  flush();
}

export function hear({ session, sender, done }, send) {
  // After a lost connection, a new session has not heard of them.
  const isNewSession = session !== queue.session;
  Object.assign(queue, { session, send });
  if (sender === queue.sender) queue.waiting = queue.waiting.filter(({ number }) => number > done);
  if (isNewSession && queue.waiting.length) flush();
}

function flush() {
  queue.send("edits", { sender: queue.sender, session: queue.session, edits: queue.waiting });
}
