// Passing a finished match on: as a link, or as a position to play again.

import { call, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { enter, HUMAN_PACE } from "../lib/matches.js";
import { levelName, seatLabel } from "../lib/words.js";
import { closeButton, openDialog, toast } from "../parts/dialogs.js";
import { button, field, form, select } from "../parts/forms.js";

/**
 * `shift` is how many steps after the one shown it is, and `seat` is to move then.
 * @typedef {{ at: number, shift: -1 | 0 | 1, seat?: number | null }} Moment
 */

const STARTS = {
  [-1]: t("The match is over here, so play starts just before its last move, against bots."),
  0: t("A new match from this very moment, with bots in the other seats."),
  1: t("This round is over, so play starts with the next deal, against bots."),
};
const LEVELS = [
  ["", tc("bot level", "As they were")],
  ...["easy", "normal", "strong"].map((level) => [level, levelName(level)]),
];

/**
 * @param {View} view
 * @param {number} at The moment at which the link opens.
 * @param {number} [seat] The seat whose review it opens on.
 */
export async function shareLink({ id, visibility }, at, seat) {
  const route = `/matches/${id}/share`;
  const code = visibility === "public" ? null : (await post(route)).code;
  const fields = { at, ...(seat !== undefined && { seat }), ...(code && { share: code }) };
  const link = `${location.origin}/#/matches/${id}/replay?${new URLSearchParams(fields)}`;
  const input = h("input", { readonly: true, value: link });
  input.onfocus = () => input.select();
  async function copy() {
    input.select();
    // Plain HTTP has no clipboard, and the link is then left selected.
    await navigator.clipboard?.writeText(link).then(() => toast(t("Link copied.")));
  }
  async function withdraw() {
    await call("DELETE", route);
    dialog.close();
    toast(t("Your link no longer works."));
  }
  const dialog = openDialog(
    t("Share this match"),
    field(t("Link"), input, t("Whoever has it sees the whole match, with every hand and name.")),
    h(
      "div.row",
      button(t("Copy"), copy, "primary"),
      code && button(t("Withdraw the link"), withdraw),
      closeButton(t("Close")),
    ),
  );
}

/**
 * @param {View} view
 * @param {MatchPath} path
 * @param {Moment} moment
 */
export function playAgain(view, path, { at, shift, seat: toMove }) {
  const seats = view.seats.map(({ seat }) => [seat, seatLabel(view, seat)]);
  const hadBots = view.seats.some((seat) => seat.level);
  const levels = hadBots ? select("level", LEVELS) : select("level", LEVELS.slice(1), "normal");
  /** @param {Record<string, string>} values */
  const start = ({ seat, level }) => {
    const clock = { ...HUMAN_PACE, turn_seconds: view.clock.turn_seconds };
    return enter(path("/fork"), { at, seat: Number(seat), level: level || undefined, clock });
  };
  openDialog(
    t("Play from here"),
    h("p.muted", STARTS[shift]),
    form(
      tc("action", "Start"),
      start,
      field(
        // Translators: The label of a choice of players.
        t("In the seat of"),
        select("seat", seats, toMove),
        t("The seat that is to move is chosen at first."),
      ),
      field(t("Bots"), levels),
    ),
    closeButton(t("Cancel")),
  );
}
