// The TV: redrawn whole, and zoomed to fit, since nobody is there to scroll it.

import { morph } from "./morph.js";

const SHUT_OUT = 4403;
const SILENCE = 40_000; // the server speaks every 15 seconds
const ZOOMS = [2, 1.8, 1.6, 1.45, 1.3, 1.15, 1]; // on a screen 1,920 wide
const READABLE = 1.45; // below this, it is better to leave out the later cards
const byId = (id) => document.getElementById(id);
let watchdog;

function fit() {
  const [frame, content] = [byId("tv-play"), byId("tv-fitted")];
  const cards = [...content.children].filter((card) => card.offsetHeight);
  const fits = (card) => !card || card.getBoundingClientRect().bottom <= frame.getBoundingClientRect().bottom + 1;
  for (const zoom of ZOOMS) {
    // Not CSS zoom, which in Safari leaves rems and measurements as they were.
    content.style.setProperty("--zoom", Math.max(1, (zoom * innerWidth) / 1920));
    if (fits(zoom > READABLE ? cards.at(-1) : (cards[1] ?? cards[0]))) break;
  }
  cards.forEach((card, place) => card.classList.toggle("left-out", place > 1 && !fits(card)));
}

function connect() {
  const socket = new WebSocket(`${location.origin.replace("http", "ws")}${location.pathname}/live`);
  const lost = ({ code }) => {
    clearTimeout(watchdog);
    socket.onclose = socket.onmessage = null;
    socket.close();
    if (code === SHUT_OUT) return location.reload();
    byId("offline").hidden = false;
    setTimeout(connect, 1500);
  };
  const expectNews = () => {
    clearTimeout(watchdog);
    watchdog = setTimeout(lost, SILENCE, {});
  };
  socket.onclose = lost;
  socket.onmessage = ({ data }) => {
    expectNews();
    byId("offline").hidden = true;
    document.body.dataset.live = "";
    const { screen } = JSON.parse(data);
    if (screen) morph(byId("screen"), screen);
    fit();
  };
  expectNews();
}

document.addEventListener("click", ({ target }) => {
  const [method, path] = target.closest("[data-send]")?.dataset.send.split(" ") ?? [];
  if (method) fetch(location.pathname + path, { method });
  // Keeps the screen on. Browsers allow it only over a secure connection.
  navigator.wakeLock?.request().catch(() => {});
});
addEventListener("resize", fit);
fit();
connect();
