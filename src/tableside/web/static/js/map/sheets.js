// The small forms that the map's tools open.

import { closeDialogs, openSheet } from "../dialogs.js";
import { buttonRow, element } from "../notices.js";
import { html } from "./draw.js";

// `actions` are further buttons, by their labels. Any of them closes the form.
export function askFor(title, label, field, save, actions = {}) {
  const input = element("input", "", field);
  const closing = (work) => (event) => {
    event.preventDefault();
    closeDialogs({ panelToo: false });
    work(input.value);
  };
  const others = Object.entries(actions).map(([name, work]) => [name, closing(work)]);
  const row = buttonRow(Object.fromEntries(others));
  for (const button of row.children) button.type = "button";
  row.prepend(element("button", "Save", { className: "primary" }));
  const form = html("form", "stack", html("label", "field", label, input), row);
  form.addEventListener("submit", closing(save));
  openSheet(title, form);
  input.focus();
  input.select();
}
