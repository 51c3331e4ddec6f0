// Text that the server refused, and whose field is not in sight: a banner leads to it.

import { API, newKey, send } from "./api.js";
import { closeDialogs, openSheet } from "./dialogs.js";
import { buttonRow, element, notify } from "./notices.js";

const PART = /.{1,100000}/gsu; // as much as a page holds
const banner = document.getElementById("unsaved");
const sources = new Map();
const everything = () => [...sources.values()].flat();

// Each has a `label`, its `text`, a `drop` function, and a `problem` or its own `choices`.
export function listUnsaved(source, items) {
  sources.set(source, items);
  banner.hidden = !everything().length;
}

function card({ label, text, problem, choices, drop }) {
  const [key, box] = [newKey(), element("div", "", { className: "note stack tight" })];
  const field = element("textarea", "", { value: text, readOnly: true });
  field.setAttribute("aria-label", label);
  const done = () => {
    box.remove();
    if (!document.querySelector("#form .note")) closeDialogs({ panelToo: false });
  };
  const discard = () => {
    drop();
    done();
  };
  const keepAsNotes = async () => {
    try {
      for (const [at, part] of (text.match(PART) ?? []).entries()) {
        const note = { audience: "private", title: label, text: part, key: `${key}${at}` };
        await send("POST", `${API}/notes`, note, { tries: 3 });
      }
      discard();
      notify("It is in the journal, under “Only for me”.");
    } catch (refusal) {
      notify(refusal.message);
    }
  };
  const ways = choices?.(done) ?? [
    element("p", problem, { className: "warn" }),
    buttonRow({ "Keep in my private notes": keepAsNotes, Discard: discard }),
  ];
  box.append(element("h3", label), field, ...ways);
  return box;
}

banner.querySelector("button").addEventListener("click", () => {
  openSheet("Not saved", ...everything().map(card));
});
