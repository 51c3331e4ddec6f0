// The ? button and key: every term in sight, those within buttons too, and a search of them all.

import { topDialog } from "../focus.js";
import { element } from "../notices.js";
import { showBubble } from "./bubble.js";
import { boxesOf, isShown, termsWithin } from "./finding.js";
import { glossary, meaningOf, titleOf } from "./terms.js";

function isInSight(found) {
  const [box] = isShown(found) ? boxesOf(found) : [];
  const pane = found.node.parentElement.closest(".column, .dialog-body")?.getBoundingClientRect();
  return box && pane && box.bottom > pane.top && box.top < pane.bottom;
}

// What is asked of the player comes first, and the table's own words last.
function termsInSight(within) {
  const found = termsWithin(within).filter(isInSight);
  const rank = ({ term, node }) => (term.topic ? (node.parentElement.closest("#dock") ? 0 : 1) : 2);
  return [...new Set(found.sort((a, b) => rank(a) - rank(b)).map(({ term }) => term))];
}

function matching(query) {
  const has = (text) => text.toLowerCase().includes(query);
  const named = glossary.filter((it) => it.spellings.some(has));
  return [...new Set([...named, ...glossary.filter((it) => has(it.meaning))])];
}

function entry(term) {
  const item = element("li", "");
  item.append(element("b", titleOf(term)), meaningOf(term));
  return item;
}

function showWords(source, inSight) {
  const list = element("ul", "", { className: "words", tabIndex: 0 });
  const search = element("input", "", { type: "search", placeholder: "Look up any word" });
  search.setAttribute("aria-label", search.placeholder);
  const draw = () => {
    const query = search.value.trim().toLowerCase();
    const terms = query || !inSight.length ? matching(query) : inSight;
    list.replaceChildren(...terms.map(entry));
    if (!terms.length) list.append(element("li", "This game has no such word."));
  };
  search.addEventListener("input", (event) => {
    event.stopPropagation(); // it is no part of the form beneath
    draw();
  });
  draw();
  showBubble(source.getBoundingClientRect(), "What the words mean", search, list);
}

const screen = () => topDialog() ?? document.body;

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-words]");
  if (button) showWords(button, termsInSight(screen()));
});

document.addEventListener("keydown", (event) => {
  const { key, target } = event;
  const isTyping = target.matches(
    "textarea, select, [contenteditable], input:not([type=radio], [type=checkbox])",
  );
  if (key !== "?" || isTyping) return;
  event.preventDefault();
  const own = termsInSight(target.closest("label") ?? target);
  showWords(target, [...new Set([...own, ...termsInSight(screen())])]);
});
