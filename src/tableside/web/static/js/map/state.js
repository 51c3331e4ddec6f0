// What the server has said of the map. Each part holds things by key, and null takes one away.

import { mapNews } from "../socket.js";

const PARTS = "layout shapes tiles strokes areas floors doors tokens unplaced".split(" ");
export const map = Object.fromEntries(PARTS.map((part) => [part, {}]));

// Returns the keys that have changed in each part.
export function takeNews() {
  const changed = {};
  for (const { fresh, ...parts } of mapNews.splice(0)) {
    for (const part of fresh ? PARTS : []) {
      changed[part] = new Set([...(changed[part] ?? []), ...Object.keys(map[part])]);
      map[part] = {};
    }
    for (const [part, things] of Object.entries(parts)) {
      changed[part] ??= new Set();
      for (const [key, thing] of Object.entries(things)) {
        changed[part].add(key);
        if (thing === null) delete map[part][key];
        else map[part][key] = thing;
      }
    }
  }
  return changed;
}

export const everything = () =>
  Object.fromEntries(PARTS.map((part) => [part, new Set(Object.keys(map[part]))]));
