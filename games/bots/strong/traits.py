"""What `strong` notices about a move in Flip or No Mercy. Each trait is a number with a name."""

from collections.abc import Iterator
from math import log

from games.bots.strong.hands import Hands
from games.bots.table import armament, flip_risk, is_duel, neighbour, rivals
from games.rules.cards import COLOR_OF, FACE_OF, Card, Cards, Color
from games.rules.effects import hand_after
from games.rules.matching import cards_matching
from games.rules.moves import Move
from games.rules.views import View

Traits = Iterator[tuple[str, float]]
# An unseen card has a given colour, or else fits by its symbol or as a wild, about this often.
_OF_A_COLOR, _FITS_ANYWAY = 0.23, 0.13
# A hand of up to this many cards is searched for a run that the others cannot interrupt.
_LONGEST_RUN = 6


class Weighing:
    """One decision of a seat."""

    def __init__(self, view: View, hands: Hands) -> None:
        self.view, self.hands, self.rules = view, hands, view.rules
        self.symbols, self.duel = view.rules.played.symbols, is_duel(view)
        self.next, self.rivals = neighbour(view), rivals(view)
        # Each of these is 1 at one card, and falls as the hand grows.
        self.danger = 1 / min(view.hand_sizes[seat] for seat in self.rivals)
        self.nearness = 1 / len(view.hand)

    def traits(self, move: Move) -> Traits:
        if move.type == "play":
            yield from self._of_a_play(move)
        elif self.view.phase == "respond":
            yield "debt taken", 1
            yield "cards taken", self.view.pending_draw / 4
            yield "puts itself out", self._is_too_many(len(self.view.hand) + self.view.pending_draw)
        else:
            name, hand = "card kept" if move.type == "pass" else "needless draw", self.view.hand
            yield from self._by_stage(name)
            yield f"{name} among weapons", armament(self.rules, hand) / len(hand)
            yield from self._of_a_block(self.view.top, self.view.color)

    def _by_stage(self, name: str) -> Traits:
        yield name, 1
        yield f"{name}, rival nearly out", self.danger
        yield f"{name}, nearly out", self.nearness

    def _of_a_play(self, move: Move) -> Traits:
        view, card = self.view, move.card
        kept, color = hand_after(self.rules, view.hand, card), COLOR_OF[card] or move.color
        left = self._left_after_run(kept, card, color)
        yield "goes out", not left
        yield "run ends on one card", left == 1
        yield "cards shed", log(len(view.hand) / max(len(kept), 1))
        yield from self._by_stage(self._kind(card))
        if self._kind(card) == "exchange" and kept:
            yield from self._of_an_exchange(move, kept, color)
            return
        colors = [COLOR_OF[held] for held in kept]
        followers = min(colors.count(color), 3) if color else 0
        if self.symbols[card].effect != "flip":
            yield "colours kept", len(set(colors) - {None})
        if self._goes_again(card):
            yield "followers on its own turn", followers
            yield "stranded", cards_matching(card, color).isdisjoint(kept)
        elif self.symbols[card].effect == "flip":
            yield "backs armed", flip_risk(view, card)
            yield "faces disarmed", armament(self.rules, self.hands.known[self.next])
            yield "own weapons turned away", armament(self.rules, kept)
            yield from self._of_a_flip(kept)
        else:
            yield "followers", followers
            yield "can follow", followers > 0
            yield from self._of_a_block(card, color)
        if card in self.rules.played.bluffable and self.rules.wild_draw4 == "challenge":
            bluff = view.color in colors
            yield "bluff", bluff
            yield "bluff from a long hand", bluff * min(len(kept), 9) / 4
            yield "bluff after being caught", bluff and view.seat in self.hands.bluffers
            yield "bluff with a drawn card", bluff and view.phase == "drawn"
        if self.symbols[card].draws and self.rules.stacking != "off":
            yield from self._of_a_stack(card, kept)
        elif self.symbols[card].draws > 2 or self.symbols[card].effect == "draw_color":
            yield from self._by_stage("heavy draw")

    def _of_a_flip(self, kept: Cards) -> Traits:
        view = self.view
        lead = log(view.hand_sizes[self.next] / len(view.hand))
        yield "turns dark", view.side == "light"
        yield "turns dark with a lead", (view.side == "light") * lead
        yield "own wilds turned away", sum(not COLOR_OF[held] for held in kept)
        backs = view.backs[self.next] or ()
        yield "wilds handed over", sum(not COLOR_OF[back] for back in backs)
        # The last Flip lies at the bottom of the discards, and comes up again.
        if top := self.hands.last_flip:
            stuck = cards_matching(top, COLOR_OF[top]).isdisjoint(backs)
            yield "next seat stuck", stuck
            yield "next seat stuck, rival nearly out", stuck * self.danger

    def _of_a_block(self, card: Card, color: Color | None) -> Traits:
        if color and self.next in self.rivals:
            stuck = self._chance_of_no_fit(self.next, card, color)
            yield "next seat stuck", stuck
            yield "next seat stuck, rival nearly out", stuck * self.danger

    def _of_an_exchange(self, move: Move, kept: Cards, color: Color | None) -> Traits:
        giver = neighbour(self.view, -1) if move.target is None else move.target
        taker = self.next if move.target is None else move.target
        yield "cards exchanged away", log(len(kept) / self.view.hand_sizes[giver])
        yield "weapons given away", armament(self.rules, kept) / len(kept)
        fitting = cards_matching(move.card, color).intersection(kept)
        yield "taker stuck", taker == self.next and not fitting
        yield "exchange given away", any(self._kind(card) == "exchange" for card in kept)
        can_undo = any(self._kind(card) == "exchange" for card in fitting)
        yield "exchange can be undone", can_undo and len(kept) > self.view.hand_sizes[giver]

    def _of_a_stack(self, card: Card, kept: Cards) -> Traits:
        draws, size = self.symbols[card].draws, self.view.hand_sizes[self.next]
        owed = self.view.pending_draw + draws
        covered = any(self.symbols[held].draws >= draws for held in kept)
        if self.duel and self.symbols[card].effect == "reverse_draw":
            yield "owes its own card", not covered
            yield "cards taken", (not covered) * owed / 4
            yield "puts itself out", not covered and self._is_too_many(len(kept) + owed)
            return
        known = self.hands.known[self.next]
        answered = any(self.symbols[held].draws >= draws for held in known)
        # Higher draw cards are rarer.
        lands = 0 if answered else (1 - 0.3 / draws) ** max(size - len(known), 0)
        yield "draw card's size", draws / 4
        yield "cards dealt out", lands * owed / 4
        yield "stack may come back", (1 - lands) * (not covered) * (owed + draws) / 8
        yield "knockout", lands * self._is_too_many(size + owed)

    def _kind(self, card: Card) -> str:
        if self.rules.seven_zero and FACE_OF[card] in ("7", "0"):
            return "exchange"
        effect = self.symbols[card].effect
        if effect in ("skip", "reverse", "skip_everyone"):
            return "skip"
        if effect == "none":
            return "number" if COLOR_OF[card] else "wild"
        if effect in ("draw", "draw_color"):
            return "draw card" if COLOR_OF[card] else "wild draw card"
        return effect.replace("_", " ")

    def _is_too_many(self, cards: int) -> bool:
        return self.rules.mercy_limit is not None and cards >= self.rules.mercy_limit

    def _goes_again(self, card: Card) -> bool:
        """Say whether the seat goes again, unless the card is stacked on or challenged."""
        effect = self.symbols[card].effect
        skips = effect in ("skip", "reverse", "draw", "draw_color")
        return effect == "skip_everyone" or (self.duel and skips)

    def _left_after_run(self, kept: Cards, top: Card, color: Color | None) -> int:
        """Count the fewest cards that the seat can be left with before another has a turn."""
        if not kept or len(kept) > _LONGEST_RUN or not self._goes_again(top):
            return len(kept)
        left = len(kept)
        for card in cards_matching(top, color).intersection(kept):
            rest = hand_after(self.rules, kept, card)
            if rest and self._kind(card) == "exchange":
                continue
            colors = {COLOR_OF[held] for held in ([card] if COLOR_OF[card] else rest)}
            for named in colors or {None}:
                left = min(left, self._left_after_run(rest, card, named))
        return left

    def _chance_of_no_fit(self, seat: int, top: Card, color: Color) -> float:
        known = self.hands.known[seat]
        if not cards_matching(top, color).isdisjoint(known):
            return 0
        unseen = max(self.view.hand_sizes[seat] - len(known), 0)
        doubtful = min(unseen, self.hands.since_lack[seat].get(color, unseen))
        return (1 - _OF_A_COLOR) ** doubtful * (1 - _FITS_ANYWAY) ** unseen
