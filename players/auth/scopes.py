"""What a token of scope `play` may do. Routes are listed by their operation's id.

A write is refused unless it is listed, so that a new route starts out closed. All that the socket
does is allowed.
"""

from players.auth.models import Token
from uno_api.api.errors import ApiError, refusal
from uno_api.language.sentences import say

_EXPORTS = {"export_own_data", "export_matches", "export_match_table"}
_WRITES = {
    *("make_move", "react", "say_ready", "start_match", "leave_match", "resign_match"),
    *("pause_match", "resume_match"),
    *("set_match_orders", "clear_match_orders", "set_plan", "clear_plan"),
    # The join route itself lets such a token only back into its own seat.
    "join_match",
    *("watch_tournament", "check_in", "leave_tournament"),
    *("create_stream_ticket", "add_device", "delete_device", "sign_out"),
    *("mark_notifications_read", "mark_measures_read"),
    *("block_player", "unblock_player", "report_player"),
}


def check_scope(token: Token, operation: str, *, reads: bool) -> None:
    allowed = operation not in _EXPORTS if reads else operation in _WRITES
    if token.scope == "play" and not allowed:
        raise out_of_scope()


def out_of_scope() -> ApiError:
    detail = say("This token's scope is `play`, and this needs `full`. Your app can give you one.")
    return refusal("forbidden", "out_of_scope", detail)
