// Pictures at full size: on a tap, and when someone shows one to everyone.

import { element, notify } from "./notices.js";

const dialog = document.getElementById("lightbox-dialog");
const shown = () => document.querySelector("#shown > *");
let lastShown = shown()?.id;
let pushed = false; // it was opened for everyone, and so closes for everyone

function enlarge({ src, alt }) {
  if (document.getElementById("safety-dialog").open) return; // nothing may cover a safety signal
  document.getElementById("lightbox-title").textContent = alt;
  document.getElementById("lightbox").replaceChildren(element("img", "", { src: src.split("?")[0], alt }));
  if (!dialog.open) dialog.showModal();
}

document.addEventListener("click", ({ target }) => {
  const image = target.closest("[data-enlarge]")?.querySelector("img");
  if (image) enlarge(image);
});
dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
dialog.addEventListener("close", () => (pushed &&= dialog.open));

document.addEventListener("news", () => {
  const card = shown();
  if (card?.id === lastShown) return;
  lastShown = card?.id;
  const { activeElement: field } = document;
  if (!card) return pushed && dialog.close();
  if (field.matches("input, textarea") && field.value) return notify("A picture is on the table.");
  enlarge(card.querySelector("img"));
  pushed = dialog.open;
});
