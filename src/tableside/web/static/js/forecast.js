// The forecast panel: its form, and results that sharpen as they stream in.

import { answersOf } from "./answers.js";
import { PAGE, Refusal, send } from "./api.js";
import { newsFrom } from "./forecast-news.js";
import { morph } from "./morph.js";
import { complain } from "./notices.js";

const BALANCE_RUNS = 400;
const byId = (id) => document.getElementById(id);

let chosen = ""; // the encounter, and what the GM has said of it, outlive the panel
let touched = {};
let drawing = Promise.resolve();
let running;

export function start() {
  const form = byId("forecast-form");
  form.addEventListener("input", ({ target }) => changed(form, target));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    run(form, event.submitter?.name === "balance" || document.activeElement.name === "chance");
  });
  byId("forecast-cancel").addEventListener("click", () => running?.abort());
  byId("panel-dialog").addEventListener("close", () => running?.abort(), { once: true });
  delete touched.carry_on; // the table may have moved on
  redraw(form);
}

// Only what the GM has changed is sent back, so that the other answers follow their defaults.
function changed(form, target) {
  form.querySelector(".error").replaceChildren();
  const name = target.closest("[data-ask]")?.dataset.ask;
  if (target.name === "encounter") [chosen, touched] = [target.value, {}];
  else if (name) touched[name] = answersOf(form)[name];
  else return;
  running?.abort();
  byId("forecast-outcome").hidden = true;
  redraw(form);
}

function redraw(form) {
  const mine = (drawing = drawing.then(async () => {
    if (mine !== drawing) return;
    try {
      const { html } = await send("POST", `${PAGE}/forecast/form`, { encounter: chosen, fields: touched }, { tries: 3 });
      if (mine === drawing && form.isConnected) morph(byId("forecast-asks"), html);
    } catch (refusal) {
      complain(form, refusal);
    }
  }));
}

async function run(form, balancing) {
  running?.abort();
  const mine = (running = new AbortController());
  await drawing;
  if (!form.isConnected) return;
  const { encounter, dial, chance } = form.elements;
  if (balancing && !(chance?.value >= 1 && chance.value <= 99)) {
    return complain(form, { message: "Give a chance from 1 to 99%." });
  }
  const balance = balancing && { runs: BALANCE_RUNS, balance: { dial: dial.value, chance: chance.value / 100 } };
  const parts = ["outcome", "running", "status", "results"].map((part) => byId(`forecast-${part}`));
  const [outcome, bar, status, results] = parts;
  form.querySelector(".error").replaceChildren();
  try {
    let last;
    for await (last of newsFrom(`${PAGE}/forecast`, { encounter: encounter.value, fields: answersOf(form), ...balance }, mine.signal)) {
      if (!form.isConnected) return mine.abort();
      if (last.error) throw new Refusal(last);
      if (!mine.begun) begin(mine, ...parts);
      bar.querySelector("progress").value = last.progress;
      if (last.html) morph(results, last.html);
    }
    if (!last?.done) throw new TypeError("cut short");
    status.className = "unseen";
    status.textContent = last.summary;
  } catch (error) {
    if (running !== mine) return;
    const figures = results.firstElementChild ? " These are the figures so far." : "";
    status.textContent = `${mine.signal.aborted ? "Cancelled." : "The connection was lost."}${figures}`;
    if (error instanceof Refusal || !(mine.begun || mine.signal.aborted)) {
      outcome.hidden = true;
      complain(form, error instanceof Refusal ? error : { message: "The server cannot be reached. Try again." });
    }
  } finally {
    if (running === mine) {
      if (bar.contains(document.activeElement)) outcome.focus({ preventScroll: true });
      bar.hidden = true;
    }
  }
}

function begin(mine, outcome, bar, status, results) {
  mine.begun = true;
  outcome.hidden = bar.hidden = false;
  status.className = "muted";
  status.replaceChildren();
  results.replaceChildren();
  outcome.scrollIntoView({ block: "start" });
  outcome.focus({ preventScroll: true });
}
