// Text that saves itself. Each save names the text it replaces, so a clash is shown, not dropped.

import { API, deliver } from "./api.js";
import { asTyped } from "./isolation.js";
import { buttonRow, element, notify } from "./notices.js";
import { listUnsaved } from "./unsaved.js";
import { keepTrying, unsent } from "./unsent.js";

const TYPING_PAUSE = 500;
// By path: { label, text, was }, with `sent` until the server answers, then `theirs` or `problem`.
const edits = unsent("edit");
const pauses = new Map(); // path: a timer, during which the field is left alone
const saving = new Set();
const incoming = new WeakMap(); // field: the server's text, which waits until the typing is saved
const seen = new WeakSet();
let lastDelay;

const isInSight = (field) =>
  field.closest("#journal") ? field.offsetParent !== null : !field.closest("dialog:not([open])");
const fields = () => [...document.querySelectorAll("[data-save]")].filter(isInSight);
const fieldsAt = (path) => fields().filter((field) => field.dataset.save === path);

function labelOf(field) {
  const title = field.closest(".note")?.querySelector("input[data-save]")?.value;
  const owner = title || field.closest("[data-title]")?.dataset.title;
  const label = field.placeholder ? owner : [owner, field.labels[0].firstChild.textContent];
  return asTyped([label].flat().filter(Boolean).join(": ")).slice(0, 190);
}

function pause(path) {
  clearTimeout(pauses.get(path));
  const resume = () => {
    pauses.delete(path);
    save(path);
    show();
  };
  pauses.set(path, setTimeout(resume, TYPING_PAUSE));
}

document.addEventListener("input", ({ target: field }) => {
  const path = field.dataset.save;
  if (!path) return;
  const { problem, ...edit } = edits.get(path) ?? { was: field.defaultValue };
  edits.keep(path, { ...edit, label: labelOf(field), text: field.value });
  field.dataset.unsent = "";
  pause(path);
});

const isSendable = (edit) => edit && !edit.problem && edit.theirs === undefined;

async function save(path) {
  const edit = edits.get(path);
  if (!isSendable(edit) || saving.has(path)) return;
  const { text, was, sent = [] } = edit;
  saving.add(path);
  // Any save whose answer was lost may have arrived, and must not be taken for someone else's.
  edits.keep(path, { ...edit, sent: [...new Set([...sent, text])].filter(isFirstOrRecent) });
  const { arrived, refusal, delay } = await deliver("PUT", API + path, { text, was });
  saving.delete(path);
  const now = edits.get(path);
  if (delay && delay !== lastDelay) notify(`Your text is kept on this device. ${delay}`);
  lastDelay = delay;
  if (!now || !(arrived || refusal)) return;
  if (arrived) saved(path, now, text);
  else if ("now" in refusal) {
    const isOwn = now.sent?.some((it) => isSame(it, refusal.now));
    edits.keep(path, { ...now, [isOwn ? "was" : "theirs"]: refusal.now });
  } else if (now.text === text) edits.keep(path, { ...now, problem: refusal.message });
  pause(path); // the echo of older saves may still come
  show();
}

const isFirstOrRecent = (_, at, all) => at === 0 || at >= all.length - 3;
const isSame = (typed, stored) => typed === stored || typed.trim() === stored;

function saved(path, edit, text) {
  if (edit.text === text) edits.drop(path);
  else edits.keep(path, { ...edit, was: text, sent: [] });
  for (const field of fieldsAt(path)) {
    if (incoming.get(field) === edit.was) incoming.delete(field);
    field.defaultValue = text;
  }
}

function setText(field, text) {
  if (field.value === text) return;
  const { selectionStart, selectionEnd } = field;
  field.value = text;
  if (field === document.activeElement) field.setSelectionRange(selectionStart, selectionEnd);
}

document.addEventListener("incoming", ({ target: field, detail: text }) => incoming.set(field, text));
document.addEventListener("restored", ({ target: note }) => {
  for (const field of note.querySelectorAll("[data-save]")) seen.delete(field);
});

function showField(field) {
  const path = field.dataset.save;
  const edit = edits.get(path);
  const isNew = !seen.has(field);
  seen.add(field);
  if (edit && (isNew || field !== document.activeElement)) setText(field, edit.text);
  if (edit?.problem && isNew) {
    edits.keep(path, { ...edit, problem: undefined });
    save(path);
  }
  if (!edit && !pauses.has(path) && incoming.has(field)) {
    const text = incoming.get(field);
    if (!isSame(field.value, text)) setText(field, text);
    field.defaultValue = text;
    incoming.delete(field);
  }
  field.toggleAttribute("data-unsent", Boolean(edit));
  showNotice(field, edit);
}

function showNotice(field, edit) {
  const notice = field.closest(".stack").querySelector(".clash");
  const lost = field.matches("textarea") && field.closest(".note[data-lost]");
  const restore = lost && document.querySelector(`#deleted-${lost.id} [data-send]`);
  const state = JSON.stringify(lost ? [Boolean(restore)] : [edit?.theirs, edit?.problem]);
  if (notice.dataset.state === state) return;
  notice.dataset.state = state;
  const warn = (words) => element("p", words, { className: "warn" });
  if (lost) {
    const deed = restore ? "deleted" : "hidden";
    notice.replaceChildren(warn(`Someone has ${deed} this page. What you typed is kept.`));
    if (restore) notice.append(restore.cloneNode(true));
  } else if (edit?.theirs !== undefined) {
    notice.replaceChildren(...clashChoices(field.dataset.save, () => field.focus()));
  } else {
    notice.replaceChildren(...(edit?.problem ? [warn(`Not saved: ${edit.problem}`)] : []));
  }
}

const both = (path, { theirs, text }) => theirs + (/(title|caption|folder)$/.test(path) ? " / " : "\n\n") + text;

function settle(path, choose) {
  const edit = edits.get(path);
  if (edit?.theirs === undefined) return;
  const text = choose(path, edit);
  edits.keep(path, { label: edit.label, text, was: edit.theirs });
  for (const field of fieldsAt(path)) setText(field, text);
  save(path);
  show();
}

function clashChoices(path, then) {
  const choice = (choose) => () => {
    settle(path, choose);
    then();
  };
  const news = "Someone else changed this while you were writing. Theirs reads:";
  return [
    element("p", news, { className: "warn" }),
    element("p", edits.get(path).theirs, { className: "said" }),
    buttonRow({
      "Keep both": choice(both),
      "Keep mine": choice((_, { text }) => text),
      "Keep theirs": choice((_, { theirs }) => theirs),
    }),
  ];
}

function show() {
  fields().forEach(showField);
  const stuck = edits.all().filter(([path, edit]) => !isSendable(edit) && !fieldsAt(path).length);
  const listed = ([path, edit]) => ({
    ...edit,
    choices: edit.theirs === undefined ? null : (then) => clashChoices(path, then),
    drop() {
      edits.drop(path);
      show();
    },
  });
  listUnsaved("edits", stuck.map(listed));
}

// Closing a panel, or leaving a page, on a clash that it showed keeps both texts.
function leave({ target: place }) {
  for (const field of place.querySelectorAll("[data-save]")) settle(field.dataset.save, both);
  for (const [path] of edits.all()) save(path);
  show();
}
document.getElementById("panel-dialog").addEventListener("close", leave);
document.addEventListener("leaving", leave);
document.addEventListener("turned", show);

// A request that outlives its page holds 64 KB, so the old text is given by how it differs.
function briefly({ text, was }) {
  const [now, old] = [[...text], [...was]];
  const most = Math.min(now.length, old.length);
  let [start, end] = [0, 0];
  while (start < most && now[start] === old[start]) start++;
  while (start + end < most && now.at(-end - 1) === old.at(-end - 1)) end++;
  return { text, was: old.slice(start, old.length - end).join(""), unchanged: [start, end] };
}

export function saveEdits() {
  for (const [path, edit] of edits.all().filter(([, edit]) => isSendable(edit))) {
    edits.keep(path, { ...edit, sent: [...(edit.sent ?? []), edit.text].filter(isFirstOrRecent) });
    deliver("PUT", API + path, briefly(edit), { keepalive: true });
  }
}

keepTrying(() => edits.all().forEach(([path]) => pauses.has(path) || save(path)));
document.addEventListener("news", show);
addEventListener("storage", show);
show();
