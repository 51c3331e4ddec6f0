// Mouse, pen and fingers. A tool gives `tap(point)`, and `drag(point)` for a gesture with `move`,
// `end` and `cancel`. Whatever a tool does not take pans the map.

import { gap, middle } from "./measure.js";

const SLIP = 6; // a press that moves less than this is a tap or a hold
const HOLD = 550;
const CLICK_FOLLOWS = 400;

export function followPointers(board, hand) {
  const { camera, signal } = board;
  const view = board.part("view");
  const fingers = new Map(); // by id: its offset from the view's middle
  let press, pinch, lifted;
  const on = (target, type, work, options) =>
    target.addEventListener(type, work, { signal, ...options });

  function giveUp() {
    clearTimeout(press?.timer);
    press?.gesture?.cancel?.();
    press = null;
    camera.holdStill(false);
  }

  function down(event) {
    const benched = event.target.closest(".map-bench .map-token")?.dataset.token;
    if (!board.isCurrent || !(benched || view.contains(event.target))) return;
    const offset = camera.offsetOf(event);
    if (event.isPrimary) fingers.clear();
    fingers.set(event.pointerId, offset);
    view.setPointerCapture(event.pointerId);
    giveUp();
    camera.holdStill(true);
    pinch = null;
    if (fingers.size === 2) {
      const both = [...fingers.values()];
      pinch = { point: camera.pointAt(middle(...both)), zoom: camera.zoom / (gap(...both) || 1) };
    } else if (fingers.size === 1) {
      const point = camera.pointAt(offset);
      const { button, shiftKey, target } = event;
      const token = benched ?? board.tokens.at(point, camera.zoom);
      press = { offset, point, token, shiftKey, pans: button !== 0, target };
      if (!press.pans && !benched) press.timer = setTimeout(held, HOLD);
    }
  }

  function held() {
    hand.ping(press.point);
    press.wasHeld = true;
  }

  function move(event) {
    if (!fingers.has(event.pointerId)) return;
    const offset = camera.offsetOf(event);
    fingers.set(event.pointerId, offset);
    if (pinch) {
      const both = [...fingers.values()];
      return camera.hold(pinch.point, middle(...both), pinch.zoom * gap(...both));
    }
    if (!press || (!press.isMoving && gap(offset, press.offset) < SLIP)) return;
    if (!press.isMoving) {
      clearTimeout(press.timer);
      press.isMoving = true;
      press.gesture = press.pans ? null : hand.tool.drag?.(press.point, press);
      // Whoever draws has chosen their view, but after moving a token it follows the action again.
      if (press.gesture && !press.token) camera.hold(camera.centre, [0, 0]);
    }
    if (!press.gesture) return camera.hold(press.point, offset);
    if (!press.latest) requestAnimationFrame(catchUp);
    press.latest = [camera.pointAt(offset), event];
  }

  // Once a frame, and within it: a change made between frames costs the browser far more.
  function catchUp() {
    if (!press?.latest) return;
    if (board.isCurrent) press.gesture.move(...press.latest);
    press.latest = null;
  }

  function up(event) {
    if (!fingers.delete(event.pointerId)) return;
    const was = press;
    if (event.type === "pointercancel" || !board.isCurrent) giveUp();
    clearTimeout(press?.timer);
    catchUp();
    press?.gesture?.end();
    const isTap = press && !(press.isMoving || press.wasHeld || press.pans);
    lifted = { at: event.timeStamp, tap: isTap && was };
    press = pinch = null;
    camera.holdStill(false);
    // The finger that is left after a pinch goes on panning.
    const [offset] = fingers.size === 1 ? fingers.values() : [];
    if (offset) press = { offset, point: camera.pointAt(offset), pans: true };
  }

  // A tap waits for its click, which would otherwise land on whatever the tap had opened.
  function click(event) {
    const { at, tap } = lifted ?? {};
    if (!event.isTrusted || !(event.timeStamp - at < CLICK_FOLLOWS)) return;
    if (!event.target.closest(".map-view, .map-bench ul") || !event.detail) return;
    lifted = null;
    event.stopPropagation();
    const reveal = tap && !tap.token && tap.target.closest(".map-reveal");
    if (reveal) reveal.click();
    else if (tap) hand.tool.tap?.(tap.point, tap);
  }

  function wheel(event) {
    event.preventDefault();
    if (!board.isCurrent) return;
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
    camera.zoomBy(2 ** (-Math.max(-150, Math.min(pixels, 150)) / 400), camera.offsetOf(event));
  }

  on(board.part("frame"), "pointerdown", down);
  on(view, "pointermove", move);
  on(view, "pointerup", up);
  on(view, "pointercancel", up);
  on(view, "wheel", wheel, { passive: false });
  on(board.part("frame"), "dragstart", (event) => event.preventDefault());
  on(view, "contextmenu", (event) => event.preventDefault());
  on(window, "click", click, { capture: true });
  on(document, "keydown", ({ key }) => key === "Escape" && giveUp());
  on(signal, "abort", giveUp, { signal: undefined });
}
