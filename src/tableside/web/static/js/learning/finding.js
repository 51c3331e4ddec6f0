// Finding a game's terms in the page's text, and leaving out what people typed.

const TYPED = `bdi, [dir=auto], .said, .name, .note, .own-head h2, .figure b, .line b, .bar,
  .line:is(.chat, .opening, .heading), .gist b:not(.result), #speak, [data-typed], [data-suggest]`;
const SKIPPED = `${TYPED}, textarea, svg, .unseen, [hidden], #bubble, .dialog-head, .map`;
const NAMES = ".figure b, .name, .own-head h2, .scene h2";
const QUOTED = /“[^”]*”?/g;

let pattern = /$^/g;
let spellings = new Map();
let names = [];
const known = new WeakMap(); // a text node: its text, and the terms that were found in it

const escaped = (text) => text.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");

export function learnTerms(terms) {
  spellings = new Map(terms.toReversed().flatMap((it) => it.spellings.map((way) => [way, it])));
  const longestFirst = [...spellings.keys()].sort((a, b) => b.length - a.length);
  const ways = longestFirst.map((way) =>
    escaped(way)
      .replace(/^[a-z]/, (letter) => `[${letter}${letter.toUpperCase()}]`)
      .replaceAll("#", "\\d+"),
  );
  pattern = new RegExp(`(?<![\\p{L}\\d])(${ways.join("|")})s?(?![\\p{L}\\d])`, "gu");
}

function termOf(written) {
  const ways = [written, written.replace(/\d+/g, "#")];
  const lowered = ways.map((way) => way[0].toLowerCase() + way.slice(1));
  return [...ways, ...lowered].map((way) => spellings.get(way)).find(Boolean);
}

// A name such as "Head Chef" is no term wherever it stands. One such as "Spirit" might be either.
export function noteNames() {
  const all = new Set([...document.querySelectorAll(NAMES)].map((it) => it.textContent.trim()));
  names = [...all].filter((name) => name.search(pattern) >= 0 && !termOf(name));
}

function termsOfText(node) {
  const key = [node.data, ...names].join("\n");
  if (known.get(node)?.key !== key) {
    const blank = (typed) => "_".repeat(typed.length);
    let text = node.data.replace(QUOTED, blank);
    for (const name of names) text = text.replaceAll(name, blank);
    const found = [...text.matchAll(pattern)].map(({ 0: whole, 1: written, index }) => ({
      term: termOf(written),
      node,
      start: index,
      end: index + whole.length,
    }));
    known.set(node, { key, found });
  }
  return known.get(node).found;
}

// Each is `{ term, node, start, end }`, in the page's order. `also` selects more to leave out.
export function termsWithin(root, also = "") {
  const skipped = also ? `${SKIPPED}, ${also}` : SKIPPED;
  if (root.closest(skipped)) return [];
  const walker = document.createTreeWalker(
    root,
    NodeFilter.SHOW_ELEMENT | NodeFilter.SHOW_TEXT,
    (node) => (node.matches?.(skipped) ? NodeFilter.FILTER_REJECT : NodeFilter.FILTER_ACCEPT),
  );
  const found = [];
  while (walker.nextNode()) {
    if (walker.currentNode.data?.trim()) found.push(...termsOfText(walker.currentNode));
  }
  return found;
}

export function boxesOf({ node, start, end }) {
  const range = new Range();
  range.setStart(node, start);
  range.setEnd(node, end);
  return [...range.getClientRects()];
}

export const isShown = ({ node }) => node.parentElement.checkVisibility?.() ?? true;
