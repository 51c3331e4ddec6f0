// A tap on a game's term explains it. The underlines are highlights, so the page's HTML is left
// as it is, for the morph, the caret, the Tab key and a screen reader.

import { element } from "../notices.js";
import { showBubble } from "./bubble.js";
import { boxesOf, isShown, learnTerms, noteNames, termsWithin } from "./finding.js";

// A tap on one of these is theirs. `words.js` explains the terms within them.
const CONTROLS = "button, a, label, summary, select, input, [role=button], [contenteditable]";
const BLOCKS = ".card, .scene, .step, #story, dialog, .column";
const FINGER = 10; // pixels by which a tap may miss
const SETTLING = 150;
let timer = null;

export const glossary = [];

export function startTerms(terms) {
  glossary.push(...terms);
  learnTerms(terms);
  const changes = { subtree: true, childList: true, characterData: true };
  new MutationObserver(underlineSoon).observe(document.body, changes);
  for (const type of ["click", "toggle"]) document.addEventListener(type, underlineSoon, true);
  underline();
}

function underlineSoon() {
  if (timer === null) timer = setTimeout(underline, SETTLING);
}

// Once a term in each card. In the story it is the latest, which is the one in sight.
function underline() {
  timer = null;
  noteNames();
  const blocks = new Map();
  for (const found of termsWithin(document.body, `${CONTROLS}, .prose`)) {
    if (!found.term.topic) continue;
    const block = found.node.parentElement.closest(BLOCKS);
    const chosen = blocks.get(block) ?? blocks.set(block, new Map()).get(block);
    const isWanted = block?.id === "story" || !chosen.has(found.term);
    if (isWanted && isShown(found)) chosen.set(found.term, found);
  }
  const ranges = [...blocks.values()].flatMap((chosen) => [...chosen.values()].map(rangeOf));
  CSS.highlights?.set("term", new Highlight(...ranges));
}

const rangeOf = ({ node, start, end }) =>
  new StaticRange({ startContainer: node, startOffset: start, endContainer: node, endOffset: end });

function termAt({ target, clientX: x, clientY: y }, slack) {
  if (target.closest(CONTROLS) || target.matches(".column, main, body, html")) return null;
  const gap = (box) =>
    Math.hypot(Math.max(box.left - x, 0, x - box.right), Math.max(box.top - y, 0, y - box.bottom));
  return termsWithin(target, CONTROLS)
    .flatMap((found) => boxesOf(found).map((box) => ({ ...found, box, gap: gap(box) })))
    .filter((it) => it.gap <= slack)
    .sort((a, b) => a.gap - b.gap)[0];
}

export function meaningOf({ name, meaning, topic }) {
  const words = element("p", `${meaning} `);
  if (topic) {
    const link = element("button", "Read the rule", { className: "link" });
    link.dataset.choose = `panel=rules:${topic}`;
    link.setAttribute("aria-description", name);
    words.append(link);
  }
  return words;
}

export const titleOf = ({ name }) =>
  /^\D\D/.test(name) ? name[0].toUpperCase() + name.slice(1) : name;

document.addEventListener("click", (event) => {
  const found = event.detail === 1 && getSelection().isCollapsed && termAt(event, FINGER);
  if (found) showBubble(found.box, titleOf(found.term), meaningOf(found.term));
});

document.addEventListener("mousemove", (event) => {
  const isText = event.target.matches?.("p, span, small, b, i, h2, h3, dt, dd, td, legend");
  document.body.classList.toggle("over-term", Boolean(isText && termAt(event, 0)));
});
