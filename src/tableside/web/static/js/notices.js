// Telling the person at this page something.

const toast = document.getElementById("toast");
let timer;

export function notify(message) {
  // A modal dialog covers the rest of the page, so the toast goes inside the top one.
  (document.activeElement.closest("dialog[open]") ?? document.body).append(toast);
  toast.textContent = message;
  toast.hidden = false;
  clearTimeout(timer);
  timer = setTimeout(() => (toast.hidden = true), 5000);
}

export function complain(source, refusal) {
  const place = source.isConnected && source.matches("form") && source.querySelector(".error");
  if (!place) return notify(refusal.message);
  place.textContent = refusal.message;
  if (refusal.marked) place.append(element("samp", refusal.marked));
  place.scrollIntoView({ block: "nearest" });
}

export function announce(message) {
  const log = document.getElementById("announcer");
  log.append(element("p", message));
  while (log.children.length > 20) log.firstChild.remove();
}

export function element(tag, text, properties = {}) {
  return Object.assign(document.createElement(tag), { textContent: text }, properties);
}
