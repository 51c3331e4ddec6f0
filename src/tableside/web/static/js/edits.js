// Text that saves itself. Each save names the text it replaces, so a clash is shown, not dropped.

import { API, send } from "./api.js";
import { element } from "./notices.js";

const TYPING_PAUSE = 500;
const editing = new Map(); // field: { was, timer, saving, clash, incoming }

const noticeOf = (field) => field.closest(".stack").querySelector(".clash");

document.addEventListener("input", ({ target: field }) => {
  if (!field.dataset.save) return;
  const edit = editing.get(field) ?? { was: field.defaultValue };
  editing.set(field, edit);
  clearTimeout(edit.timer);
  if (!edit.clash) edit.timer = setTimeout(save, TYPING_PAUSE, field);
});

async function save(field, keepalive = false) {
  const edit = editing.get(field);
  if (edit.saving) return;
  const text = field.value;
  edit.saving = true;
  try {
    await send("PUT", API + field.dataset.save, { text, was: edit.was }, { keepalive });
    edit.was = field.defaultValue = text;
    noticeOf(field).replaceChildren();
  } catch (refusal) {
    if ("now" in refusal) showClash(field, edit, refusal.now);
    else noticeOf(field).replaceChildren(element("p", `Not saved: ${refusal.message}`));
    return;
  } finally {
    edit.saving = false;
  }
  if (field.value !== text) return save(field);
  edit.timer = setTimeout(finish, TYPING_PAUSE, field); // the echo of older saves may still come
}

function finish(field) {
  const { incoming } = editing.get(field);
  editing.delete(field);
  if (incoming !== undefined) adopt(field, incoming);
}

function adopt(field, text) {
  if (text === field.defaultValue || text === field.value.trim()) return;
  const { selectionStart, selectionEnd } = field;
  field.value = field.defaultValue = text;
  if (field === document.activeElement) field.setSelectionRange(selectionStart, selectionEnd);
}

document.addEventListener("incoming", ({ target: field, detail: text }) => {
  if (editing.has(field)) editing.get(field).incoming = text;
  else adopt(field, text);
});

function showClash(field, edit, theirs) {
  const choice = (label, text) =>
    element("button", label, {
      onclick() {
        Object.assign(edit, { was: theirs, clash: false, incoming: undefined });
        field.value = text();
        field.focus();
        save(field, true);
      },
    });
  const buttons = element("div", "", { className: "row" });
  buttons.append(
    choice("Keep both", () => `${theirs}${field.matches("input") ? " / " : "\n\n"}${field.value}`),
    choice("Keep mine", () => field.value),
    choice("Keep theirs", () => theirs),
  );
  edit.clash = true;
  noticeOf(field).replaceChildren(
    element("p", "Someone else changed this while you were writing. Theirs reads:", { className: "warn" }),
    element("p", theirs, { className: "said" }),
    buttons,
  );
}

// Leaving with a clash unanswered keeps both texts.
export function saveEdits() {
  for (const [field, edit] of editing) {
    if (edit.clash) noticeOf(field).querySelector("button").click();
    else if (field.value !== edit.was) save(field, true);
  }
}
