// Tokens. A character's is a copy of their figure on the stage, so it says no more than that does.

import { html, put } from "./draw.js";
import { cell, distanceInWords, gap, nearest, placeInWords, plus, wayInWords } from "./measure.js";
import { slider } from "./sliding.js";
import { map } from "./state.js";

const REACH = 22; // how far from its centre, on the screen, the smallest token can be grabbed
const STALE = 2500; // a drag that is not heard of again has been lost

const MOST_GLIDING = 12;
const MOST_SPACED = 40;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

function glide(element, was) {
  const now = element.getBoundingClientRect();
  if (stillness.matches || !element.parentElement?.matches(".map-tokens")) return;
  const transform = [`translate(${was.x - now.x}px, ${was.y - now.y}px)`, "none"];
  element.animate({ transform }, { duration: 240, easing: "ease" });
}

function figures() {
  const all = [...document.querySelectorAll("#stage .figure[data-who]:not(.map-token)")].reverse();
  return new Map(all.map((it) => [it.dataset.who, it]));
}

function copyOf(figure) {
  const copy = html(
    "li",
    `${figure.className} map-token`,
    figure.firstElementChild.cloneNode(true),
  );
  for (const part of copy.querySelectorAll(".caption")) part.remove();
  // A name is cut short in a crowd, where its number is all that tells two guards apart.
  const number = / (\d{1,3})$/.exec(copy.querySelector("b").textContent.trim());
  if (number) copy.firstElementChild.dataset.number = number[1];
  Object.assign(copy.dataset, figure.dataset); // so that harm shakes it too
  return copy;
}

function markOf({ kind, name, hue, hidden }) {
  const ring = html("span", "ring", html("span", "face"));
  const button = html("button", "", ...(kind === "marker" ? [ring] : []), html("b", "", name));
  button.dataset.does = "edit";
  if (!name) button.ariaLabel = "A marker";
  return html("li", `map-token figure ${kind} hue-${hue} ${hidden ? "offstage" : ""}`, button);
}

export class Tokens {
  selected = new Set();
  #drawn = new Map(); // by key: { element, look, slide }
  #carried = new Map(); // by key: { point, by, timer }, for those that someone is dragging

  constructor(layer, bench, camera) {
    Object.assign(this, { layer, bench, camera });
  }

  element = (key) => this.#drawn.get(key)?.element;
  name = (key) => this.element(key)?.querySelector("b").textContent || "A marker";
  home = (key) => map.tokens[key] && [map.tokens[key].x, map.tokens[key].y];
  point = (key) => this.#carried.get(key)?.point ?? this.home(key);
  hasTurn = (key) => Boolean(this.element(key)?.classList.contains("turn"));
  isMine = (key) => Boolean((map.tokens[key] ?? map.unplaced[key])?.mine);
  toPlace = () => Object.keys(map.unplaced).filter(this.isMine);
  people = () => Object.keys(map.tokens).filter((key) => map.tokens[key].kind === "character");

  draw(changed = new Set()) {
    const onStage = figures();
    for (const [key, { element }] of this.#drawn) {
      if (map.tokens[key] || map.unplaced[key]) continue;
      element.remove();
      for (const each of [this.#drawn, this.#carried, this.selected]) each.delete(key);
    }
    for (const key of [...Object.keys(map.tokens), ...Object.keys(map.unplaced)]) {
      const was = changed.has(key) && this.element(key)?.getBoundingClientRect();
      if (changed.has(key) && this.#carried.get(key)?.by !== "me") this.#carried.delete(key);
      if (this.#dress(key, onStage.get(key)) || changed.has(key)) this.#place(key);
      if (was && changed.size <= MOST_GLIDING && !this.#carried.has(key))
        glide(this.element(key), was);
    }
    this.#makeRoomForNames();
    this.bench.hidden = !this.bench.querySelector("li");
    this.bench.lastElementChild.hidden = !this.toPlace().length;
  }

  // A name leans away from its neighbour's, and is cut short only between two.
  #makeRoomForNames() {
    const people = this.people();
    if (people.length > MOST_SPACED) return;
    people.sort((one, other) => map.tokens[one].x - map.tokens[other].x);
    for (const [at, key] of people.entries()) {
      const { x, y } = map.tokens[key];
      const isLevel = (it) => Math.abs(map.tokens[it].y - y) < cell();
      const left = people.slice(0, at).findLast(isLevel);
      const right = people.slice(at + 1).find(isLevel);
      for (const [side, other] of Object.entries({ left, right })) {
        const room = other ? Math.abs(map.tokens[other].x - x) / cell() / 2 : 99;
        this.element(key)?.style.setProperty(`--${side}`, room.toFixed(2));
      }
    }
  }

  // Returns whether it is new.
  #dress(key, figure) {
    const { kind = "character", name, hue, hidden } = map.tokens[key] ?? {};
    const look = kind === "character" ? figure?.outerHTML : String([kind, name, hue, hidden]);
    const old = this.#drawn.get(key);
    if (!look || look === old?.look) return false;
    const element = kind === "character" ? copyOf(figure) : markOf(map.tokens[key]);
    const hadFocus = old?.element.contains(document.activeElement);
    element.dataset.token = key;
    old?.element.replaceWith(element);
    if (hadFocus) element.firstElementChild.focus({ preventScroll: true });
    this.#drawn.set(key, { element, look, slide: slider(element) });
    return true;
  }

  #place(key) {
    const [element, point, by] = [this.element(key), this.point(key), this.#carried.get(key)?.by];
    if (!element) return;
    const parent = point ? this.layer : this.bench.firstElementChild;
    if (element.parentElement !== parent) {
      const hadFocus = element.contains(document.activeElement);
      parent.append(element);
      if (hadFocus) element.firstElementChild.focus({ preventScroll: true });
    }
    if (point) put(element, this.home(key) ?? point);
    this.#slide(key);
    element.style.setProperty("--cells", map.tokens[key]?.size ?? 1);
    element.classList.toggle("mine", this.isMine(key));
    element.classList.toggle("selected", this.selected.has(key));
    element.classList.toggle("in-hand", by === "me");
    element.classList.toggle("carried", Boolean(by));
    element.classList.toggle("from-afar", Boolean(by) && !["me", "dropped"].includes(by));
  }

  // A carried token only slides from its place, which the browser does without painting.
  #slide(key) {
    const [{ element, slide }, home] = [this.#drawn.get(key), this.home(key)];
    const { point, by } = (home && this.#carried.get(key)) ?? {};
    const shift = by ? plus(point, home, -1).map((it) => it * this.camera.zoom) : [];
    const transform = by && by !== "me" ? `translate(${shift[0]}px, ${shift[1]}px)` : "";
    slide(by === "me" ? shift : []);
    if (transform || element.style.transform) element.style.transform = transform;
  }

  select(keys) {
    const touched = [...this.selected, ...keys];
    this.selected = new Set(keys);
    for (const key of touched) this.#place(key);
  }

  // `by` is "me" during this page's own drag, which nothing from outside may disturb.
  carry(points, by, lasting = STALE) {
    for (const [key, point] of Object.entries(points)) {
      const old = this.#carried.get(key);
      if (old?.by === "me" && !["me", "dropped"].includes(by)) continue;
      clearTimeout(old?.timer);
      const timer = by === "me" ? null : setTimeout(() => this.release(by, [key]), lasting);
      this.#carried.set(key, { point, by, timer });
      if (old?.by === by && map.tokens[key] && this.element(key)) this.#slide(key);
      else this.#place(key);
    }
  }

  release(by, keys = [...this.#carried.keys()]) {
    for (const key of keys.filter((it) => this.#carried.get(it)?.by === by)) {
      this.#carried.delete(key);
      this.#place(key);
    }
  }

  // Of two in one place, the one that this seat can move.
  at(point, zoom) {
    const reach = (key) => Math.max((cell() * map.tokens[key].size) / 2, REACH / zoom);
    const near = Object.keys(map.tokens).filter((key) => gap(this.point(key), point) <= reach(key));
    const favour = (key) => (this.isMine(key) + this.hasTurn(key)) / zoom;
    return nearest(near, (key) => gap(this.point(key), point) - favour(key));
  }

  // Distances are told from this seat's own character, or else from whoever has the turn.
  origin() {
    const people = this.people();
    const own = people.filter(this.isMine);
    return (own.length < people.length && own[0]) || people.find(this.hasTurn) || people[0];
  }

  inWords(key, origin = this.origin()) {
    const [here, there] = [this.point(key), origin && this.point(origin)];
    if (!here) return "Not on the map yet.";
    if (!there || origin === key) return `${placeInWords(here)}.`;
    const away = `${distanceInWords(there, here)}, ${wayInWords(there, here)}`;
    return `${placeInWords(here)}. ${away} of ${this.name(origin)}.`;
  }

  describe() {
    const origin = this.origin();
    for (const [key, { element }] of this.#drawn) {
      element.firstElementChild.setAttribute("aria-description", this.inWords(key, origin));
    }
  }
}
