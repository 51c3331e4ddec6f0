// A form that is sent to its `data-to`. What is typed stays on this device until it has arrived.

import { valuesOf } from "./answers.js";
import { API, newKey, send } from "./api.js";
import { complain, notify } from "./notices.js";
import { unsent } from "./unsent.js";

const drafts = unsent("kept form");

export function start(form) {
  const [method, path] = form.dataset.to.split(" ");
  for (const [name, value] of Object.entries(drafts.get(path) ?? {})) {
    form.elements[name].value = value;
  }
  form.addEventListener("input", () => drafts.keep(path, valuesOf(form.elements)));
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (form.hasAttribute("aria-busy")) return;
    form.setAttribute("aria-busy", "true");
    form.querySelector(".error").replaceChildren();
    try {
      const key = "keyed" in form.dataset && { key: newKey() };
      await send(method, API + path, { ...valuesOf(form.elements), ...key });
      drafts.drop(path);
      form.reset();
      notify("Saved.");
    } catch (refusal) {
      complain(form, refusal);
    } finally {
      form.removeAttribute("aria-busy");
    }
  });
}
