// Small helps for drawing on the map's sheet.

import { map } from "./state.js";

const SVG = "http://www.w3.org/2000/svg";

export function svg(tag, attributes = {}, ...children) {
  const made = document.createElementNS(SVG, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

export function html(tag, className, ...children) {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
}

export const lines = (each) => each.map((points) => `M${points.join("L")}`).join("");
export const rings = (each) => each.map((points) => `M${points.join("L")}Z`).join("");
export const path = (className, d, more = {}) => svg("path", { class: className, d, ...more });

// In shares of the sheet, so that a zoom moves nothing but the sheet.
export function put(element, [x, y]) {
  element.style.left = `${(100 * x) / map.layout.width}%`;
  element.style.top = `${(100 * y) / map.layout.height}%`;
  return element;
}
