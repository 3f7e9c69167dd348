// A hint for the player's turn, which gives a newcomer a way to learn.

import { get } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { moveName } from "../lib/words.js";
import { closeButton, openDialog, toast } from "../parts/dialogs.js";
import { button } from "../parts/forms.js";
import { isMyTurn, mySeat } from "../parts/match-row.js";
import { percent } from "../replay/verdicts.js";

/** @param {View} view */
function hasHints(view) {
  const alone = view.seats.filter(({ kind }) => kind === "human").length === 1;
  const playing = view.status === "active" && mySeat(view)?.left === null;
  return playing && !view.rated && !view.tournament && (alone || !!view.hints);
}

/**
 * @param {() => View} current
 * @param {(moves: Move[]) => void} make
 */
export function hintButton(current, make) {
  async function ask() {
    const view = current();
    if (!isMyTurn(view)) return toast(t("A hint is for your own turn."));
    /** @type {Schemas["HintView"]} */
    const { move, chance, reason } = await get(`/matches/${view.id}/hint`);
    if (current().turn !== view.turn) return;
    const follow = () => {
      dialog.close();
      make([move]);
    };
    const name = moveName(view, move);
    const dialog = openDialog(
      t("Hint"),
      h("p", h("strong", move.uno ? t("{move}, and call UNO", { move: name }) : name)),
      h("p", reason),
      h(
        "small",
        t("Your chance of winning the round is then about {chance}.", { chance: percent(chance) }),
      ),
      h("div.row", closeButton(t("Close")), button(t("Make this move"), follow, "primary")),
    );
    // The table closes a picker when the turn has passed.
    dialog.classList.add("picker");
  }

  const element = h("div.small", button(t("Hint"), ask, "quiet"));
  return {
    element,
    draw() {
      element.hidden = !hasHints(current());
    },
  };
}
