// Telling the person at this page something.

import { topDialog } from "./focus.js";
import { isolate } from "./isolation.js";

const SETTLING = 250; // a form that caused the news may be about to close
const toast = document.getElementById("toast");
let timer;

// `actions` are buttons, by label.
export function notify(message, actions) {
  if (!message?.trim()) return;
  // A modal dialog covers the rest of the page, so the toast goes inside the top one.
  (topDialog() ?? document.body).append(toast);
  toast.textContent = message;
  if (actions) toast.append(buttonRow(actions));
  toast.onclick = () => (toast.hidden = true);
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.hidden = true), actions ? 12000 : 5000);
}

export function complain(source, refusal) {
  const place = source.isConnected && source.matches("form") && source.querySelector(".error");
  if (!place) return notify(isolate(refusal.message));
  place.textContent = isolate(refusal.message);
  if (refusal.marked) place.append(element("samp", refusal.marked));
  place.scrollIntoView({ block: "nearest" });
}

// A screen reader hears nothing from behind a modal dialog, so each has an announcer of its own.
const announcer = document.getElementById("announcer");
for (const dialog of document.querySelectorAll("dialog")) {
  const log = dialog.appendChild(announcer.cloneNode());
  log.removeAttribute("id");
  dialog.addEventListener("close", () => log.replaceChildren());
}

export function announce(message) {
  setTimeout(() => {
    const log = topDialog()?.querySelector(":scope > [role=log]") ?? announcer;
    log.append(element("p", message));
    while (log.children.length > 20) log.firstChild.remove();
  }, SETTLING);
}

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}

// A button for each label, which calls its function.
export function buttonRow(actions) {
  const row = element("div", "", { className: "row" });
  row.append(...Object.entries(actions).map(([label, onclick]) => element("button", label, { onclick })));
  return row;
}
