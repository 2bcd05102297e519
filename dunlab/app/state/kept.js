// Stores the kept looks in the browser, a line for each. See kept.py.
//
// Several tabs share the store, so no session may write its whole list over it. Each tab applies only
// what has changed in its own session, and tells its session when the store holds something else.

import { send } from "./events.js";

const LOOKS = "dunlab looks";
// Tuned settings that are not kept. If a link replaces this page, the next one finds them here.
const TUNED = "dunlab tuned";

const lines = (text) => (text ? text.split("\n") : []);

function merged(was, now, stored) {
  if (`${was}` === `${now}`) return stored;
  const mine = now.filter((line) => stored.includes(line) || !was.includes(line));
  return [...mine, ...stored.filter((line) => !was.includes(line) && !now.includes(line))];
}

function exchange(tab, { session, looks, tuned }, tell) {
  if (tab.session !== session) {
    Object.assign(tab, { session, looks: "", told: "", left: sessionStorage.getItem(TUNED) ?? "" });
  }
  const stored = merged(lines(tab.looks), lines(looks), lines(localStorage.getItem(LOOKS))).join("\n");
  localStorage.setItem(LOOKS, stored);
  sessionStorage.setItem(TUNED, tuned);
  tab.looks = looks;
  const news = { session, was: looks, now: stored, left: tab.left };
  const hasNews = stored !== looks || (tab.left && !tab.told);
  if (hasNews && JSON.stringify(news) !== tab.told) tell(news);
  tab.told = JSON.stringify(news);
}

export default function ({ data }) {
  const tab = (window.dunlabKept ??= {});
  if (!tab.exchange) addEventListener("storage", ({ key }) => key === LOOKS && tab.exchange());
  tab.exchange = () => {
    try {
      exchange(tab, data, (news) => send("kept looks", news));
      document.body.classList.remove("dunlab-unstored");
    } catch {
      // Storage is turned off or full. The style sheet then shows a warning beside the looks.
      document.body.classList.add("dunlab-unstored");
    }
  };
  tab.exchange();
}
