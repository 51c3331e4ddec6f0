// Under a phone's stage, the story shows what has just been told from its first line, and says when
// there is more. With a GM that is narration; with none, every line is the game.

import { inSight } from "./story-cards.js";

const { body } = document;
const scroller = document.getElementById("story-scroll");
const more = document.getElementById("read-on");
const ONE_STEP = 500; // the lines of one step of an adventure come within this
const TIME_TO_READ = 8000;
const TIME_TO_HEAR = 45_000; // a GM reads it aloud, so not everyone taps Read on
const ROOM_TO_READ = 120;
const ABOVE = 20;
let first = null; // the first line of what has just been told
let toldAt = 0;
let hasActed = true;
let hasScrolled = false;

const hasNoGm = () => Boolean(document.getElementById("bots"));
const hasMore = () => scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight > 16;
export const isReading = () => Boolean(first?.isConnected);

function countBelow() {
  const { bottom } = scroller.getBoundingClientRect();
  let [count, item] = [0, document.getElementById("story").lastElementChild];
  for (; item; item = item.previousElementSibling) {
    if (!item.offsetParent) continue;
    if (item.getBoundingClientRect().top < bottom - 16) break;
    count += 1;
  }
  return count;
}

// The count says that what is in sight is not the latest, as when a bot has answered at once.
function showMore() {
  more.hidden = !(isReading() && hasMore());
  if (!more.hidden) more.dataset.below = countBelow();
}

function begin(line) {
  [first, hasActed, hasScrolled] = [line, false, false];
  body.classList.remove("watching-stage");
  body.classList.toggle("telling", Boolean(line));
  if (!line) more.hidden = true;
}

function noteNarration(lines, isDone) {
  const sinceRoll = lines.slice(lines.findLastIndex((line) => line.matches(".rolled")) + 1);
  const told = sinceRoll.find((line) => line.matches(".told"));
  const age = Date.now() - toldAt;
  const isNewPart = age > ONE_STEP && lines.some((line) => line.matches(".heading"));
  const isReplaced = told && (isNewPart || age > TIME_TO_READ);
  if (isDone || isReplaced || age > TIME_TO_HEAR || sinceRoll.length < lines.length) {
    begin(told);
    toldAt = Date.now();
  }
}

// Lines that come hard on each other are one telling. Nobody is moved on from lines yet unread.
export function noteTold(lines) {
  if (!lines.length) return;
  const hasRead = more.hidden && (hasScrolled || Date.now() - toldAt > TIME_TO_READ);
  const isDone = hasActed || hasRead || !isReading();
  if (!hasNoGm()) return noteNarration(lines, isDone);
  // A session's heading and its bookkeeping would take the room of the scene that it opens with.
  const opens = lines[0].matches(".heading") && lines.find((line) => line.matches(".told"));
  // Whoever chose knows what they chose, and on a phone that line would fill the room.
  const isOwnChoice = lines[0].querySelector(`.speech.action[data-by="${body.dataset.seat}"]`);
  if (isDone) begin(opens || (isOwnChoice && lines[1]) || lines[0]);
  toldAt = Date.now();
  const last = lines.findLast((line) => line.matches(".rolled") || !line.dataset.in);
  if (last) body.classList.toggle("just-rolled", last.matches(".rolled"));
}

// The story asks for the height of the telling, and the styles say how much of it there is room for.
export function showTold() {
  const top = inSight(first).offsetTop - ABOVE;
  scroller.style.setProperty("--told", `${scroller.scrollHeight - top}px`);
  if (!hasScrolled) scroller.scrollTop = top;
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
