// Calls to the public API, with retries for those that are safe to repeat.

import { language, t } from "./language.js";
import { inPlayersWords } from "./problems.js";
import { authorization, lapse, noteBan, remember, session } from "./session.js";
import { sleep, syncClock } from "./time.js";

export const API = "/api/v1";
const PATIENCE = 15_000;
const TRIES = 3;

/** A refusal by the server, or with `status` 0 no answer at all. Its message is for players. */
export class Problem extends Error {
  /**
   * @param {number} status
   * @param {import("./problems.js").Body} body
   * @param {number} [retryAfter] in seconds
   */
  constructor(status, body, retryAfter = 0) {
    const { text, mend } = inPlayersWords(body, retryAfter);
    super(text);
    this.mend = mend;
    this.status = status;
    this.code = body.code;
    this.errors = body.errors ?? [];
    this.retryAfter = retryAfter;
  }

  get passing() {
    return [0, 408, 429].includes(this.status) || this.status >= 500;
  }
}

export const unreachable = () =>
  new Problem(0, { detail: t("The server cannot be reached. Check your connection.") });

/** Makes a random key. `crypto.randomUUID` is missing on plain HTTP, which home servers use. */
export function randomText() {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/**
 * @param {string} path
 * @param {RequestInit} [options]
 */
export async function respond(path, options = {}) {
  const signedIn = path === "/tokens" ? {} : authorization();
  const token = signedIn.Authorization && session()?.token;
  const headers = { "Accept-Language": language, ...signedIn, ...options.headers };
  const answer = await fetch(API + path, { cache: "no-store", ...options, headers }).catch(() => {
    throw unreachable();
  });
  syncClock(answer.headers.get("Date") ?? "", 3000);
  if (answer.ok) return answer;
  const body = await answer.json().catch(() => ({}));
  throw refusal(answer.status, body, Number(answer.headers.get("Retry-After")), token);
}

/**
 * Builds the problem of a refusal, and signs out if it was the session's token that was refused.
 * @param {number} status
 * @param {import("./problems.js").Body} body
 * @param {number} [retryAfter] in seconds
 * @param {string} [token] The one that was sent.
 */
export function refusal(status, body, retryAfter, token) {
  if (status === 401 && token && token === session()?.token) {
    if (body.ban) noteBan(body.ban);
    // With no code the answer was cut short, and may have told of a ban.
    else if (body.code) lapse();
  }
  return new Problem(status, body, retryAfter);
}

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @param {Record<string, string>} [headers]
 */
export async function call(method, path, body, headers = {}) {
  const signal = AbortSignal.timeout(PATIENCE);
  // With `keepalive`, a move that is sent as the page closes still reaches the server.
  const options = { method, headers, signal, keepalive: path.endsWith("/moves") };
  const answer = await respond(path, { ...options, body: JSON.stringify(body) });
  const text = await answer.text().catch(() => {
    throw unreachable();
  });
  return text ? JSON.parse(text) : null;
}

/** @param {string} path */
export const get = (path) => call("GET", path);

/**
 * Sends a POST that takes effect once, however often it has to be repeated.
 * @param {string} path
 * @param {object} [body]
 */
export async function post(path, body = {}, key = randomText()) {
  for (let failures = 1; ; failures++) {
    try {
      return await call("POST", path, body, { "Idempotency-Key": key });
    } catch (error) {
      if (!(error instanceof Problem && error.passing) || failures >= TRIES) throw error;
      if (error.retryAfter > 10) throw error;
      await backOff(failures, error.retryAfter);
    }
  }
}

const UNANSWERED = "uno.unanswered";

/**
 * Sends a POST that creates something. If the answer is lost, asking again gives the thing
 * that was made, after a reload too.
 * @param {string} path
 * @param {object} [body]
 */
export async function create(path, body) {
  const asked = JSON.stringify([session()?.id, path, body]);
  const earlier = JSON.parse(sessionStorage.getItem(UNANSWERED) ?? "{}");
  const key = earlier.asked === asked ? earlier.key : randomText();
  sessionStorage.setItem(UNANSWERED, JSON.stringify({ asked, key }));
  // A refusal is not kept under its key, so the key may serve again.
  const made = await post(path, body, key);
  startAfresh();
  return made;
}

/** Makes the next `create` a new request, even if it asks for the same thing. */
export const startAfresh = () => sessionStorage.removeItem(UNANSWERED);

/**
 * @param {number} failures
 * @param {number} [atLeast] in seconds
 */
export function backOff(failures, atLeast = 0) {
  const wait = Math.min(250 * 2 ** failures, 4000) * (0.5 + Math.random() / 2);
  return sleep(Math.max(wait, atLeast * 1000));
}

/**
 * Turns a page's `next` into a path, since a proxy may have changed its host or scheme.
 * @param {string} next
 */
export const pathOf = (next) => next.slice(next.indexOf(API) + API.length);

/**
 * Fetches every page of a list.
 * @template T
 * @param {string} path
 * @returns {Promise<T[]>}
 */
export async function getAll(path) {
  /** @type {Page<T>} */
  const page = await get(path);
  return page.next ? [...page.results, ...(await getAll(pathOf(page.next)))] : page.results;
}

/** Makes a guest of a visitor who is not signed in. */
export async function ensurePlayer() {
  if (!session()) remember(await call("POST", "/players", { locale: language }));
}

/**
 * Saves an answer as a file. A plain link could not carry the token.
 * @param {string} path
 * @param {string} name
 */
export async function download(path, name) {
  const href = URL.createObjectURL(await (await respond(path)).blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(URL.revokeObjectURL, 60_000, href);
}
