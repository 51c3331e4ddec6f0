// Requests to the server, sent again until they arrive. Keys make that safe.

const { table, seat } = document.body.dataset;
export const PAGE = `/t/${table}`;
export const API = `/api/tables/${table}`;
const TRIES = 40;

export class Refusal extends Error {
  constructor(answer) {
    super(answer.error);
    Object.assign(this, answer);
  }
}

// Not crypto.randomUUID: a phone on plain HTTP does not have it.
export function newKey() {
  return Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("");
}

export async function send(method, url, body, { tries = TRIES, keepalive = false } = {}) {
  const request = {
    method,
    keepalive,
    headers: { "Content-Type": body instanceof Blob ? body.type : "application/json", "X-Seat": seat },
    body: body === undefined || body instanceof Blob ? body : JSON.stringify(body),
  };
  for (let attempt = 1; ; attempt++) {
    const answer = await once(url, request);
    if (answer?.error && !answer.retry) throw new Refusal(answer);
    if (answer && !answer.retry) return answer;
    if (attempt >= tries) throw new Refusal(answer ?? { error: "The server cannot be reached. Try again." });
    await new Promise((wake) => setTimeout(wake, Math.min(250 * attempt, 2000)));
  }
}

// Null if the request or its answer was lost on the way.
async function once(url, request) {
  try {
    const response = await fetch(url, request);
    if (response.status === 204) return {};
    if (response.status === 500) return { error: "Something went wrong on the server. Nothing was changed." };
    return await response.json();
  } catch {
    return null;
  }
}
