// The picture. Only the tiles in view are on the page, so memory does not grow with the zoom.

import { put } from "./draw.js";
import { within } from "./measure.js";
import { map } from "./state.js";

const MOST = 56; // at 512 pixels a side, under 16 megapixels
const RETRY = 1500;

export class Tiles {
  #shown = new Map(); // by place
  #wanted = "";

  constructor(layer, address, query) {
    Object.assign(this, { layer, address, query });
  }

  #inView(camera, level) {
    const { width, picture } = map.layout;
    const span = (picture.side * 2 ** level * width) / picture.size[0];
    const last = picture.size.map((it) => Math.ceil(it / 2 ** level / picture.side) - 1);
    const [from, to] = camera.corners.map((corner) =>
      corner.map((it, axis) => within(Math.floor(it / span), 0, last[axis])),
    );
    const places = [];
    for (let row = from[1]; row <= to[1]; row++) {
      for (let column = from[0]; column <= to[0]; column++) {
        places.push(`${level}/${column}/${row}`);
      }
    }
    return places;
  }

  draw(camera, { changed = false } = {}) {
    const { width, picture } = map.layout;
    if (!picture) return;
    const top = picture.levels - 1;
    const sharpness = (camera.zoom * Math.min(devicePixelRatio, 2) * width) / picture.size[0];
    let level = within(Math.floor(0.2 - Math.log2(sharpness)), 0, top);
    while (level < top && this.#inView(camera, level).length >= MOST) level++;
    // The smallest lies under the rest, and stands in for any that has not come yet.
    const places = new Set([`${top}/0/0`, ...this.#inView(camera, level)]);
    if (!changed && this.#wanted === String([...places])) return;
    this.#wanted = String([...places]);
    for (const [place, image] of this.#shown) {
      if (places.has(place) && map.tiles[place] !== "hidden") continue;
      image.remove();
      this.#shown.delete(place);
    }
    for (const place of places) if (map.tiles[place] !== "hidden") this.#load(place);
  }

  #load(place) {
    const version = map.layout.id + (map.tiles[place] ?? "");
    const source = `${this.address}/tiles/${place}?${this.query}&v=${version}`;
    if (!this.#shown.has(place)) this.#shown.set(place, this.#made(place));
    const image = this.#shown.get(place);
    if (image.getAttribute("src") !== source) image.src = source;
  }

  #made(place) {
    const [level, ...corner] = place.split("/").map(Number);
    const { width, height, picture } = map.layout;
    const start = corner.map((it) => it * picture.side * 2 ** level);
    const shares = start.map((it, axis) => it / picture.size[axis]);
    const image = put(new Image(), [shares[0] * width, shares[1] * height]);
    ["width", "height"].forEach((side, axis) => {
      const span = Math.min(picture.side * 2 ** level, picture.size[axis] - start[axis]);
      image.style[side] = `${(100 * span) / picture.size[axis]}%`;
    });
    image.style.zIndex = picture.levels - level;
    const again = () => image.isConnected && image.setAttribute("src", image.getAttribute("src"));
    Object.assign(image, { alt: "", decoding: "async", onerror: () => setTimeout(again, RETRY) });
    return this.layer.appendChild(image);
  }
}
