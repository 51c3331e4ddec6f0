// What is in hand on the map: the chosen tool, its options, and the buttons around the map.

import { newKey, send } from "../api.js";
import { closeDialogs, confirmed } from "../dialogs.js";
import { pass } from "../live.js";
import { notify } from "../notices.js";
import { followForms } from "./aiming.js";
import { doorNear, offerToChange } from "./doors.js";
import { path, rings } from "./draw.js";
import { drawingTools } from "./drawing.js";
import { hiddenAreaAt, isBlank } from "./ground.js";
import { followKeys } from "./keyboard.js";
import { cellCentre, distanceInWords, isInside, onMap, rectangle, rounded } from "./measure.js";
import { dragTokens, placeTokens } from "./moving.js";
import { followPointers } from "./pointer.js";
import { askFor } from "./sheets.js";
import { map } from "./state.js";

const PASS_EVERY = 50; // the server drops what is over 30 a second
const REPEAT_EVERY = 1000; // or others would take a still hand for a lost one
const DOOR_REACH = 12; // on the screen
const SIZES = [0.5, 1, 2, 3, 4, 6, 10];

class Hand {
  options = {};
  #undoing = [];
  #passing = {};

  constructor(board) {
    this.board = board;
    this.drawing = drawingTools(board, this);
    this.tools = { ...pointingTools(board, this), ...this.drawing.tools };
    this.does = buttons(board, this);
    for (const { dataset, value } of board.root.querySelectorAll("[aria-pressed=true]")) {
      this.options[dataset.pick] = value;
    }
  }

  get tool() {
    return this.tools[this.options.tool];
  }

  choose(option, value) {
    const { root, part } = this.board;
    this.options[option] = value;
    for (const button of root.querySelectorAll(`[data-pick=${option}]`)) {
      button.setAttribute("aria-pressed", button.value === value);
    }
    for (const bar of root.querySelectorAll(".map-bar")) {
      bar.hidden = bar.dataset.for !== this.options.tool;
    }
    part("frame").dataset.tool = this.options.tool;
    part("unfold").setAttribute("aria-expanded", false);
    this.board.camera.isMoved ||= this.options.tool === "build"; // or each room would shift it
    this.drawing.forget();
    this.hint();
  }

  // With no words, the tool's own.
  hint(words = this.tool.hint ?? "", isWarning = false) {
    const hint = this.board.part("hint");
    // A new node would have every `:has()` on the page looked at again.
    const text = hint.firstChild ?? hint.appendChild(new Text());
    if (text.data !== words) text.data = words;
    if (hint.hidden !== !words) hint.hidden = !words;
    hint.classList.toggle("refused", isWarning);
  }

  takeName() {
    const field = this.board.root.querySelector(".map-bar:not([hidden]) .map-name");
    const name = field.value.trim();
    field.value = "";
    return name;
  }

  // Null if it was refused, which is then said.
  async ask(method, path, body) {
    const keyed = method === "POST" ? { ...body, key: newKey() } : body;
    try {
      return await send(method, this.board.address + path, keyed);
    } catch ({ message }) {
      notify(message);
      return null;
    }
  }

  async add(part, body) {
    const made = await this.ask("POST", `/${part}`, body);
    if (made) this.#undoing.push(["DELETE", `/${part}/${made.id}`]);
  }

  async erase(part, key, { holes: _, ...body }) {
    if (await this.ask("DELETE", `/${part}/${key}`)) this.#undoing.push(["POST", `/${part}`, body]);
  }

  async tapFog([x, y]) {
    const before = { ...map.areas };
    const { id } = (await this.ask("POST", "/fog", { x, y })) ?? {};
    if (before[id]) this.#undoing.push(["PATCH", `/areas/${id}`, { hidden: before[id].hidden }]);
    else if (id) this.#undoing.push(["DELETE", `/areas/${id}`]);
  }

  // It asks first, since what the players have seen cannot be taken back.
  async offerToReveal(key) {
    if (!key) return;
    const question = `The players will see ${map.areas[key].name || "this area"}.`;
    if (!(await confirmed(question, "Reveal"))) return;
    await this.ask("PATCH", `/areas/${key}`, { hidden: false });
    this.#undoing.push(["PATCH", `/areas/${key}`, { hidden: true }]);
  }

  undo() {
    const request = this.#undoing.pop();
    if (request) this.ask(...request);
    else notify("There is nothing of yours to undo on this map.");
  }

  pass(event) {
    if (!this.board.asPlayers) pass({ ...event, scene: this.board.scene, map: this.board.id });
  }

  keepPassing(event) {
    const passing = Object.assign(this.#passing, { event, isNew: true });
    const tick = () => {
      if (!passing.isNew && performance.now() - passing.at < REPEAT_EVERY) return;
      Object.assign(passing, { isNew: false, at: performance.now() });
      this.pass(passing.event);
    };
    if (passing.timer) return;
    passing.timer = setInterval(tick, PASS_EVERY);
    tick();
  }

  stopPassing() {
    clearInterval(this.#passing.timer);
    this.#passing = {};
  }

  ping(point) {
    this.board.marks.ping(onMap(point), "");
    this.pass({ kind: "ping", points: [rounded(onMap(point))] });
  }
}

function pointingTools(board, hand) {
  const { tokens, marks } = board;

  function toggle(key) {
    const others = [...tokens.selected].filter((it) => it !== key);
    tokens.select(tokens.selected.has(key) ? others : [...others, key]);
    board.say(`${tokens.selected.size} selected.`);
  }

  function selecting(start) {
    return {
      move(point) {
        const corners = rectangle(start, point);
        marks.show("draft", [path("draft", rings([corners]))]);
        tokens.select(Object.keys(map.tokens).filter((it) => isInside(tokens.point(it), corners)));
      },
      end: () => marks.clear("draft"),
      cancel: () => marks.clear("draft"),
    };
  }

  function measuring(start, { token }) {
    const from = rounded(token ? tokens.point(token) : onMap(cellCentre(start)));
    let points = [];
    const stop = (lasting) => {
      hand.stopPassing();
      hand.pass({ kind: "ruler", points });
      marks.ruler("ruler", points, { lasting });
    };
    return {
      move(point, { altKey }) {
        const other = tokens.at(point, Infinity);
        const to = altKey ? point : other ? tokens.point(other) : cellCentre(point);
        points = [from, rounded(onMap(to))];
        marks.ruler("ruler", points);
        board.say(distanceInWords(...points));
        hand.keepPassing({ kind: "ruler", points });
      },
      end: () => stop(4000),
      cancel() {
        points = [];
        stop();
      },
    };
  }

  function tapGround(point) {
    const door = doorNear(point, DOOR_REACH / board.camera.zoom);
    if (map.doors[door]?.secret) offerToChange(hand, door);
    else hand.offerToReveal(hiddenAreaAt(point));
  }

  const grab = (point, key) => (tokens.isMine(key) ? dragTokens(board, hand, key, point) : null);
  const open = (key) => tokens.element(key)?.firstElementChild.click();
  return {
    move: {
      tap(point, { token, shiftKey }) {
        if (!token && tokens.selected.size) tokens.select([]);
        else if (!token) tapGround(point);
        else if (shiftKey && board.isGm && map.tokens[token]) toggle(token);
        else open(token);
      },
      drag: (point, { token, shiftKey }) =>
        shiftKey && board.isGm ? selecting(point) : grab(point, token),
    },
    select: {
      hint: "Tap tokens, or drag around them. Then drag one to move them all.",
      tap: (_, { token }) => (map.tokens[token] ? toggle(token) : tokens.select([])),
      drag: (point, { token }) => grab(point, token) || selecting(point),
    },
    ruler: { drag: measuring },
  };
}

function buttons(board, hand) {
  const { tokens, camera } = board;
  const change = (key, fields) => hand.ask("PATCH", `/tokens/${key}`, fields);

  async function forSelected(work) {
    if (!tokens.selected.size) notify("First tap a token to select it.");
    for (const key of [...tokens.selected]) await work(key, map.tokens[key].size);
  }

  return {
    closer: () => camera.zoomBy(1.4),
    farther: () => camera.zoomBy(1 / 1.4),
    fit() {
      camera.isMoved = true;
      board.showAll();
    },
    below: () => document.querySelector("#stage .scene").scrollIntoView({ behavior: "smooth" }),
    unfold: (button) => button.setAttribute("aria-expanded", button.ariaExpanded !== "true"),
    undo: () => hand.undo(),
    finish: () => hand.drawing.finish(),
    place: () => placeTokens(board, hand, tokens.toPlace()),
    reveal: ({ dataset }) => hand.offerToReveal(dataset.area),
    larger: () => forSelected((key, was) => change(key, { size: SIZES.find((it) => it > was) })),
    smaller: () =>
      forSelected((key, was) => change(key, { size: SIZES.findLast((it) => it < was) })),
    remove: () => forSelected((key) => hand.ask("DELETE", `/tokens/${key}`)),
    async clear({ ariaLabel }) {
      if (await confirmed("This cannot be undone.", ariaLabel)) hand.ask("DELETE", "/strokes");
    },
    look() {
      hand.pass({ kind: "look", points: camera.corners.map(rounded) });
      notify("Everyone who can see this map is brought here.");
    },
    edit(button) {
      const key = button.parentElement.dataset.token;
      const { name, kind, hidden, mine } = map.tokens[key];
      if (!mine) return;
      const secrecy = { [hidden ? "Show" : "Hide"]: () => change(key, { hidden: !hidden }) };
      askFor(`A ${kind}`, "Its name", { value: name }, (name) => change(key, { name }), {
        ...(board.isGm && secrecy),
        Remove: () => hand.ask("DELETE", `/tokens/${key}`),
      });
    },
  };
}

export function equip(board) {
  const { root, signal } = board;
  const hand = new Hand(board);
  root.addEventListener("click", ({ target }) => {
    const button = target.closest("button");
    if (button?.dataset.pick) hand.choose(button.dataset.pick, button.value);
    else if (board.isCurrent) hand.does[button?.dataset.does]?.(button);
  });
  const fromPanel = ({ target }) => {
    const tool = target.closest("[data-map-tool]")?.dataset.mapTool;
    if (!tool) return;
    closeDialogs({ panelToo: true });
    hand.choose("tool", tool);
    board.part("view").focus();
  };
  document.addEventListener("click", fromPanel, { signal });
  signal.addEventListener("abort", () => hand.stopPassing());
  followPointers(board, hand);
  followKeys(board, hand);
  followForms(board);
  board.whenFirstDrawn = () => board.isGm && isBlank() && hand.choose("tool", "build");
}
