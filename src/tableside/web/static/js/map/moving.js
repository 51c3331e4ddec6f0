// Dragging tokens. Others see it as it happens, and the game says what letting go would do.

import { send } from "../api.js";
import {
  cell,
  cellCentre,
  distanceInWords,
  gap,
  isWithin,
  onMap,
  plus,
  rounded,
} from "./measure.js";
import { map } from "./state.js";

const MOST_SHOWN = 80; // to others, as the server allows
const ASK_EVERY = 150;
const TELL_EVERY = 250;
const SETTLING = 700; // the news of a drop can come just after its answer

// One question at a time, and always about the latest place.
function previews(board, hand, key) {
  let wanted, asked, isAsking;
  async function ask() {
    if (isAsking || !wanted || String(wanted) === asked) return;
    const [x, y] = wanted;
    [isAsking, asked] = [true, String(wanted)];
    const body = { token: key, x, y };
    const sketch = await send("POST", `${board.address}/drag`, body, { tries: 1 }).catch(() => {});
    if (sketch && wanted) {
      board.marks.sketch("preview", sketch, board.tokens);
      hand.hint(sketch.text, !sketch.allowed);
      const odds = Object.entries(sketch.notes).map(([k, it]) => `${board.tokens.name(k)}: ${it}`);
      board.say([sketch.text, ...odds].join(". "));
    }
    setTimeout(() => {
      isAsking = false;
      ask();
    }, ASK_EVERY);
  }
  return (point) => {
    wanted = point;
    ask();
  };
}

export async function drop(board, hand, points) {
  board.tokens.carry(points, "dropped", 30_000);
  const made = await hand.ask("POST", "/moves", { tokens: points, map: board.id });
  if (!made) hand.pass({ kind: "drag" });
  const letGo = () => board.tokens.release("dropped", Object.keys(points));
  setTimeout(letGo, made ? SETTLING : 0);
}

export function dragTokens(board, hand, key, grabbed) {
  const { tokens, marks } = board;
  const keys = tokens.selected.has(key) ? [...tokens.selected] : [key];
  const starts = keys.map((it) => [it, tokens.point(it) ?? grabbed]);
  const from = tokens.point(key) ?? grabbed;
  const preview = map.tokens[key]?.ruled && keys.length === 1 && previews(board, hand, key);
  const shifted = (by) => starts.map(([it, at]) => [it, rounded(onMap(plus(at, by)))]);
  let [to, telling] = [from, null];

  // New words are the one thing that a drag has to paint, so they come only a few times a second.
  function tell() {
    telling = null;
    hand.hint(distanceInWords(from, to));
  }

  function tidy() {
    clearTimeout(telling);
    marks.trail();
    marks.clear("preview");
    if (preview) preview(null);
    hand.stopPassing();
    hand.hint();
  }

  return {
    move(point, { altKey }) {
      const by = plus(point, grabbed, -1);
      const free = onMap(plus(from, by));
      to = rounded(altKey ? free : onMap(cellCentre(free, map.tokens[key]?.size)));
      const carried = shifted(by);
      tokens.carry(Object.fromEntries(carried), "me");
      hand.keepPassing({ kind: "drag", tokens: Object.fromEntries(carried.slice(0, MOST_SHOWN)) });
      if (map.tokens[key]) marks.trail(from, to, board.camera.zoom);
      if (preview) preview(to);
      else if (map.tokens[key]) telling ??= setTimeout(tell, TELL_EVERY);
    },
    end() {
      if (map.tokens[key] && gap(from, to) < cell() / 20) return this.cancel();
      tidy();
      const dropped = shifted(plus(to, from, -1));
      hand.pass({ kind: "drag", tokens: Object.fromEntries(dropped.slice(0, MOST_SHOWN)) });
      drop(board, hand, Object.fromEntries(dropped));
    },
    cancel() {
      tidy();
      tokens.release("me");
      hand.pass({ kind: "drag" });
    },
  };
}

// Under fog, or on a drawn map, outside every room.
const isLost = (point) =>
  isWithin(point, map.shapes.fog) + (!map.layout.picture && !isWithin(point, map.shapes.floors));

// In free cells around the middle of the view, nearest first.
export function placeTokens(board, hand, keys) {
  const taken = Object.keys(map.tokens).map(board.tokens.point);
  const centre = cellCentre(onMap(board.camera.centre));
  const reach = Math.ceil(Math.sqrt(keys.length + taken.length) / 2) + 2;
  const steps = Array.from({ length: 2 * reach + 1 }, (_, at) => at - reach);
  const free = steps
    .flatMap((x) => steps.map((y) => cellCentre(plus(centre, [2 * x, 2 * y], cell()))))
    .filter((it) => !gap(it, onMap(it)) && taken.every((other) => gap(it, other) > cell() / 2))
    .sort((one, other) => isLost(one) - isLost(other) || gap(one, centre) - gap(other, centre));
  drop(board, hand, Object.fromEntries(keys.map((key, at) => [key, rounded(free[at] ?? centre)])));
}
