// The WebSocket: news comes in, and what this tab has open goes out.

import { PAGE } from "./api.js";
import { assemble } from "./pieces.js";

const SHUT_OUT = 4403;
const SILENCE = 40_000; // the server speaks every 15 seconds
const banner = document.getElementById("offline");
const choices = { open: "" };
let socket, watchdog, retry, handlers;
let failures = 0;

export function choose(name, value) {
  choices[name] = value;
  // Counting makes each opening new, so the server draws it even if it is the same as the last.
  if (name === "panel") choices.opening = String(Number(choices.opening ?? 0) + 1);
  if (socket?.readyState === WebSocket.OPEN) socket.send(JSON.stringify(choices));
}

export function connect(given = handlers) {
  handlers = given;
  drop();
  // The first news must know of an open panel, or it would empty it of what is being typed.
  const query = new URLSearchParams({
    seat: document.body.dataset.seat,
    after: handlers.lastLine(),
    choices: JSON.stringify(choices),
  });
  socket = new WebSocket(`${location.origin.replace("http", "ws")}${PAGE}/live?${query}`);
  socket.onopen = () => socket.send(JSON.stringify(choices));
  socket.onmessage = ({ data }) => {
    failures = 0;
    banner.hidden = true;
    document.body.dataset.live = "";
    expectNews();
    handlers.onNews(assemble(JSON.parse(data)));
  };
  socket.onclose = ({ code }) => (code === SHUT_OUT ? location.reload() : lost());
  expectNews();
}

function expectNews() {
  clearTimeout(watchdog);
  watchdog = setTimeout(lost, SILENCE);
}

function drop() {
  clearTimeout(retry);
  clearTimeout(watchdog);
  if (!socket) return;
  socket.onopen = socket.onmessage = socket.onclose = null;
  socket.close();
  socket = null;
}

function lost() {
  drop();
  banner.hidden = false;
  delete document.body.dataset.live;
  retry = setTimeout(connect, Math.min(250 * 2 ** failures++, 3000));
}

// A fold is drawn once it is opened, or about to be, and stays drawn so that nothing typed is lost.
const unfolded = new Set();
for (const type of ["toggle", "focusin", "pointerover"]) {
  document.addEventListener(type, ({ target }) => {
    const fold = type === "toggle" ? target : target.closest?.("summary")?.parentElement;
    if (!fold?.matches("details[data-fold]") || unfolded.has(fold.id)) return;
    for (const id of unfolded) if (!document.getElementById(id)) unfolded.delete(id);
    choose("open", [...unfolded.add(fold.id)].slice(-100).join(" "));
  }, { capture: true });
}

addEventListener("offline", lost);
addEventListener("online", () => connect());
document.addEventListener("visibilitychange", () => !document.hidden && !socket && connect());
