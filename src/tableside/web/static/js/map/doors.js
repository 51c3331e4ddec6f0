// Doors on a drawn map. They go only where a room or a corridor has a side.

import { confirmed } from "../dialogs.js";
import { cell, gap, gapToLine, nearest, plus, rounded, within } from "./measure.js";
import { map } from "./state.js";

export function wallNear(point, reach) {
  const sides = map.shapes.floors
    .flat()
    .flatMap((ring) => ring.map((to, at) => [ring.at(at - 1), to]));
  const near = sides.filter((side) => gapToLine(point, side) <= reach);
  return nearest(near, (side) => gapToLine(point, side));
}

// The whole cells of a wall that lie between two points.
export function doorway([start, end], ...points) {
  const [length, way] = [gap(start, end), plus(end, start, -1)];
  const cells = points.map((point) => {
    const [x, y] = plus(point, start, -1);
    return Math.floor(within((x * way[0] + y * way[1]) / length, 0, length - 0.1) / cell());
  });
  const to = Math.min((Math.max(...cells) + 1) * cell(), length);
  const from = within(Math.min(...cells) * cell(), 0, Math.max(to - cell(), 0));
  return [from, to].map((along) => rounded(plus(start, way, along / length)));
}

export function doorNear(point, reach) {
  const isAt = ({ points }) =>
    gapToLine(point, points) <= reach &&
    points.every((end) => gap(end, point) <= Math.hypot(gap(...points), gapToLine(point, points)));
  return Object.keys(map.doors).findLast((key) => isAt(map.doors[key]));
}

export async function offerToChange(hand, key) {
  const { secret } = map.doors[key];
  const [question, verb] = secret
    ? ["The players will see this door.", "Reveal the door"]
    : [
        "The players will see a wall, until you reveal the door or the room behind it.",
        "Make it secret",
      ];
  if (await confirmed(question, verb)) hand.ask("PATCH", `/doors/${key}`, { secret: !secret });
}
