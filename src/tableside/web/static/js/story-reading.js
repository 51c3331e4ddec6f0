// With no GM, what has just been told is the game. Under a phone's stage, the story shows it from
// its first line, and says when there is more.

import { inSight } from "./story-cards.js";

const { body } = document;
const scroller = document.getElementById("story-scroll");
const more = document.getElementById("read-on");
const TIME_TO_READ = 8000;
const ROOM_TO_READ = 120;
let first = null; // the first line of what has just been told
let toldAt = 0;
let hasActed = true;
let hasScrolled = false;

const hasMore = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight > 16;
const showMore = () => more.toggleAttribute("hidden", !(isReading() && hasMore()));
export const isReading = () => Boolean(first?.isConnected && document.getElementById("bots"));

// Lines that come hard on each other are one telling. Nobody is moved on from lines yet unread.
export function noteTold(lines) {
  if (!lines.length) return;
  const hasRead = more.hidden && (hasScrolled || Date.now() - toldAt > TIME_TO_READ);
  if (hasActed || hasRead || !first.isConnected) {
    [first, hasActed, hasScrolled] = [lines[0], false, false];
    body.classList.remove("watching-stage");
  }
  toldAt = Date.now();
  const last = lines.findLast((line) => line.querySelector(".thrown") || !line.dataset.in);
  if (last) body.classList.toggle("just-rolled", Boolean(last.querySelector(".thrown")));
}

export function showTold() {
  if (!hasScrolled) scroller.scrollTop = inSight(first).offsetTop - 20;
  showMore();
}

more.addEventListener("click", () => {
  const { scrollTop, clientHeight } = scroller;
  hasScrolled = true;
  if (clientHeight > ROOM_TO_READ) return scroller.scrollBy(0, clientHeight - 64);
  document.querySelector(".tabs [data-tab=story]").click();
  scroller.scrollTop = scrollTop;
});
scroller.addEventListener("scroll", showMore);
for (const type of ["wheel", "touchmove", "pointerdown", "keydown"]) {
  scroller.addEventListener(type, () => (hasScrolled = true), { passive: true });
}
document.addEventListener("submit", () => (hasActed = true));
document.addEventListener("click", ({ target }) => {
  hasActed ||= Boolean(target.closest("#dock button"));
  if (target.closest("#scenery")) body.classList.add("watching-stage");
  else if (target.closest(".story-pane")) body.classList.remove("watching-stage");
});
