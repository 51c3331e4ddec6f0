// With no GM: a tap on a way sends it with the player's own words, and the oracle answers in place.
import { valuesOf } from "./answers.js";
import { API, newKey, send } from "./api.js";
import { closeDialogs } from "./dialogs.js";
import { notify } from "./notices.js";

async function submit(form, { name, value }) {
  const body = { ...valuesOf(form.elements), ...(name && { [name]: value }), key: newKey() };
  const answer = await send("POST", API + form.dataset.guide, body);
  for (const field of form.querySelectorAll("input:not([type]), textarea")) field.value = "";
  const place = document.getElementById(form.dataset.answer);
  if (place) place.textContent = answer.text;
  else closeDialogs({ panelToo: true });
}

function onSubmit(event) {
  const { target: form, submitter } = event;
  if (!form.dataset.guide) return;
  event.preventDefault();
  if (form.hasAttribute("aria-busy")) return;
  form.setAttribute("aria-busy", "true");
  submit(form, submitter ?? {})
    .catch(({ message }) => notify(message))
    .finally(() => form.removeAttribute("aria-busy"));
}

// Enter in the field must not take the first of the ways.
function onKey(event) {
  if (event.key !== "Enter" || event.isComposing || event.target.id !== "own-words") return;
  event.preventDefault();
  event.target.form.querySelector(".way").focus();
}

export function start() {
  document.addEventListener("submit", onSubmit);
  document.addEventListener("keydown", onKey);
}
