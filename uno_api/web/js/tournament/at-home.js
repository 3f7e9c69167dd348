// What the first screen says about the player's tournaments.

import { getAll } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { tc } from "../lib/language.js";
import { session } from "../lib/session.js";
import { panel } from "../parts/layout.js";
import { mustCheckIn, tournamentName, tournamentRow } from "./words.js";

/** Loads the names of the player’s tournaments, and a panel of those that wait for a check-in. */
export async function ownTournaments() {
  /** @type {Tournament[]} */
  const all = session() ? await getAll("/tournaments?mine=true&status=open,active&limit=500") : [];
  const urgent = all.filter(mustCheckIn);
  return {
    names: new Map(all.map(({ id, name }) => [id, tournamentName(name)])),
    checkIns:
      urgent.length > 0 &&
      panel(tc("heading", "Check in"), h("ul.list", urgent.map(tournamentRow))),
  };
}
