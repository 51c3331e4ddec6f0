// The story: new lines at the bottom, earlier pages on request.

import { PAGE, send } from "./api.js";
import { parse } from "./morph.js";
import { announce, notify } from "./notices.js";

const list = document.getElementById("story");
const scroller = document.getElementById("story-scroll");
const earlier = document.getElementById("earlier");
const idOf = (line) => line?.id.replace("line-", "") ?? "";
let following = true;

export const lastLine = () => idOf(list.lastElementChild);

export function follow() {
  if (following) scroller.scrollTop = scroller.scrollHeight;
}

export function addLines(html, gap) {
  if (gap) {
    list.replaceChildren();
    earlier.hidden = false;
  }
  const fresh = [...parse(html).children].filter((line) => !document.getElementById(line.id));
  list.append(...fresh);
  follow();
  const told = fresh.slice(-5).map(wordsOf);
  told.forEach(announce);
  if (fresh.length && !scroller.offsetParent) {
    document.body.classList.add("unread");
    if (fresh.at(-1).matches(".chat, .roll:has(.said)")) notify(told.at(-1).slice(0, 160));
  }
}

function wordsOf(line) {
  const copy = line.querySelector("p, h3").cloneNode(true);
  copy.querySelectorAll(".link").forEach((link) => link.remove());
  return copy.textContent.trim();
}

export function markUndone(undone) {
  for (const [id, is] of Object.entries(undone)) {
    document.getElementById(`line-${id}`)?.classList.toggle("undone", is);
  }
}

// Only scrolling up stops the following: lines that grow or arrive also fire this event.
let lastTop = 0;
scroller.addEventListener("scroll", () => {
  if (!scroller.offsetParent) return;
  const atEnd = scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
  following = atEnd || (following && scroller.scrollTop >= lastTop);
  lastTop = scroller.scrollTop;
});
document.addEventListener("submit", ({ target }) => (following ||= target.id === "chat"));
new ResizeObserver(follow).observe(list);
new ResizeObserver(follow).observe(scroller);

earlier.addEventListener("click", async () => {
  const first = list.firstElementChild;
  try {
    const page = await send("GET", `${PAGE}/story?before=${idOf(first)}`, undefined, { tries: 2 });
    if (first !== list.firstElementChild) return;
    const fromBottom = scroller.scrollHeight - scroller.scrollTop;
    list.prepend(parse(page.html));
    if (!page.more) scroller.focus();
    earlier.hidden = !page.more;
    scroller.scrollTop = scroller.scrollHeight - fromBottom;
  } catch (refusal) {
    notify(refusal.message);
  }
});
