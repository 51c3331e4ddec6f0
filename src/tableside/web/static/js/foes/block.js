// A stat block: each field is sent as a correction when it changes.

import { answersOf } from "../answers.js";
import { API, newKey, send } from "../api.js";
import { complain } from "../notices.js";

let sending = Promise.resolve(); // in turn, so that an older value never lands last

export function start(block) {
  function save({ target }) {
    const cell = target.closest("[data-ask]");
    if (!cell) return;
    const value = answersOf(block)[cell.dataset.ask];
    const names = [cell.dataset.ask, cell.dataset.also].filter(Boolean);
    const values = Object.fromEntries(names.map((name) => [name, value]));
    const body = { move: "correct", fields: { subject: block.dataset.who, values }, key: newKey() };
    target.removeAttribute("aria-invalid");
    block.querySelector(".error").replaceChildren();
    sending = sending
      .then(() => send("POST", `${API}/moves`, body))
      .catch((refusal) => {
        target.setAttribute("aria-invalid", "true");
        complain(block, refusal);
      });
  }
  block.addEventListener("change", save);
  block.addEventListener("submit", (event) => event.preventDefault());
  // A stepper's buttons change their number with no event of that kind.
  block.addEventListener("input", (event) => event.isTrusted || save(event));
}
