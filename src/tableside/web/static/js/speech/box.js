// The box to speak in: who speaks and who hears. Neither changes under a line that is begun.

import { closeDialogs } from "../dialogs.js";
import { isolate } from "../isolation.js";
import { unsent } from "../unsent.js";
import { changed, chat } from "./form.js";
import "./completion.js";
import "./history.js";
import "./rewording.js";
import "./typing.js";

const byId = (id) => document.getElementById(id);
const kept = unsent("voice");
const choiceOf = (voice) => byId(`voice-${voice}`);
const nobody = byId("voice-now").firstElementChild;

// The voice last picked while it is still to be had, or else the first: a character, or narrator.
function usualVoice() {
  const picked = kept.get("picked");
  return (picked && choiceOf(picked.voice)) ?? byId("voices").firstElementChild;
}

function draw() {
  const { text, to, as } = chat();
  if (!text.value) as.value = usualVoice().dataset.voice;
  const chosen = choiceOf(as.value);
  for (const each of byId("voices").children) each.setAttribute("aria-pressed", each === chosen);
  const [shown, face] = [byId("voice-now").firstElementChild, chosen?.firstElementChild ?? nobody];
  if (!shown.isEqualNode(face)) shown.replaceWith(face.cloneNode(true));
  text.placeholder = isolate(chosen?.dataset.prompt ?? "");
  byId("whispering").hidden = !to.value;
  byId("whispering").querySelector("span").textContent = to.selectedOptions[0].textContent;
}

function backToTheField() {
  byId("voice-menu").open = false;
  changed();
  chat().text.focus();
}

document.addEventListener("click", ({ target }) => {
  const asked = target.closest("[data-speak-as]")?.dataset.speakAs;
  if (asked) closeDialogs({ panelToo: true });
  const choice = asked ? choiceOf(asked) : target.closest("#voices button");
  if (choice) {
    kept.keep("picked", { voice: choice.dataset.voice });
    chat().as.value = choice.dataset.voice;
    byId("chat").querySelector(".error").replaceChildren();
  } else if (target.closest("#whispering button")) chat().to.value = "";
  else return;
  backToTheField();
});

document.addEventListener("keydown", ({ target, key }) => {
  if (key !== "Escape" || !target.closest("#voice-menu[open]")) return;
  byId("voice-menu").open = false;
  byId("voice-now").focus();
});

document.addEventListener("focusin", ({ target }) => {
  if (target === chat().text) byId("voice-menu").open = false;
});
for (const type of ["input", "filled"]) {
  document.addEventListener(type, ({ target }) => target.closest("#chat") && draw(), true);
}
document.addEventListener("news", draw);
draw();
