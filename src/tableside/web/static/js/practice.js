// Practice, or play with no GM: whenever the table changes, ask for a bot's move, slowly enough to follow.

import { API, send } from "./api.js";

const PAUSE = 900;
const BRISK = 200; // while the game marks what is going on as none of this seat's business
const READING = 2500; // after the result of the player's own roll
let timer;
let stepping = false;
let changed = false;
let hasActed = false; // since the last result
let result;

async function step() {
  timer = null;
  changed = false;
  const path = document.querySelector("[data-bots]")?.dataset.bots;
  if (!path) return;
  stepping = true;
  const { moved } = await send("POST", API + path, undefined, { tries: 3 }).catch(() => ({}));
  stepping = false;
  if (moved || changed) soon();
}

function pause() {
  if (document.querySelector("[data-brisk]")) return BRISK;
  const shown = document.querySelector("#rolls .finished")?.id;
  if (!shown || shown === result) return PAUSE;
  const isOwn = hasActed;
  [result, hasActed] = [shown, false];
  return isOwn ? READING : PAUSE;
}

function soon() {
  changed = true;
  if (stepping) return;
  const wait = pause();
  if (wait === READING) clearTimeout(timer);
  else if (timer) return;
  timer = setTimeout(step, wait);
}

function noteTap({ target }) {
  hasActed ||= Boolean(target.closest("#rolls button, dialog form button"));
}

export function start() {
  document.addEventListener("news", soon);
  document.addEventListener("click", noteTap);
  soon();
}
