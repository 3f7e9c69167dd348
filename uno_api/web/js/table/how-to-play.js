// A short account of each edition, for someone who is at its table.

import { h } from "../lib/dom.js";
import { t } from "../lib/language.js";
import { cardName, EDITION_NAMES } from "../lib/words.js";
import { card } from "../parts/cards.js";
import { closeButton, openDialog } from "../parts/dialogs.js";

const AIM = t(
  "Be the first with no cards. Match the top card by colour or symbol, or else draw. Press UNO! when you go down to one card, or you can be caught and draw two.",
);

/** @type {Record<Edition, { about: string[], cards: Record<string, string> }>} */
const GUIDES = {
  original: {
    about: [t("The winner of a round scores the cards that the others still hold.")],
    cards: {
      "red-skip": t("The next player misses a turn."),
      "yellow-reverse": t("Play changes direction. With two players, you go again."),
      "green-draw2": t("The next player draws two and misses a turn."),
      wild: t("It goes on anything, and you name the colour."),
      "wild-draw4": t(
        "The next player draws four. If you hold the colour in force it is a bluff, and a challenge makes you draw them. A wrong challenger draws six.",
      ),
    },
  },
  flip: {
    about: [
      t(
        "Each card has a light face and a harsher dark one. You see the backs of the others’ cards, which show what they will hold after a Flip, but never your own.",
      ),
    ],
    cards: {
      "red-flip": t("Every hand and both piles turn over."),
      "green-draw1": t("The next player draws one and misses a turn."),
      "wild-draw2": t(
        "The next player draws two. If you hold the colour in force it is a bluff, and a challenge makes you draw them. A wrong challenger draws four.",
      ),
      "pink-draw5": t("The next player draws five and misses a turn."),
      "teal-skip-all": t("You go again."),
      "wild-draw-color": t(
        "The next player draws until your colour comes. It can be challenged like a Wild Draw 2.",
      ),
    },
  },
  no_mercy: {
    about: [
      t(
        "You must play if you can, and otherwise draw until you can. With 25 cards you are out of the round, and the last player who is in wins it.",
      ),
      t(
        "When cards are coming, pass them all on with a draw card that is as high as the last one.",
      ),
    ],
    cards: {
      "red-7": t("You swap hands with a player of your choice."),
      "blue-0": t("Every hand is passed on."),
      "green-discard-all": t("All your cards of its colour go with it."),
      "yellow-skip-all": t("You go again."),
      "wild-draw10": t("The next player owes ten. The other draw cards add two, four or six."),
      "wild-reverse-draw4": t(
        "Play changes direction, and the next player owes four. With two players, that is you.",
      ),
      "wild-roulette": t("The next player names a colour, and draws face up until it comes."),
    },
  },
};

/** @param {Edition} [edition] */
export function showHowToPlay(edition = "original") {
  const { about, cards } = GUIDES[edition];
  const rows = Object.entries(cards).map(([name, effect]) =>
    h(
      "li.line",
      h("span.thumb", { "aria-hidden": true }, card(name)),
      h("span.grow", h("strong", cardName(name)), h("small", effect)),
    ),
  );
  const guide = h(
    "div.stack.guide",
    { tabindex: 0 },
    [AIM, ...about].map((text) => h("p", text)),
    h("ul.list", rows),
    h("small", t("House rules can change this. “Rules” lists those of this match.")),
  );
  openDialog(
    t("How to play: {edition}", { edition: EDITION_NAMES[edition] }),
    guide,
    closeButton(t("Close")),
  );
}
