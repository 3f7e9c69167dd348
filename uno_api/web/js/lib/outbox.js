// Moves on their way. Each is stored with its key until the server has answered it.

import { post, randomText } from "./api.js";
import { session } from "./session.js";

/** @typedef {Promise<View & { events: MatchEvent[] }>} Answer */

/** @type {Map<string, Answer>} */
const underWay = new Map();

const prefix = () => `uno.move.${session()?.id}.`;

/** @param {string} matchId */
export const unansweredMove = (matchId) => underWay.get(matchId);

/**
 * @param {View} view What the player saw when choosing.
 * @param {Move} move
 */
export function sendMove(view, move) {
  const stored = { key: randomText(), body: { ...move, expected_turn: view.turn } };
  localStorage.setItem(prefix() + view.id, JSON.stringify(stored));
  return deliver(view.id, stored);
}

/** Sends again what was unanswered when the page last closed. */
export function resendMoves() {
  for (const [name, stored] of Object.entries(localStorage)) {
    if (!name.startsWith(prefix())) continue;
    // A refusal is shown by the match's table, if that is open.
    deliver(name.slice(prefix().length), JSON.parse(stored)).catch(() => {});
  }
}

/**
 * @param {string} matchId
 * @param {{ key: string, body: object }} stored
 * @returns {Answer}
 */
function deliver(matchId, { key, body }) {
  const name = prefix() + matchId;
  const answer = post(`/matches/${matchId}/moves`, body, { key, tries: Infinity }).finally(() => {
    localStorage.removeItem(name);
    underWay.delete(matchId);
  });
  underWay.set(matchId, answer);
  return answer;
}
