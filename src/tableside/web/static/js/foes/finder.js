// One box both searches the ready foes and names a new one.

import { API, newKey, send } from "../api.js";
import { complain } from "../notices.js";

const COUNT = /(?:\s*[×*]|\s+x)\s*(\d*)$/i;

export function start(finder) {
  const form = finder.querySelector("form");
  const input = form.querySelector("input");

  function filter() {
    const words = input.value.replace(COUNT, "").toLowerCase().split(/\s+/);
    for (const item of finder.querySelectorAll(".ready > li")) {
      item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    }
  }

  async function add(name, like = "") {
    if (finder.hasAttribute("aria-busy")) return;
    finder.setAttribute("aria-busy", "true");
    form.querySelector(".error").replaceChildren();
    const { move, fields } = JSON.parse(finder.dataset.adds);
    const typed = input.value;
    try {
      await send("POST", `${API}/moves`, {
        move,
        fields: { ...fields, name, like },
        key: newKey(),
      });
      if (input.value === typed) input.value = "";
      filter();
    } catch (refusal) {
      complain(form, refusal);
    } finally {
      finder.removeAttribute("aria-busy");
    }
  }

  input.addEventListener("input", filter);
  document.addEventListener("news", () => finder.isConnected && filter());
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    add(input.value);
  });
  finder.addEventListener("click", ({ target }) => {
    const like = target.closest("[data-like]")?.dataset.like;
    const count = input.value.match(COUNT)?.[1];
    if (like) add(count ? `${like} ×${count}` : like, like);
  });
}
