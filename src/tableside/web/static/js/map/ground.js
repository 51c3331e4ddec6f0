// What lies on the ground: floors, the grid, walls, doors, fog, pen strokes and the rooms' names.

import { html, lines, path, put, rings, svg } from "./draw.js";
import { boxAround, cell, gap, isInside, isWithin, nearest, rectangle } from "./measure.js";
import { map } from "./state.js";

function gridPattern(id) {
  const { kind, size, x, y } = map.layout.grid;
  const side = size / Math.sqrt(3);
  const hex = `M0 ${side}l${size / 2} ${-side / 2} ${size / 2} ${side / 2}v${side}
    l${-size / 2} ${side / 2} ${-size / 2} ${-side / 2}zM${size / 2} 0v${side / 2}m0 ${2 * side}
    v${side / 2}`;
  const [d, height] = kind === "hex" ? [hex, 3 * side] : [`M0 0h${size}v${size}H0z`, size];
  const line = path(id, d, { "stroke-width": size / 36 });
  const box = { x, y, width: size, height, patternUnits: "userSpaceOnUse" };
  return svg("pattern", { id: `map-${id}`, ...box }, line);
}

function hatchPattern() {
  const side = cell() / 3;
  const box = { width: side, height: side, patternUnits: "userSpaceOnUse" };
  return svg(
    "pattern",
    { id: "map-hatch", patternTransform: "rotate(45)", ...box },
    svg("rect", { class: "haze", width: side, height: side }),
    svg("rect", { class: "hatch", width: side / 5, height: side }),
  );
}

export function drawGround(layer, { isGm }) {
  const { width, height, picture, grid } = map.layout;
  const { floors, walls, doors, fog } = map.shapes;
  const whole = rings([rectangle([0, 0], [width, height])]);
  const floor = rings(floors.flat());
  const thick = (share) => ({ "stroke-width": cell() * share });
  const outlines = Object.values(map.areas).filter((area) => area.hidden);
  const secret = Object.values(map.doors).flatMap((door) => (door.secret ? [door.points] : []));
  layer.setAttribute("viewBox", `0 0 ${width} ${height}`);
  layer.setAttribute("preserveAspectRatio", "none");
  layer.classList.toggle("pictured-map", Boolean(picture));
  layer.classList.toggle("no-rooms", !floors.length);
  const parts = [
    svg("defs", {}, gridPattern("grid"), gridPattern("guides"), hatchPattern()),
    !picture && isGm && path("paper", whole),
    !picture && isGm && grid.kind !== "none" && path("guide", whole),
    !picture && path("shadow", lines(walls), thick(0.55)),
    !picture && path("floor", floor),
    grid.kind !== "none" && path("ruled", picture ? whole : floor),
    path("walls", lines(walls), thick(picture ? 0.05 : 0.17)),
    !picture && path("frames", lines(doors), thick(0.28)),
    path("doors", lines(doors), thick(picture ? 0.09 : 0.16)),
    path(isGm ? "fog" : "dark", rings(fog.flat())),
    !picture && path("frames", lines(secret), thick(0.28)),
    !picture &&
      path("secret-doors", lines(secret), { ...thick(0.2), "stroke-dasharray": cell() / 5 }),
    path("areas", rings(outlines.map((area) => area.points))),
    layer.querySelector(".strokes") ?? svg("g", { class: "strokes" }),
  ];
  layer.replaceChildren(...parts.filter(Boolean));
  layer.lastChild.setAttribute("stroke-width", cell() / 11);
}

export function drawStrokes(layer, keys) {
  const group = layer.querySelector(".strokes");
  const drawn = new Map([...group.children].map((it) => [it.dataset.key, it]));
  for (const key of keys) {
    drawn.get(key)?.remove();
    const { hue, points } = map.strokes[key] ?? {};
    if (points) group.append(path(`hue-${hue}`, lines([points]), { "data-key": key }));
  }
}

function nameAt(name, point) {
  return put(html("bdi", "map-room", name), point);
}

export function drawNames(layer) {
  const names = map.shapes.names.map(([name, point]) => nameAt(name, point));
  const rooms = new Set(map.shapes.names.map(([name]) => name));
  for (const [key, { name, hidden, points }] of Object.entries(map.areas)) {
    if (!name || !hidden) continue;
    const [topLeft, , , bottomLeft] = rectangle(...boxAround(points));
    const corner = (wanted) => nearest(points, (it) => gap(it, wanted));
    if (!rooms.has(name)) names.push(nameAt(name, corner(topLeft)));
    const reveal = html("button", "map-reveal", "Hidden · tap to reveal");
    reveal.ariaLabel = `${name}: ${reveal.textContent}`;
    Object.assign(reveal.dataset, { does: "reveal", area: key });
    names.push(put(reveal, corner(bottomLeft)));
  }
  layer.replaceChildren(...names);
}

// The smallest one. The whole map is not revealed by a tap.
export function hiddenAreaAt(point) {
  if (!isWithin(point, map.shapes.fog)) return null;
  const hides = (key) => map.areas[key].hidden && isInside(point, map.areas[key].points);
  const around = Object.keys(map.areas).filter((key) => key !== "whole" && hides(key));
  return nearest(around, (key) => gap(...boxAround(map.areas[key].points)));
}

// The corners of all that this seat can see.
export function seenCorners() {
  const { width, height, picture, seen } = map.layout;
  const tokens = Object.values(map.tokens).flatMap(({ x, y }) => boxAround([[x, y]], cell()));
  const ground = picture ? (seen ?? []) : map.shapes.floors.flatMap(([outline]) => outline);
  if (ground.length) return boxAround([...ground, ...tokens], picture ? 0 : cell() / 2);
  return boxAround(rectangle([0, 0], [width, height]));
}

const hasMarks = () => Object.keys({ ...map.tokens, ...map.strokes }).length > 0;
export const isBlank = () => !map.layout.picture && !map.shapes.floors.length && !hasMarks();

// For the GM, whether the players have nothing to see or there is nothing yet.
export function isEmpty({ isGm }) {
  const { picture, seen } = map.layout;
  if (!picture) return isBlank();
  if (!isGm) return !seen.length && !hasMarks();
  return Boolean(map.areas.whole?.hidden) && Object.values(map.areas).every((it) => it.hidden);
}
