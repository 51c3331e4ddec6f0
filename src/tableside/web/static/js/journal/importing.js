// Sending a vault: a zip, a folder, or a few files.

import { API, newKey } from "../api.js";
import { element } from "../notices.js";

const MEGABYTES = 200;
const READ = /\.(md|markdown|txt|zip|png|jpe?g|webp|gif|avif|hei[cf])$/i;

// What the server would skip is sent empty, so that it can still be named. So is a hidden folder.
function formOf(files) {
  const [form, named] = [new FormData(), new Set()];
  let size = 0;
  for (const file of files) {
    const path = file.webkitRelativePath || file.name;
    const hidden = path.match(/^(.*?\/)?\.[^/]*/)?.[0];
    const isRead = READ.test(path) && !hidden;
    if (!named.has(hidden ?? path))
      form.append("files", isRead ? file : new Blob(), hidden ?? path);
    named.add(hidden ?? path);
    if (isRead) size += file.size;
  }
  if (size > MEGABYTES * 2 ** 20) throw new Error(`A vault may be at most ${MEGABYTES} MB.`);
  return form;
}

async function report(files) {
  const headers = { "X-Seat": document.body.dataset.seat };
  const request = { method: "POST", body: formOf(files), headers };
  const answer = await fetch(`${API}/journal/imports?key=${newKey()}`, request)
    .then((response) => response.json())
    .catch(() => ({ error: "The server cannot be reached. Try again." }));
  if (answer.error) throw new Error(answer.error);
  const counted = (count, thing) => `${count} ${thing}${count === 1 ? "" : "s"}`;
  const added = [counted(answer.pages.length, "page"), counted(answer.pictures, "picture")];
  return [`Added ${added.join(" and ")} to your prep.`, ...answer.left_out];
}

let picker; // held on to, or Safari may collect it while the files are being chosen
export function start(box) {
  const status = box.querySelector("[role=status]");
  const say = (sentences, className = "") =>
    status.replaceChildren(...sentences.map((it) => element("p", it, { className })));
  box.addEventListener("click", ({ target }) => {
    const pick = target.closest("[data-pick]")?.dataset.pick;
    if (!pick) return;
    const webkitdirectory = pick === "folder";
    picker = element("input", "", { type: "file", multiple: true, webkitdirectory });
    picker.addEventListener("change", ({ target: { files } }) => {
      say(["Reading…"]);
      report(files).then(say, ({ message }) => say([message], "error"));
    });
    picker.click();
  });
}
