// The WebSocket: news comes in, and what this tab has open goes out.

import { PAGE } from "./api.js";
import { assemble } from "./pieces.js";
import { listen } from "./socket.js";

const choices = { open: "" };
let tell;

export function choose(name, value) {
  choices[name] = value;
  // Counting makes each opening new, so the server draws it even if it is the same as the last.
  if (name === "panel") choices.opening = String(Number(choices.opening ?? 0) + 1);
  tell?.(choices);
}

// A passing event, such as "is typing", is lost if the socket is closed. Others' come as "passing".
export const pass = (event) => tell?.({ passing: event });

export function connect({ onNews, lastLine }) {
  const { seat } = document.body.dataset;
  // The first news must know of an open panel, or it would empty it of what is being typed.
  const query = () => new URLSearchParams({ seat, after: lastLine(), choices: JSON.stringify(choices) });
  tell = listen({
    path: () => `${PAGE}/live?${query()}`,
    onOpen() {
      tell(choices);
      document.dispatchEvent(new Event("connected"));
    },
    onNews: (news) => onNews(assemble(news)),
  });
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
