// Points, cells and distances. A point is [x, y] in the pixels of the picture as uploaded.

import { map } from "./state.js";

const HEX_ROW = Math.sqrt(3) / 2; // hexes stand on a point, a cell's width apart
const WAYS = "east south-east south south-west west north-west north north-east".split(" ");

export const cell = () => map.layout.grid.size;
export const gap = ([x, y], [toX, toY]) => Math.hypot(toX - x, toY - y);
export const middle = ([x, y], [toX, toY]) => [(x + toX) / 2, (y + toY) / 2];
export const plus = ([x, y], [dx, dy], times = 1) => [x + dx * times, y + dy * times];
export const within = (value, least, most) => Math.min(Math.max(value, least), most);
export const onMap = ([x, y]) => [within(x, 0, map.layout.width), within(y, 0, map.layout.height)];
export const rounded = (point) => point.map((it) => Math.round(it * 100) / 100);

export const nearest = (things, distance) =>
  things.reduce((best, it) => (distance(it) < distance(best) ? it : best), things[0]);

export function boxAround(points, margin = 0) {
  const edge = (axis, pick) => points.map((it) => it[axis]).reduce((a, b) => pick(a, b));
  return [
    [edge(0, Math.min) - margin, edge(1, Math.min) - margin],
    [edge(0, Math.max) + margin, edge(1, Math.max) + margin],
  ];
}

export function rectangle(from, to) {
  const [[left, top], [right, bottom]] = boxAround([from, to]);
  return [
    [left, top],
    [right, top],
    [right, bottom],
    [left, bottom],
  ];
}

// The nearest point that is this share of a cell from the grid's lines.
function onSquares([x, y], share) {
  const { size, x: left, y: top } = map.layout.grid;
  const snap = (value, from) => from + (Math.round((value - from) / size - share) + share) * size;
  return [snap(x, left), snap(y, top)];
}

export function cellCentre(point, cells = 1) {
  const { kind, size, x: left, y: top } = map.layout.grid;
  if (kind === "none") return point;
  if (kind === "square") return onSquares(point, cells % 2 === 0 ? 0 : 0.5);
  const above = Math.floor((point[1] - top) / (size * HEX_ROW));
  const centres = [above, above + 1].map((row) => {
    const start = left + (row % 2 ? size / 2 : 0);
    return [start + Math.round((point[0] - start) / size) * size, top + row * size * HEX_ROW];
  });
  return nearest(centres, (it) => gap(it, point));
}

export const cellCorner = (point) =>
  map.layout.grid.kind === "square" ? onSquares(point, 0) : point;

export function gapToLine(point, points) {
  const gaps = points.slice(1).map((to, at) => {
    const [from, along] = [points[at], plus(to, points[at], -1)];
    const [dx, dy] = plus(point, from, -1);
    const share = (dx * along[0] + dy * along[1]) / (gap(from, to) ** 2 || 1);
    return gap(point, plus(from, along, within(share, 0, 1)));
  });
  return Math.min(...gaps);
}

export function isInside([x, y], points) {
  const crossings = points.filter(([x1, y1], at) => {
    const [x2, y2] = points.at(at - 1);
    return y1 > y !== y2 > y && x < x1 + ((y - y1) / (y2 - y1)) * (x2 - x1);
  });
  return crossings.length % 2 === 1;
}

export const isWithin = (point, shapes) =>
  shapes.flat().filter((it) => isInside(point, it)).length % 2;

// A game that names its ranges counts them in whole units.
export function distanceInWords(from, to) {
  const { grid, unit, bands } = map.layout;
  const exact = (gap(from, to) / grid.size) * (unit ? grid.distance : 1);
  const shown = bands.length ? Math.round(exact) : Math.round(exact * 10) / 10;
  const band = bands.find(([far]) => shown <= far)?.[1];
  const words = `${shown.toLocaleString("en")} ${unit || (shown === 1 ? "cell" : "cells")}`;
  return band ? `${words} · ${band}` : words;
}

export function wayInWords([x, y], [toX, toY]) {
  return WAYS.at(Math.round(Math.atan2(toY - y, toX - x) / (Math.PI / 4)));
}

export function placeInWords(point) {
  const { size, x: left, y: top } = map.layout.grid;
  const [column, row] = plus(point, [left, top], -1).map((it) => Math.floor(it / size) + 1);
  const rooms = map.shapes.floors.filter(([outline]) => isInside(point, outline));
  const isOf = ([, corner]) => rooms.some(([outline]) => outline.some((it) => !gap(it, corner)));
  const named = map.shapes.names.find((it) => isOf(it) && it[1].every((n, at) => n <= point[at]));
  return `${named ? `${named[0]}, ` : ""}column ${column}, row ${row}`;
}
