// Writing a page: the buttons above its text, and names to complete after [[.

import { PAGE, send } from "../api.js";
import { isolate } from "../isolation.js";
import { announce, element } from "../notices.js";

// As if typed, so that the browser's own undo still works.
function write(field, text, start = field.selectionStart, end = field.selectionEnd) {
  field.focus();
  field.setSelectionRange(start, end);
  if (document.execCommand("insertText", false, text)) return;
  field.setRangeText(text, start, end, "end");
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

// Whatever is selected goes into it, and blank lines set it apart from its neighbours.
function writeCallout(field, kind) {
  const { value, selectionStart, selectionEnd } = field;
  const lineEnd = `${value}\n`.indexOf("\n", selectionEnd);
  const isEmpty = selectionStart === selectionEnd;
  const [start, end] = isEmpty ? [lineEnd, lineEnd] : [selectionStart, selectionEnd];
  const gap = (breaks) => "\n\n".slice(breaks.length);
  const before = start ? gap(value.slice(Math.max(start - 2, 0), start).match(/\n*$/)[0]) : "";
  const after = end < value.length ? gap(value.slice(end, end + 2).match(/^\n*/)[0]) : "";
  const quoted = `> [!${kind}]\n> ${value.slice(start, end).replaceAll("\n", "\n> ")}`;
  write(field, before + quoted + after, start, end);
  const caret = start + before.length + quoted.length;
  field.setSelectionRange(caret, caret);
}

const lineBefore = ({ value, selectionStart }) => value.slice(0, selectionStart).split("\n").pop();
const marksOf = (field) => lineBefore(field).match(/^(?:> ?)+/)?.[0];

// A secret must not end by accident: new and pasted lines stay within its quotation.
function continueQuotation(event, field) {
  const marks = marksOf(field);
  if (!marks) return;
  event.preventDefault();
  const isBare = lineBefore(field) === marks;
  if (isBare) write(field, "\n", field.selectionStart - marks.length);
  else write(field, `\n${marks}`);
}

function pasteIntoQuotation(event, field) {
  const [marks, text] = [marksOf(field), event.clipboardData.getData("text/plain")];
  if (!marks || !text.includes("\n")) return;
  event.preventDefault();
  write(field, text.replace(/\r?\n/g, `\n${marks}`));
}

function completeNames(field, list) {
  const typed = () => lineBefore(field).match(/\[\[([^[\]|#]{0,60})$/)?.[1];
  let [offered, at] = [[], 0];

  function show(names, chosen = 0) {
    [offered, at] = [names, chosen];
    const options = names.map(({ name, kind }, place) => {
      const option = element("li", isolate(name), { id: `link-name-${place}` });
      option.setAttribute("role", "option");
      option.setAttribute("aria-selected", place === at);
      option.append(" ", element("small", kind));
      return option;
    });
    list.replaceChildren(...options);
    list.hidden = !options.length;
    if (options.length) field.setAttribute("aria-activedescendant", options[at].id);
    else field.removeAttribute("aria-activedescendant");
    options[at]?.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  function take({ name }) {
    const { selectionStart: caret, value } = field;
    if (typed() === undefined) return show([]);
    const rest = value.slice(caret).match(/^[^[\]\n]*\]\]/)?.[0] ?? "";
    write(field, `${name}]]`, caret - typed().length, caret + rest.length);
    announce(name);
  }

  field.setAttribute("aria-autocomplete", "list");
  field.setAttribute("aria-controls", list.id);
  field.addEventListener("input", async () => {
    const asked = typed();
    show(offered.filter(({ name }) => name.toLowerCase().includes(asked?.toLowerCase() ?? "\n")));
    if (asked === undefined) return;
    const url = `${PAGE}/journal/names?${new URLSearchParams({ q: asked })}`;
    const { names } = await send("GET", url, undefined, { tries: 1 }).catch(() => ({ names: [] }));
    if (asked === typed() && field === document.activeElement) show(names);
  });
  field.addEventListener("blur", () => show([]));
  field.addEventListener("keydown", (event) => {
    const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    if (!offered.length || event.isComposing) return;
    if (step) show(offered, (at + step + offered.length) % offered.length);
    else if (["Enter", "Tab"].includes(event.key)) take(offered[at]);
    else if (event.key === "Escape") show([]);
    else return;
    event.preventDefault();
  });
  // The field keeps its focus, and a phone its keyboard.
  list.addEventListener("mousedown", (event) => {
    event.preventDefault();
    const chosen = offered[[...list.children].indexOf(event.target.closest("li"))];
    if (chosen) take(chosen);
  });
}

export function start(editor) {
  const [title, field] = [editor.querySelector("input"), editor.querySelector("textarea")];
  completeNames(field, editor.querySelector("#link-names"));
  field.addEventListener("keydown", (event) => {
    const isPlain = !(event.defaultPrevented || event.shiftKey || event.isComposing);
    if (event.key === "Enter" && isPlain) continueQuotation(event, field);
  });
  field.addEventListener("paste", (event) => pasteIntoQuotation(event, field));
  editor.addEventListener("uploaded", ({ detail }) => write(field, detail.embed));
  editor.addEventListener("click", ({ target }) => {
    const { insert, callout } = target.closest("button")?.dataset ?? {};
    if (insert) write(field, insert + field.value.slice(field.selectionStart, field.selectionEnd));
    if (callout) writeCallout(field, callout);
  });
  if (editor.contains(document.activeElement)) return;
  field.setSelectionRange(field.value.length, field.value.length);
  (title.value ? field : title).focus({ preventScroll: true });
}
