// Searching a list of Abilities, powers or gear, and setting some of them side by side.

import { element } from "../notices.js";

const all = (root, selector) => [...root.querySelectorAll(selector)];
const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();

function filter(list) {
  const words = plain(list.querySelector("[data-search]").value).split(/\s+/).filter(Boolean);
  const rows = all(list, "[data-option]");
  for (const row of rows) row.hidden = !words.every((it) => plain(row.textContent).includes(it));
  const found = `${rows.filter((row) => !row.hidden).length} of ${rows.length} match.`;
  const status = list.querySelector("[role=status]");
  const wanted = words.length ? found : "";
  if (status.textContent !== wanted) status.textContent = wanted;
}

function column(row) {
  const chooser = row.querySelector("input, button");
  const isTaken = Boolean(chooser.checked);
  const choose = element("button", isTaken ? "✓ Chosen" : "Choose", { type: "button" });
  choose.setAttribute("aria-description", row.querySelector("b").textContent);
  choose.setAttribute("aria-pressed", isTaken);
  choose.addEventListener("click", () => {
    const { parentElement: comparison } = choose.parentElement;
    const at = all(comparison, "button").indexOf(choose);
    chooser.click();
    all(comparison, "button")[at]?.focus({ preventScroll: true });
  });
  const card = element("div", "");
  card.append(row.querySelector(".option-facts").cloneNode(true), choose);
  return card;
}

function compare(list) {
  const rows = all(list, "[data-option]:has([data-compare][aria-pressed=true])");
  const comparison = list.querySelector(".comparison");
  comparison.replaceChildren(...rows.map(column));
  if (rows.length === 1) {
    comparison.append(element("p", "Mark another to compare.", { className: "muted small" }));
  }
  comparison.hidden = !rows.length;
}

// Ahead of the form's own listeners, since a search is no answer.
addEventListener(
  "input",
  (event) => {
    if (!event.target.matches("[data-search]")) return;
    event.stopPropagation();
    filter(event.target.closest(".browse"));
  },
  true,
);

document.addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("[data-search]")) event.preventDefault();
});

document.addEventListener("change", ({ target }) => {
  if (target.closest("[data-option]")) compare(target.closest(".browse"));
});

document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-compare]");
  if (!button) return;
  button.setAttribute("aria-pressed", button.getAttribute("aria-pressed") !== "true");
  compare(button.closest(".browse"));
});

// The server may draw other rows, as when another kind of gear is picked.
new MutationObserver((changes) => {
  const lists = changes.filter(({ target }) => target.matches(".browse > ul"));
  for (const list of new Set(lists.map(({ target }) => target.parentElement))) {
    filter(list);
    compare(list);
  }
}).observe(document.body, { subtree: true, childList: true });
