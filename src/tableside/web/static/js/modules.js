// An element with `data-module="name"` has that script fetched and started when it first appears.
// What is tapped, typed or submitted while the script is on its way is passed on when it starts.

const started = new WeakSet();
const missed = new Map(); // by the element that waits: for each control, how to pass its event on

async function load(element) {
  missed.set(element, new Map());
  element.setAttribute("aria-busy", "true");
  const events = missed.get(element);
  const { start } = await import(`./${element.dataset.module}.js`).finally(() => {
    missed.delete(element);
    element.removeAttribute("aria-busy");
  });
  if (!element.isConnected) return;
  start(element);
  for (const [control, passOn] of events) if (control.isConnected) passOn();
}

export function startModules() {
  for (const element of document.querySelectorAll("[data-module]")) {
    if (started.has(element)) continue;
    started.add(element);
    load(element);
  }
}

function hold(event, events, control, passOn) {
  if (!events || !control) return;
  event.preventDefault();
  event.stopImmediatePropagation();
  events.set(control, passOn);
}

const missedAround = (target) => missed.get(target.closest?.("[data-module]"));

function holdTap(event) {
  const button = event.target.closest?.("button");
  hold(event, missedAround(event.target), button, () => button.click());
}

// A form's script may belong to another element. Left alone, the form would load the page again.
function holdForm(event) {
  const { target: form, submitter } = event;
  if (form.dataset.send) return;
  const events = missedAround(form) ?? missed.values().next().value;
  hold(event, events, form, () => form.requestSubmit(submitter));
}

function noteTyping({ type, target }) {
  missedAround(target)?.set(target, () => target.dispatchEvent(new Event(type, { bubbles: true })));
}

addEventListener("click", holdTap, true);
addEventListener("submit", holdForm, true);
for (const type of ["input", "change"]) addEventListener(type, noteTyping, true);
