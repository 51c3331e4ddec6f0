// Which part of the map is in view.

import { cell, middle, plus, within } from "./measure.js";
import { slider } from "./sliding.js";
import { map } from "./state.js";

const GLIDE = 350;
const LARGEST_CELL = 260;
const LONGEST_SHEET = 60_000;
const stillness = matchMedia("(prefers-reduced-motion: reduce)");

export class Camera {
  centre = [0, 0];
  zoom = 1;
  isMoved = false; // by hand, after which it no longer follows the action
  isHeld = false; // for as long as a drag lasts
  #drawnAt;
  #frame;
  #glide;
  #slide;

  constructor(view, sheet, onChange) {
    Object.assign(this, { view, sheet, onChange });
    this.#slide = slider(sheet.parentElement);
    this.measure();
  }

  measure() {
    this.size = [this.view.clientWidth, this.view.clientHeight];
  }

  // From the middle of the view, in the screen's pixels.
  offsetOf({ clientX, clientY }) {
    const { left, top, width, height } = this.view.getBoundingClientRect();
    return [clientX - left - width / 2, clientY - top - height / 2];
  }

  pointAt = (offset) => plus(this.centre, offset, 1 / this.zoom);

  get corners() {
    return [-0.5, 0.5].map((way) => plus(this.centre, this.size, way / this.zoom));
  }

  shows(points) {
    const [from, to] = this.corners;
    return points.every((point) => point.every((it, axis) => it > from[axis] && it < to[axis]));
  }

  #allowed(zoom) {
    const { width, height } = map.layout;
    const least = Math.min(this.size[0] / width, this.size[1] / height) / 2;
    const most = Math.max(LARGEST_CELL / cell(), 1.5);
    return within(zoom, least, Math.min(most, LONGEST_SHEET / Math.max(width, height)));
  }

  // Keep this point of the map at this offset, at this zoom.
  hold(point, offset, zoom = this.zoom) {
    cancelAnimationFrame(this.#glide);
    this.isMoved = true;
    const allowed = this.#allowed(zoom);
    this.#set(plus(point, offset, -1 / allowed), allowed);
  }

  holdStill(isHeld) {
    if (isHeld) cancelAnimationFrame(this.#glide);
    this.isHeld = isHeld;
  }

  zoomBy(times, offset = [0, 0]) {
    this.hold(this.pointAt(offset), offset, this.zoom * times);
  }

  zoomFor([from, to], margin = 0) {
    const [width, height] = plus(to, from, -1);
    const room = this.size.map((it) => Math.max(it - 2 * margin, it / 2));
    return this.#allowed(Math.min(room[0] / width, room[1] / height));
  }

  show(corners, { margin = 0, atOnce = false } = {}) {
    this.go(middle(...corners), this.zoomFor(corners, margin), atOnce);
  }

  go(centre, zoom, atOnce) {
    cancelAnimationFrame(this.#glide);
    if (atOnce || stillness.matches) return this.#set(centre, zoom);
    const [from, was, began] = [this.centre, this.zoom, performance.now()];
    const step = () => {
      const share = 1 - (1 - Math.min((performance.now() - began) / GLIDE, 1)) ** 3;
      this.#set(plus(from, plus(centre, from, -1), share), was * (zoom / was) ** share);
      if (share < 1) this.#glide = requestAnimationFrame(step);
    };
    step();
  }

  keepInView(point) {
    const reach = this.size.map((it) => Math.max(it / 2 - 60, 0) / this.zoom);
    const centre = point.map((it, at) => within(this.centre[at], it - reach[at], it + reach[at]));
    if (String(centre) !== String(this.centre)) this.hold(centre, [0, 0]);
  }

  // Some of the map always stays in view.
  #set(centre, zoom) {
    const spare = this.size.map((it) => (0.4 * it) / zoom);
    const far = plus([map.layout.width, map.layout.height], spare);
    this.centre = centre.map((it, at) => within(it, -spare[at], far[at]));
    this.zoom = zoom;
    this.#frame ??= requestAnimationFrame(() => this.draw());
  }

  // A pan only slides the sheet, which the browser does without painting it again.
  draw() {
    cancelAnimationFrame(this.#frame);
    this.#frame = null;
    const { style } = this.sheet;
    const [x, y] = plus(this.centre, this.size, -0.5 / this.zoom).map((it) => -it * this.zoom);
    this.#slide([Math.round(x), Math.round(y)]);
    const scale = [this.zoom, cell(), map.layout.width, map.layout.height].join();
    if (scale !== this.#drawnAt) {
      this.#drawnAt = scale;
      style.width = `${map.layout.width * this.zoom}px`;
      style.height = `${map.layout.height * this.zoom}px`;
      style.setProperty("--cell", `${cell() * this.zoom}px`);
      this.sheet.classList.toggle("far", cell() * this.zoom < 18);
    }
    this.onChange();
  }
}
