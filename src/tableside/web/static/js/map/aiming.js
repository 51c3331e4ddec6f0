// While a move's form is open, the game may draw its ranges and whom it would catch.

import { moveOf } from "../answers.js";
import { send } from "../api.js";
import { boxAround, cell } from "./measure.js";
import { map } from "./state.js";

export function followForms(board) {
  const { signal, marks, tokens, camera } = board;
  const dialog = document.getElementById("form-dialog");
  let asked, timer, wasMoved;

  function clear() {
    asked = null;
    marks.clear("aim");
    dialog.classList.remove("beside-the-map");
    if (wasMoved !== undefined) camera.isMoved = wasMoved;
    wasMoved = undefined;
  }

  async function ask() {
    const form = dialog.querySelector("form[data-offer]");
    if (!form || !Object.values(map.tokens).some((it) => it.ruled)) return clear();
    const { move, fields } = moveOf(form);
    const question = JSON.stringify([move, fields]);
    if (question === asked) return;
    const isFirst = !asked;
    asked = question;
    const sketch = await send("POST", `${board.address}/aim`, { move, fields }).catch(() => {});
    if (question !== asked || !sketch?.shapes.length || !board.isCurrent) return;
    marks.sketch("aim", sketch, tokens);
    dialog.classList.add("beside-the-map");
    wasMoved ??= camera.isMoved;
    const ends = sketch.shapes.flatMap(({ start, end }) => (end ? [start, end] : []));
    if (isFirst)
      for (const corner of ends[0] ? boxAround(ends, cell()) : []) camera.keepInView(corner);
  }

  function askSoon() {
    clearTimeout(timer);
    timer = setTimeout(ask, 60);
  }

  const watching = new MutationObserver(askSoon);
  watching.observe(document.getElementById("form"), { childList: true, subtree: true });
  dialog.addEventListener("input", askSoon, { signal });
  signal.addEventListener("abort", () => {
    watching.disconnect();
    clear();
  });
}
