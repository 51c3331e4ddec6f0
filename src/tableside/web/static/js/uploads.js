// Sending files: chosen with a button, pasted, or dropped.

import { API, newKey, send } from "./api.js";
import { confirmed } from "./dialogs.js";
import { element, notify } from "./notices.js";
import "./moving.js";

const MEGABYTES = 40;

// A button's `data-upload` is the method and path, and its `data-accept` the kinds of file.
async function upload(button, file) {
  const { ask } = button.dataset;
  if (ask && !(await confirmed(ask, "Use this file"))) return;
  const [method, path] = button.dataset.upload.split(" ");
  const query = new URLSearchParams({ key: newKey() });
  for (const box of button.closest(".stack")?.querySelectorAll("[data-query]") ?? []) {
    query.set(box.dataset.query, box.checked);
  }
  const place = button.closest(".stack")?.querySelector(":scope > .error");
  place?.replaceChildren();
  button.setAttribute("aria-busy", "true");
  try {
    // A server that stops reading half-way looks like a lost connection, so say it here.
    const limit = button.dataset.megabytes ?? MEGABYTES;
    if (file.size > limit * 2 ** 20) throw new Error(`That file is over the limit of ${limit} MB.`);
    const detail = await send(method, `${API}${path}?${query}`, file, { tries: 3 });
    if (button.dataset.then) notify([button.dataset.then, ...(detail.left_out ?? [])].join(" "));
    button.dispatchEvent(new CustomEvent("uploaded", { bubbles: true, detail }));
  } catch ({ message }) {
    if (place?.isConnected) place.textContent = message;
    else notify(message);
  } finally {
    button.removeAttribute("aria-busy");
  }
}

let picker; // held on to, or Safari may collect it while the file is being chosen
document.addEventListener("click", ({ target }) => {
  const button = target.closest("[data-upload]");
  if (!button) return;
  picker = element("input", "", { type: "file", accept: button.dataset.accept });
  picker.addEventListener("change", ({ target: { files } }) => files[0] && upload(button, files[0]));
  picker.click();
});

// The picture button of the note or panel that someone is at, if only one can be meant.
function pictureButtonNear(node) {
  if (document.querySelector("#form-dialog[open]")) return null;
  const places = [node.closest?.(".note, .card"), document.querySelector("#panel-dialog[open]")];
  return places.map((place) => place?.querySelectorAll("[data-picture]")).find((found) => found?.length === 1)?.[0];
}

// With no panel open, the GM's file is the scene's map.
const mapButton = () => !document.querySelector("dialog[open]") && document.querySelector("[data-map-file]");

function takePicture(event, files) {
  if (!files?.length) return;
  event.preventDefault();
  const button = pictureButtonNear(event.target) ?? mapButton();
  if (button) upload(button, files[0]);
  else notify("To add a picture, first open the sheet, a page’s Edit or the scene’s Prepare.");
}

// Word processors put a picture of the words beside the words themselves.
const isText = ({ target, clipboardData }) => target.matches?.("input, textarea") && clipboardData.getData("text/plain");
document.addEventListener("paste", (event) => isText(event) || takePicture(event, event.clipboardData.files));
document.addEventListener("dragover", (event) => event.dataTransfer.types.includes("Files") && event.preventDefault());
document.addEventListener("drop", (event) => takePicture(event, event.dataTransfer.files));
