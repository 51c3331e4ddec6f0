// One box both searches the ready foes and names a new one.

import { API, newKey, send } from "../api.js";
import { complain } from "../notices.js";

const COUNT = /(?:\s*[×*]|\s+x)\s*(\d*)$/i;

export function start(finder) {
  const form = finder.querySelector("form");
  const input = form.querySelector("input");
  const adding = new Map(); // requests under way, by the foe's name

  function filter() {
    const words = input.value.replace(COUNT, "").toLowerCase().split(/\s+/);
    for (const item of finder.querySelectorAll(".ready > li")) {
      item.hidden = !words.every((word) => item.textContent.toLowerCase().includes(word));
    }
  }

  // A second tap on one foe is a slip, but another foe waits its turn.
  async function add(name, like = "") {
    if (adding.has(name)) return;
    const earlier = Promise.allSettled(adding.values());
    finder.setAttribute("aria-busy", "true");
    form.querySelector(".error").replaceChildren();
    const { move, fields } = JSON.parse(finder.dataset.adds);
    const typed = input.value;
    const body = { move, fields: { ...fields, name, like }, key: newKey() };
    const sent = earlier.then(() => send("POST", `${API}/moves`, body));
    adding.set(name, sent);
    try {
      await sent;
      if (input.value === typed) input.value = "";
      filter();
    } catch (refusal) {
      complain(form, refusal);
    } finally {
      adding.delete(name);
      if (!adding.size) finder.removeAttribute("aria-busy");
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
