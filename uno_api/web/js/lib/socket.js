// One WebSocket, from its `hello` until it closes, breaks or falls silent.

import { API, refusal, unreachable } from "./api.js";
import { language } from "./language.js";
import { session } from "./session.js";
import { syncClock } from "./time.js";

/** @typedef {{ event: string, data: unknown, match_id?: string, tournament_id?: string }} Message */
/** @typedef {{ status: number, data: never, retry_after?: number }} Answer */

/** A socket is pinged after this many milliseconds of quiet. */
const [QUIET_IN_A_HURRY, QUIET] = [2000, 20_000];
/** It is given up if nothing comes within this many more. */
const GRACE = 2500;

/**
 * Opens a socket for whoever is signed in. `ready` settles when the server has answered `hello`.
 * @param {(message: Message) => void} hear
 * @param {() => boolean} inAHurry Says whether a dead link must be noticed within seconds.
 * @param {number} patience The milliseconds that opening may take.
 */
export function openSocket(hear, inAHurry, patience) {
  const token = session()?.token;
  const socket = new WebSocket(`${location.origin.replace(/^http/, "ws")}${API}/socket`);
  const life = new AbortController();
  const { signal } = life;
  const close = () => life.abort();
  /** @type {Promise<null>} */
  const closed = new Promise((done) => signal.addEventListener("abort", () => done(null)));
  /** @type {Map<number, (answer: Answer | null) => void>} */
  const awaited = new Map();
  let [asked, grace, watchdog] = [0, GRACE, setTimeout(close, patience)];

  /**
   * Sends a frame, and returns its answer's data or throws its problem, as `call` does.
   * @param {string} action
   * @param {object} [fields]
   */
  async function ask(action, fields) {
    if (signal.aborted) throw unreachable();
    const id = ++asked;
    socket.send(JSON.stringify({ action, id, ...fields }));
    /** @type {Answer | null} */
    const answer = await new Promise((answered) => awaited.set(id, answered));
    awaited.delete(id);
    if (!answer) throw unreachable();
    if (answer.status >= 400) throw refusal(answer.status, answer.data, answer.retry_after, token);
    return answer.data;
  }

  function ping() {
    clearTimeout(watchdog);
    watchdog = setTimeout(close, grace);
    ask("ping").catch(() => {});
  }

  /** @param {MessageEvent} frame */
  function receive({ data: text }) {
    const frame = JSON.parse(text);
    if (frame.event === "answer") awaited.get(frame.id)?.(frame);
    else hear(frame);
    // A repeated move's answer has the time of its first.
    if (!frame.data?.events) syncClock(frame.data?.now ?? frame.data?.clock?.now ?? "", 250);
    clearTimeout(watchdog);
    if (!signal.aborted) watchdog = setTimeout(ping, inAHurry() ? QUIET_IN_A_HURRY : QUIET);
  }

  async function greet() {
    await Promise.race([closed, new Promise((open) => socket.addEventListener("open", open))]);
    const began = performance.now();
    await ask("hello", { token, locale: language });
    // A link that is merely slow must not be dropped over and over.
    grace = Math.max(GRACE, 2 * (performance.now() - began));
    document.addEventListener("visibilitychange", () => document.hidden || ping(), { signal });
  }

  socket.addEventListener("message", receive, { signal });
  socket.addEventListener("close", close, { signal });
  for (const name of ["offline", "pagehide"]) {
    // This comes before other listeners, so that a move made as the page closes goes over HTTP.
    addEventListener(name, close, { signal, capture: true });
  }
  signal.addEventListener("abort", () => {
    clearTimeout(watchdog);
    socket.close();
    for (const answered of awaited.values()) answered(null);
  });
  return { token, ready: greet(), closed, signal, ask, close };
}
