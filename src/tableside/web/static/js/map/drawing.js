// The tools that make something: the pen and markers, and the GM's fog, rooms and scale.

import { doorNear, doorway, offerToChange, wallNear } from "./doors.js";
import { lines, path, rings, svg } from "./draw.js";
import * as measure from "./measure.js";
import { askFor } from "./sheets.js";
import { map } from "./state.js";

const { cell, cellCentre, cellCorner, gap, gapToLine, onMap, rectangle, rounded } = measure;
const MOST_POINTS = 1000;
const NEAR = 14; // on the screen
const BUILDING = {
  box: "Drag to draw a room. Tap a room to name it, or a wall to give it a door.",
  polygon: "Tap each corner, and then the first one again.",
  corridor: "Drag from one room to another.",
  door: "Tap a wall, or drag along it for a wide door.",
  secret: "Tap a wall or a door. The players see only a wall there.",
  erase: "Tap a door, a room or a corridor.",
};

export function drawingTools(board, hand) {
  const { marks, camera } = board;
  const { options } = hand;
  let corners = []; // of a polygon that is not finished

  const show = (...parts) => marks.show("draft", parts);
  const clear = () => marks.clear("draft");

  // `pointsFor(point)` gives the shape so far, which is drawn until `make` has been answered.
  function shaping(pointsFor, drawn, make) {
    let points = [];
    return {
      move(point, keys) {
        points = pointsFor(onMap(point), keys).map(rounded);
        show(drawn(points));
      },
      async end() {
        const name = `made ${performance.now()}`;
        clear();
        if (!points.length) return;
        marks.show(name, [drawn(points)]);
        await make(points);
        setTimeout(() => marks.clear(name), 200);
      },
      cancel: clear,
    };
  }

  function trail(start, drawn, make) {
    let points = [start];
    return shaping(
      (point) => {
        if (gap(point, points.at(-1)) * camera.zoom > 3) points.push(point);
        if (points.length > MOST_POINTS) points = points.filter((_, at) => at % 2 === 0);
        return points[1] ? points : [start, point];
      },
      drawn,
      make,
    );
  }

  const outline = (points) => path("draft", rings([points]));
  const wide = (width, style) => (points) =>
    path(style, lines([points]), { "stroke-width": width });
  const corner = (point, { altKey } = {}) => onMap(altKey ? point : cellCorner(point));

  function box(start, make) {
    const isFlat = ([[left, top], , [right, bottom]]) => left === right || top === bottom;
    const between = (point, keys) => rectangle(corner(start, keys), corner(point, keys));
    return shaping(between, outline, (points) => isFlat(points) || make(points));
  }

  function setCorners(points) {
    corners = points;
    const dots = points.map(([cx, cy]) => svg("circle", { cx, cy, r: 5 / camera.zoom }));
    if (points.length) show(outline(points), svg("g", { class: "dots" }, ...dots));
    else clear();
    for (const it of board.root.querySelectorAll("[data-does=finish]")) it.hidden = !points[2];
  }

  function addCorner(point) {
    const isAt = (it) => gap(it, point) * camera.zoom < NEAR || !gap(it, rounded(corner(point)));
    if (corners[2] && (isAt(corners[0]) || isAt(corners.at(-1)))) finish();
    else setCorners([...corners, rounded(corner(point))]);
  }

  function finish() {
    (options.tool === "fog" ? addArea : addRoom)(corners);
    setCorners([]);
  }

  const addArea = (points, more) =>
    hand.add("areas", { name: hand.takeName(), points, hidden: options.cover === "hide", ...more });
  const addRoom = (points) => hand.add("floors", { name: hand.takeName(), points });

  const under = (part, test) => Object.keys(map[part]).findLast((key) => test(map[part][key]));
  const isNear = (point, { points }, more = 0) =>
    gapToLine(point, points) < NEAR / camera.zoom + more;
  const floorAt = (point) =>
    under("floors", (it) => !it.width && measure.isInside(point, it.points)) ??
    under("floors", (it) => it.width && isNear(point, it, it.width / 2));

  function eraseStroke(point) {
    const { seat } = document.body.dataset;
    const key = under("strokes", (it) => (board.isGm || it.by === seat) && isNear(point, it));
    // Fog may have cut it into numbered pieces.
    if (key) hand.ask("DELETE", `/strokes/${key.replace(/-\d+$/, "")}`);
  }

  function eraseFloor(point) {
    const [door, floor] = [under("doors", (it) => isNear(point, it)), floorAt(point)];
    if (door) hand.erase("doors", door, map.doors[door]);
    else if (floor) hand.erase("floors", floor, map.floors[floor]);
  }

  function nameRoom(point) {
    const key = floorAt(point);
    if (!key || map.floors[key].width) return;
    const save = (name) => hand.ask("PATCH", `/floors/${key}`, { name });
    askFor("Name the room", "Its name", { value: map.floors[key].name }, save);
  }

  // Along the longer way first, with one turn.
  function corridor(start) {
    const [x, y] = cellCentre(start);
    const bent = (point) => {
      const [toX, toY] = cellCentre(point);
      const turn = Math.abs(toX - x) > Math.abs(toY - y) ? [toX, y] : [x, toY];
      const ends = [[x, y], turn, [toX, toY]];
      return map.layout.grid.kind === "square" ? ends : [ends[0], ends[2]];
    };
    const make = (points) => hand.add("floors", { points, width: cell() });
    return shaping(bent, wide(cell(), "brush square"), make);
  }

  // The keyboard's cursor is half a cell from a wall.
  const doorReach = () => Math.max(NEAR / camera.zoom, 0.6 * cell());
  const addDoor = (points) => hand.add("doors", { points, secret: options.build === "secret" });
  const noWall = () => hand.hint("A door needs a wall. Tap the edge of a room.", true);

  function tapWall(point, reach = doorReach(), otherwise = noWall) {
    const [door, wall] = [doorNear(point, reach), wallNear(point, reach)];
    hand.hint();
    if (door) offerToChange(hand, door);
    else if (wall) addDoor(doorway(wall, point));
    else otherwise(point);
  }

  function door(start) {
    const wall = wallNear(start, doorReach());
    if (!wall) return noWall();
    hand.hint();
    return shaping((point) => doorway(wall, start, point), wide(cell() / 5, "brush"), addDoor);
  }

  function setScale([from, to]) {
    const { unit, grid } = map.layout;
    const save = (length) => {
      const size = (gap(from, to) / length) * (unit ? grid.distance : 1);
      hand.ask("PATCH", "", { size, x: from[0] % size, y: from[1] % size });
    };
    const field = { type: "number", min: 0.01, step: "any", required: true };
    hand.choose("tool", "move");
    askFor("Set the scale", `Its length (${unit || "cells"})`, field, save);
  }

  const brushWidth = () => 44 / camera.zoom;
  const tools = {
    pen: {
      tap: (point) => options.pen === "erase" && eraseStroke(point),
      drag(start) {
        if (options.pen === "erase") return { move: eraseStroke, end() {} };
        const hue = Number(options.hue);
        const make = (points) => hand.add("strokes", { points, hue });
        return trail(start, wide(cell() / 11, `ink hue-${hue}`), make);
      },
    },
    marker: {
      hint: "Tap where it goes.",
      tap(point) {
        const [kind, name] = [options.mark, hand.takeName()];
        const [x, y] = onMap(kind === "marker" ? cellCentre(point) : point);
        const add = (name) => hand.add("tokens", { kind, name, x, y, hue: Number(options.hue) });
        if (name || kind === "marker") add(name);
        else askFor("A label", "What it says", { required: true }, add);
      },
    },
    fog: {
      hint: "Tap a room or an area to reveal or hide it, or draw a new area.",
      tap(point) {
        if (options.fog === "polygon") addCorner(point);
        else if (options.fog === "brush") addArea([point], { brush: brushWidth() });
        else hand.tapFog(onMap(point));
      },
      drag(start) {
        const brush = brushWidth();
        if (options.fog !== "brush") return options.fog === "box" ? box(start, addArea) : null;
        return trail(start, wide(brush, "brush"), (points) => addArea(points, { brush }));
      },
    },
    build: {
      get hint() {
        return BUILDING[options.build];
      },
      tap(point) {
        const box = () => tapWall(point, Math.min(NEAR / camera.zoom, 0.45 * cell()), nameRoom);
        const taps = { box, polygon: addCorner, door: tapWall, secret: tapWall, erase: eraseFloor };
        taps[options.build]?.(point);
      },
      drag: (start) => ({ box, corridor, door, secret: door })[options.build]?.(start, addRoom),
    },
    scale: {
      hint: "Drag across something whose length you know.",
      drag: (start) => shaping((to) => [start, to], wide(3 / camera.zoom, "ink hue-3"), setScale),
    },
  };
  return { tools, finish, forget: () => setCorners([]) };
}
