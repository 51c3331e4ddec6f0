// The keyboard does all that a pointer does, with a cursor that steps from cell to cell.

import { cell, cellCentre, onMap, placeInWords, plus } from "./measure.js";
import { dragTokens } from "./moving.js";

const STEPS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
const VIEWS = { "+": "closer", "=": "closer", "-": "farther", 0: "fit" };

export function followKeys(board, hand) {
  const { camera, tokens, marks, signal } = board;
  const [frame, view] = [board.part("frame"), board.part("view")];
  let cursor, gesture;

  function finish(how) {
    const was = gesture;
    gesture = null;
    was?.[how]?.();
  }

  function step(way, token, isFine) {
    if (token && !gesture) {
      if (!tokens.isMine(token)) return board.say(`${tokens.name(token)} is not yours to move.`);
      cursor = tokens.point(token) ?? cellCentre(camera.centre);
      gesture = dragTokens(board, hand, token, cursor);
    }
    cursor = onMap(plus(cursor ?? cellCentre(camera.centre), way, cell() / (isFine ? 4 : 1)));
    camera.keepInView(cursor);
    if (!token) marks.cursor(cursor);
    const there = token ? null : tokens.at(cursor, Infinity);
    board.say(`${placeInWords(cursor)}. ${there ? tokens.name(there) : ""}`);
    gesture?.move(cursor, { altKey: isFine });
  }

  // Returns whether the key was the map's.
  function press({ key, shiftKey, target }) {
    const token = target.closest(".map-token")?.dataset.token;
    const here = () => (token ? tokens.point(token) : cursor) ?? cellCentre(camera.centre);
    const under = () => ({ token: token ?? tokens.at(here(), Infinity), shiftKey });
    if (STEPS[key]) step(STEPS[key], token, shiftKey);
    else if (VIEWS[key]) hand.does[VIEWS[key]]();
    else if (key.toLowerCase() === "p") hand.ping(here());
    else if (gesture && (key === "Enter" || key === " ")) finish("end");
    else if (gesture && key === "Escape") finish("cancel");
    else if (key === "Enter" && (token || target === view)) hand.tool.tap?.(here(), under());
    else if (key === " " && target === view) {
      cursor = here();
      gesture = hand.tool.drag?.(cursor, under());
    } else return false;
    return true;
  }

  function onKey(event) {
    const { ctrlKey, metaKey, altKey, key, target } = event;
    if (!board.isCurrent || target.matches("input")) return;
    if ((ctrlKey || metaKey) && key === "z") hand.does.undo();
    if (ctrlKey || metaKey || altKey || !target.closest(".map-view, .map-token")) return;
    if (press(event)) event.preventDefault();
  }

  function onFocus({ target }) {
    const point = tokens.point(target.closest(".map-token")?.dataset.token);
    if (point && target.matches(":focus-visible")) camera.keepInView(point);
  }

  // A token that is redrawn, or comes off the bench, loses the focus and has it again at once.
  function onBlur() {
    setTimeout(() => {
      if (document.activeElement !== view) marks.clear("cursor");
      if (document.activeElement !== focused) finish("cancel");
    });
  }

  let focused;
  const noteFocus = () => {
    focused = document.activeElement;
  };
  frame.addEventListener("keydown", onKey, { signal });
  frame.addEventListener("keydown", noteFocus, { signal });
  frame.addEventListener("focusin", onFocus, { signal });
  frame.addEventListener("focusout", onBlur, { signal });
  frame.addEventListener("pointerdown", () => finish("cancel"), { signal });
  signal.addEventListener("abort", () => finish("cancel"));
}
