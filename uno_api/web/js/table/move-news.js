// What the player is told of a move that is on its way, or that was not made.

import { paragraph, t } from "../lib/language.js";
import { refusals } from "../lib/outbox.js";
import { cardName } from "../lib/words.js";
import { toast } from "../parts/dialogs.js";

/** @type {Record<string, [sending: string, refused: string]>} */
const WORDS = {
  draw: [t("Drawing…"), t("Your draw was not made.")],
  pass: [t("Keeping the card…"), t("Your choice to keep the card was not made.")],
  challenge: [t("Sending your challenge…"), t("Your challenge was not made.")],
  choose_color: [t("Sending your colour…"), t("Your colour was not named.")],
  call_uno: [t("Calling UNO…"), t("Your UNO call was not made.")],
  catch: [t("Sending your catch…"), t("Your catch was not made.")],
};

/** @param {Move} move */
function words({ type, card }) {
  if (!card) return WORDS[type] ?? [t("Sending your move…"), t("Your move was not made.")];
  const gaps = { card: cardName(card) };
  return [t("Playing {card}…", gaps), t("{card} was not played.", gaps)];
}

/** @param {Move} move */
export const whileSending = (move) => words(move)[0];

/** Tells of each refused move, on whatever screen the player is by then. */
export function tellOfRefusals() {
  refusals.listen(({ move, problem }) => {
    problem.message = paragraph(words(move)[1], problem.message);
    toast(problem);
  });
}
