// The side panel, the form sheet and the safety signal.

import { choose } from "./live.js";
import { morph } from "./morph.js";
import { element } from "./notices.js";

const byId = (id) => document.getElementById(id);
const panel = byId("panel-dialog");
const sheet = byId("form-dialog");
const signal = byId("safety-dialog");

let typed = false; // a stray tap outside must not throw a half-written form away
sheet.addEventListener("input", () => (typed = true));
sheet.addEventListener("close", () => (typed &&= sheet.open));

function show(dialog) {
  if (signal.open) return; // nothing may cover a safety signal
  if (!dialog.open) dialog.showModal();
}

// A form that opens a panel is put aside as it stands, and comes back when the panel closes.
let aside = null;

function putFormAside() {
  const body = byId("form");
  if (!sheet.open || !body.querySelector("form")) return;
  const { activeElement: focused } = document;
  aside = { title: byId("form-title").textContent, content: [...body.children], top: body.scrollTop, focused, typed };
}

function bringFormBack() {
  if (!aside || panel.open) return;
  openSheet(aside.title, ...aside.content);
  typed = aside.typed;
  byId("form").scrollTop = aside.top;
  aside.focused.focus({ preventScroll: true });
  sheet.querySelector("form[data-live]")?.dispatchEvent(new Event("stale", { bubbles: true }));
  aside = null;
}

let trail = []; // the panels that led to the open one, and then itself

export function openPanel(name) {
  trail = [...(panel.open ? trail.filter((it) => it !== name) : []), name];
  byId("panel-back").hidden = trail.length < 2;
  putFormAside();
  byId("panel").replaceChildren();
  byId("panel-title").textContent = "…";
  panel.dataset.panel = name.split(":")[0];
  choose("panel", name);
  sheet.close();
  show(panel);
  byId("panel-title").focus();
}

export function drawPanel(html) {
  if (!panel.open) return;
  const body = byId("panel");
  const opening = !body.firstElementChild;
  morph(body, html);
  byId("panel-title").textContent = body.querySelector("[data-title]")?.dataset.title ?? "…";
  if (!opening) return;
  body.scrollTop = 0; // Firefox and Safari remember how far the last panel was scrolled
  body.querySelector("[data-spot]")?.scrollIntoView();
}

export function openSheet(title, ...content) {
  byId("form-title").textContent = title;
  byId("form").replaceChildren(...content);
  show(sheet);
  byId("form").scrollTop = 0;
}

export function closeDialogs({ panelToo }) {
  sheet.close();
  if (panelToo) panel.close();
}

export function confirmed(question, verb) {
  return new Promise((resolve) => {
    const yes = element("button", verb, { className: "primary", onclick: () => sheet.close("yes") });
    sheet.returnValue = "";
    sheet.addEventListener("close", () => resolve(sheet.returnValue === "yes"), { once: true });
    openSheet(verb, element("p", question), yes);
  });
}

export function drawSignal(html) {
  morph(byId("safety"), html);
  if (!html) signal.close();
  else if (!signal.open) signal.showModal();
}

panel.addEventListener("close", () => panel.open || choose("panel", ""));
panel.addEventListener("close", bringFormBack);
byId("panel-back").addEventListener("click", () => openPanel(trail.splice(-2)[0]));
sheet.addEventListener("close", () => sheet.open || byId("form").replaceChildren());
signal.addEventListener("cancel", (event) => event.preventDefault());
signal.addEventListener("close", () => byId("safety").firstElementChild && signal.showModal());
for (const dialog of [panel, sheet]) {
  dialog.addEventListener("mousedown", (event) => event.target === dialog && !typed && dialog.close());
  dialog.querySelector("[data-close]").addEventListener("click", () => dialog.close());
}
