// Practice, or play with no GM: whenever the table changes, ask for a bot's move, slowly enough to follow.

import { API, send } from "./api.js";

const PAUSE = 900;
const BRISK = 200; // while the game marks what is going on as none of this seat's business
let timer;
let stepping = false;
let changed = false;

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

function soon() {
  changed = true;
  const pause = document.querySelector("[data-brisk]") ? BRISK : PAUSE;
  if (!stepping) timer ??= setTimeout(step, pause);
}

export function start() {
  document.addEventListener("news", soon);
  soon();
}
