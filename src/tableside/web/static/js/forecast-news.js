// A forecast's news, as the server streams it.

import { Refusal } from "./api.js";

const BROKEN = { error: "Something went wrong on the server." };

export async function* newsFrom(url, body, signal) {
  const headers = { "Content-Type": "application/json", "X-Seat": document.body.dataset.seat };
  const request = { method: "POST", headers, body: JSON.stringify(body), signal };
  const response = await fetch(url, request);
  if (!response.ok) throw new Refusal(await response.json().catch(() => BROKEN));
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const events = (rest + chunk.value).split("\n\n");
    rest = events.pop();
    for (const event of events) yield JSON.parse(event.slice("data: ".length));
  }
}
