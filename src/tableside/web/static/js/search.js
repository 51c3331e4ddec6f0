// Search as you type. The words are kept, for coming back from a result.

import { PAGE, send } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { parse } from "./morph.js";

const TYPING_PAUSE = 250;
let words = "";

export function start(panel) {
  const [field, status, found] = panel.children;
  let timer;

  async function search() {
    clearTimeout(timer);
    words = field.value.trim();
    const asked = words;
    status.textContent = asked && "Searching…";
    try {
      const query = encodeURIComponent(asked.toWellFormed?.() ?? asked);
      const { html } = await send("GET", `${PAGE}/search?q=${query}`, undefined, { tries: 2 });
      if (asked !== words) return;
      found.replaceChildren(parse(html));
      const count = found.children.length;
      status.textContent = asked && (count ? `${count} found` : "Nothing has all of those words.");
      return found.firstElementChild;
    } catch (refusal) {
      status.textContent = refusal.message;
    }
  }

  // A move is never made by the Enter that was meant to search.
  async function takeFirst() {
    const first = await search();
    if (first?.matches("[data-move]")) first.focus();
    else first?.click();
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE);
  });
  panel.addEventListener("keydown", (event) => {
    const stops = [field, ...found.children];
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (event.isComposing) return;
    if (step) stops[stops.indexOf(event.target) + step]?.focus();
    else if (event.key === "Enter" && event.target === field) takeFirst();
    else return;
    event.preventDefault();
  });
  found.addEventListener("click", ({ target }) => {
    if (target.closest("[data-form]")) closeDialogs({ panelToo: true });
  });
  field.value = panel.closest("dialog").dataset.typed ?? (field.value || words);
  delete panel.closest("dialog").dataset.typed;
  field.focus();
  if (field.value === words) field.select();
  if (field.value) search();
}
