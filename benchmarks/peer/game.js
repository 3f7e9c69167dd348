// A small UNO for two: the full deck and endless rounds, with no calls, challenges or clocks.

const { INVALID_MOVE } = require("boardgame.io/core");

const COLORS = ["red", "yellow", "green", "blue"];
const FACES = [..."123456789", "skip", "reverse", "draw2"];
const DECK = COLORS.flatMap((color) => [
  ...["0", ...FACES, ...FACES].map((face) => `${color}-${face}`),
  "wild",
  "wild-draw4",
]);
const PENALTIES = { draw2: 2, draw4: 4 };

const colorOf = (card) => card.split("-")[0];
const faceOf = (card) => card.split("-")[1];
const isWild = (card) => colorOf(card) === "wild";
const fits = (G, card) =>
  isWild(card) || colorOf(card) === G.color || faceOf(card) === faceOf(G.discard.at(-1));

function deal(random) {
  const pile = random.Shuffle(DECK);
  const hands = [pile.splice(0, 7), pile.splice(0, 7)];
  const discard = pile.splice(pile.findIndex((card) => !isWild(card)), 1);
  return { pile, hands, discard, color: colorOf(discard[0]), drawn: null };
}

function take(G, random, seat, count) {
  if (G.pile.length < count) {
    G.pile.push(...random.Shuffle(G.discard.splice(0, G.discard.length - 1)));
  }
  G.hands[seat].push(...G.pile.splice(0, count));
}

function play({ G, playerID, random, events }, card, color) {
  const hand = G.hands[playerID];
  const other = 1 - playerID;
  const allowed = hand.includes(card) && fits(G, card) && (G.drawn ?? card) === card;
  if (!allowed || (isWild(card) && !COLORS.includes(color))) return INVALID_MOVE;
  hand.splice(hand.indexOf(card), 1);
  G.discard.push(card);
  G.color = isWild(card) ? color : colorOf(card);
  G.drawn = null;
  const face = faceOf(card);
  if (face in PENALTIES) take(G, random, other, PENALTIES[face]);
  if (hand.length === 0) {
    G.scores[playerID] += G.hands[other].length;
    Object.assign(G, deal(random));
  }
  const again = face in PENALTIES || face === "skip" || face === "reverse";
  events.endTurn({ next: again ? playerID : String(other) });
}

function draw({ G, playerID, random, events }) {
  if (G.drawn) return INVALID_MOVE;
  take(G, random, playerID, 1);
  const card = G.hands[playerID].at(-1);
  if (fits(G, card)) G.drawn = card;
  else events.endTurn();
}

exports.uno = {
  name: "uno",
  setup: ({ random }) => ({ ...deal(random), scores: [0, 0] }),
  moves: { play: { move: play, client: false }, draw: { move: draw, client: false } },
  playerView: ({ G, ctx, playerID }) => ({
    hand: G.hands[playerID],
    drawn: ctx.currentPlayer === playerID ? G.drawn : null,
    cards: G.hands.map((hand) => hand.length),
    top: G.discard.at(-1),
    color: G.color,
    pile: G.pile.length,
    scores: G.scores,
  }),
};
