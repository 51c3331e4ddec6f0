// The Odds page: asks again as you type, and keeps the question in the address.

import { morph } from "./morph.js";

const TYPING_PAUSE = 150;
const form = document.getElementById("odds");
let timer;
let asking = false;

function question() {
  const query = new URLSearchParams(new FormData(form));
  if (!query.get("game")) query.delete("game");
  return query.toString();
}

// One question at a time, so that fast typing never piles large ones up on the server.
async function ask() {
  if (asking) return;
  asking = true;
  const asked = question();
  try {
    const response = await fetch(`/odds/live?${asked}`);
    const html = await response.text();
    if (response.ok && asked === question()) {
      morph(form, html);
      history.replaceState(null, "", `?${asked.replace(/(&q=)+(?=&|$)/g, "")}`);
      return;
    }
  } catch {
    // Offline: what is shown stays, and the next keystroke asks again.
  } finally {
    asking = false;
  }
  if (asked !== question()) ask();
}

form.addEventListener("input", () => {
  clearTimeout(timer);
  timer = setTimeout(ask, TYPING_PAUSE);
});

form.addEventListener("submit", (event) => event.preventDefault());

form.addEventListener("click", async ({ target }) => {
  const example = target.closest("[data-example]");
  if (example) {
    const fields = [...form.querySelectorAll("[name=q]")];
    (fields.find((field) => !field.value.trim()) ?? fields.at(-1)).value = example.dataset.example;
    ask();
  }
  if (target.closest("[data-share]")) {
    if (!navigator.clipboard) return prompt("Copy this link", location.href); // plain HTTP
    await navigator.clipboard.writeText(location.href);
    target.textContent = "Copied";
  }
});
