// Coming back: "Previously…", stars, and how far this seat has read.

import { API, send } from "./api.js";
import { notify } from "./notices.js";
import { idOf, scroller, showFrom } from "./story.js";

const list = document.getElementById("story");
const { table, seat } = document.body.dataset;

// Once put aside, the same text stays away for the rest of the evening.
const EVENING = 8 * 3600_000;
const card = document.getElementById("previously");
const memory = `previously ${table} ${seat}`;
try {
  const [version, time] = localStorage.getItem(memory)?.split(" ") ?? [];
  if (version === card?.dataset.version && Date.now() - time < EVENING) card?.remove();
} catch {} // storage can be turned off

card?.addEventListener("click", ({ target }) => {
  if (!target.closest("[data-carry-on]")) return;
  card.remove();
  if (!document.querySelector("dialog[open]")) document.getElementById("rolls").focus({ preventScroll: true });
  try {
    localStorage.setItem(memory, `${card.dataset.version} ${Date.now()}`);
  } catch {}
});

list.addEventListener("click", async ({ target }) => {
  if (!target.matches(".star")) return;
  const on = target.getAttribute("aria-pressed") !== "true";
  target.setAttribute("aria-pressed", on);
  try {
    await send(on ? "PUT" : "DELETE", `${API}/stars/${idOf(target.parentElement)}`);
  } catch (refusal) {
    target.setAttribute("aria-pressed", !on);
    notify(refusal.message);
  }
});

// The server names the latest stars; older ones are as they were drawn.
const STARS_SENT = 200;
let known = [];
export function markStars(stars) {
  const press = (id, on) => document.querySelector(`#line-${id} > .star`)?.setAttribute("aria-pressed", on);
  const start = stars.length < STARS_SENT ? 0 : Math.max(0, known.indexOf(stars[0]));
  known.slice(start).forEach((id) => press(id, false));
  (known = stars).forEach((id) => press(id, true));
}

const SAVE_EVERY = 30_000;
let read, saved;

function noteRead() {
  if (document.hidden || !scroller.offsetParent) return;
  const { bottom } = scroller.getBoundingClientRect();
  let line = list.lastElementChild;
  while (line && line !== read && line.getBoundingClientRect().top > bottom) line = line.previousElementSibling;
  read = line ?? read;
}

function saveRead() {
  if (!read || read === saved) return;
  saved = read;
  send("PUT", `${API}/bookmark`, { line: idOf(read) }, { tries: 1, keepalive: true }).catch(() => (saved = null));
}

showFrom(list.dataset.unread).then(() => {
  scroller.addEventListener("scroll", noteRead, { passive: true });
  new ResizeObserver(noteRead).observe(list);
  document.addEventListener("visibilitychange", () => (document.hidden ? saveRead() : noteRead()));
  addEventListener("pagehide", saveRead);
  setInterval(saveRead, SAVE_EVERY);
});
