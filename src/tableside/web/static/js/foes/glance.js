// The forecast beside a scene in Prep. The server draws a new line whenever the cast changes.

import { PAGE, Refusal } from "../api.js";
import { newsFrom } from "../forecast-news.js";

const PAUSE = 500; // the GM may be changing several numbers
const PATIENCE = 15_000;
let running;

export function start(line) {
  running?.abort();
  const mine = new AbortController();
  running = mine;
  line.closest("dialog")?.addEventListener("close", () => mine.abort(), { once: true });
  setTimeout(() => mine.signal.aborted || watch(line, mine), PAUSE);
}

async function watch(line, mine) {
  const until = performance.now() + PATIENCE;
  line.setAttribute("aria-busy", "true");
  try {
    const body = { scene: line.dataset.scene };
    for await (const news of newsFrom(`${PAGE}/forecast/scene`, body, mine.signal)) {
      if (news.error) throw new Refusal(news);
      if (news.words) line.textContent = news.words;
      if (!line.isConnected || (news.words && performance.now() > until)) mine.abort();
    }
  } catch (error) {
    if (error instanceof Refusal) line.textContent = `No forecast: ${error.message}`;
    else if (!mine.signal.aborted) line.textContent = "No forecast: the connection was lost.";
  } finally {
    line.removeAttribute("aria-busy");
  }
}
