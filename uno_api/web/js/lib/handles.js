// Telling apart players who have the same display name.

import { t, tc } from "./language.js";
import { playerName, seatName } from "./words.js";

/**
 * Returns the handle that is shown beside a display name, since display names are not unique.
 * @param {Player | null} player
 */
export function handle(player) {
  if (!player?.display_name || player.display_name === player.username) return null;
  if (player.username) return `@${player.username}`;
  return "registered" in player ? `#${player.id.slice(0, 6)}` : tc("beside a name", "guest");
}

/** @param {Player} player */
export function fullName(player) {
  const [name, tag] = [playerName(player), handle(player)];
  // Translators: {handle} is such as "@ann" or "guest".
  return tag ? t("{name} ({handle})", { name, handle: tag }) : name;
}

/**
 * Names a seat with its handle, for screens that do not show the handle elsewhere.
 * @param {Preview} match
 * @param {number} number
 */
export function fullSeatName(match, number) {
  const { player } = match.seats[number];
  return player ? fullName(player) : seatName(match, number);
}
