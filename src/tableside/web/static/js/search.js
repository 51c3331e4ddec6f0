// Search as you type. The words are kept, for coming back from a result.

import { PAGE, send } from "./api.js";
import { parse } from "./morph.js";

const TYPING_PAUSE = 250;
let words = "";

export function start() {
  const [field, status, found] = document.getElementById("search").children;
  let timer;

  async function search() {
    const asked = (words = field.value.trim());
    status.textContent = asked && "Searching…";
    try {
      const { html } = await send("GET", `${PAGE}/search?q=${encodeURIComponent(asked.toWellFormed?.() ?? asked)}`, undefined, { tries: 2 });
      if (asked !== words) return;
      found.replaceChildren(parse(html));
      status.textContent = asked && (found.children.length ? `${found.children.length} found` : "Nothing has all of those words.");
    } catch (refusal) {
      status.textContent = refusal.message;
    }
  }

  field.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(search, TYPING_PAUSE);
  });
  field.value ||= words;
  field.focus();
  if (field.value) search();
}
