"""A bot of your own: `client.py` with another `choose_move`.

pip install httpx httpx-sse
python examples/bot.py http://127.0.0.1:8000
"""

from collections import Counter

import client
from client import Json

simplest_move = client.choose_move


def choose_move(view: Json) -> Json | None:
    """Keep wilds for last, and stay in the colour that the hand has most of."""
    you = view["you"]
    held = Counter(card.split("-")[0] for card in you["hand"])

    def appeal(move: Json) -> tuple[bool, bool, int]:
        card = move.get("card", "")
        color = move.get("color") or card.split("-")[0]
        return not card.startswith("wild"), card != "wild-draw4", held[color]

    # The client takes the first move of the most urgent type, and calls UNO with it.
    ranked = sorted(you["legal_moves"], key=appeal, reverse=True)
    return simplest_move(view | {"you": you | {"legal_moves": ranked}})


if __name__ == "__main__":
    client.choose_move = choose_move
    client.main()
