"""Reports, the queue that they wait in, and what an operator can do about them."""

import json

import pytest
from django.contrib.admin.models import CHANGE, LogEntry
from django.contrib.auth.models import Permission
from django.utils import timezone

from games.accounts.deleting import delete_account
from games.audit.verifying import verify
from games.live.changes import live_tokens
from games.models import Match, Rating, Report
from games.moderation.reports import forget_reports_of_deleted_players
from players.models import Measure, Player
from tests.support.migrating import rerun_data_migration
from tests.support.people import Caller, fields, lobby, sign_up, table, url
from tests.support.receivers import Mailbox, deliver_due

pytestmark = [pytest.mark.django_db, pytest.mark.usefixtures("clock")]
QUEUE, PLAYERS, LOG = "/admin/games/report/", "/admin/players/player/", "/admin/players/measure/"
RUDE_CARD = {"deck": "modern", "custom_card": {"text": "<i>Rude card</i>"}}


@pytest.fixture
def rude():
    return sign_up("rude", display_name="<b>Rude name</b>")


def row(caller):
    return Player.objects.get(public_id=caller.id)


def report(sender, reason="name", **body):
    answer = sender.request("POST", "/reports", {"player": "rude", "reason": reason, **body})
    assert answer.status_code == 201, answer.content
    return Report.objects.get(public_id=answer.json()["id"]).pk


@pytest.fixture
def act(admin_client, ann, rude):
    """On a new report, or with PLAYERS on the player."""

    def post(action, page=QUEUE, key=None, **form):
        if key is None:
            key = report(ann, player=rude.id) if page == QUEUE else row(rude).pk
        form |= {"action": action, "_selected_action": key, "confirmed": "yes"}
        return admin_client.post(page, form, follow=True).text

    return post


def test_a_report_keeps_its_evidence_as_text_and_with_no_card(clock, admin_client, ann, rude):
    match = table(rude, ann, hands=["red-1 blue-5", "green-5"], rules=RUDE_CARD)
    clock.skip(seconds=4321)
    key = report(ann, "stalling", match_id=match["id"], text="<u>Slow</u>")
    rude.ok("PATCH", "/me", {"display_name": "An angel"})

    page = admin_client.get(f"{QUEUE}{key}/change/").text

    for shown in ("&lt;b&gt;Rude name", "&lt;i&gt;Rude card", "&lt;u&gt;Slow", "4321", match["id"]):
        assert shown in page
    assert 'value="suspend"' in page
    secrets = ("blue-5", "green-5", Match.objects.get().seed, "<b>Rude")
    assert [secret for secret in secrets if secret in page] == []
    assert "Slow" not in rude.request("GET", "/me/export").getvalue().decode()
    assert json.loads(ann.request("GET", "/me/export").getvalue())["reports"][0]["text"]


def test_a_bad_report_is_refused_and_a_repeat_is_the_same_one(ann, bob, rude):
    def refusal(**body):
        return ann.refused("POST", "/reports", {"player": "rude", "reason": "text", **body})

    assert fields(refusal(reason="boring")) == ["reason"]
    assert fields(refusal(player="ann")) == ["player"]
    assert fields(refusal(text="x" * 2001)) == ["text"]
    assert fields(refusal(match_id=table(ann, bob)["id"])) == ["match_id"]
    for body in ({"player": "nobody"}, {"match_id": "1"}, {"match_id": table(rude, bob)["id"]}):
        assert refusal(**body)["code"] == "not_found"
    assert report(ann) == report(ann) != report(ann, text="More")


def test_someone_who_left_the_lobby_or_is_blocked_can_be_reported(ann, rude):
    own, theirs = lobby(ann, "open", "open"), lobby(rude, "open", visibility="public")
    rude.join(own)
    ann.ok("PUT", "/me/blocks/rude")

    assert report(ann, match_id=own["id"]) != report(ann, match_id=theirs["id"])


def test_a_measure_closes_the_like_reports_and_a_dismissal_only_its_own(
    admin_client, act, ann, bob, cat
):
    first, second, third = (report(sender) for sender in (ann, bob, cat))
    other = report(ann, "cheating")

    def queue():
        return [one.pk for one in admin_client.get(QUEUE).context["cl"].result_list]

    act("dismiss", key=first)
    assert queue() == [second, third, other]
    act("clear_name", key=second)
    assert queue() == [other]


def test_renaming_and_clearing_are_logged_with_what_was_there(admin_client, act, ann, rude):
    match = table(rude, ann, rules=RUDE_CARD)
    rude.act(match, "resign")

    assert "taken" in act("rename", username="\u0430nn")
    assert "Use letters" in act("rename", username="a b")
    act("rename")
    act("clear_name")
    act("clear_texts")

    assert "ude" not in json.dumps(ann.view(match))
    verify(ann.get(f"{url(match)}/export"))
    name = rude.get("/me")["username"]
    assert Caller().post("/tokens", {"username": name, "password": "correct horse"})
    log = admin_client.get(LOG).text
    assert all(text in log for text in (f"rude to {name}", "Rude name", "Rude card"))
    assert list(Measure.objects.values_list("operator", flat=True)) == ["admin"] * 3


def test_a_warning_is_shown_and_mailed_and_names_no_reporter(act, rude, settings):
    with Mailbox(settings) as mailbox:
        mailbox.verify(rude, "rude@example.com")
        assert "required" in act("warn")
        act("dismiss")
        act("warn", message="Mind your words.")
        deliver_due()
        [mail] = mailbox.take()

    [told] = rude.get("/me/measures")["results"]
    assert (told["kind"], told["message"], told["read"]) == ("warn", "Mind your words.", False)
    assert "Mind your words." in mail.text
    rude.post("/me/measures/read")
    assert rude.get("/me/measures")["results"][0]["read"]


def test_a_suspended_player_finishes_matches_and_begins_none_until_it_ends(clock, act, ann, rude):
    running, waiting = table(rude, ann, hands=["red-1 red-2", "red-5"]), lobby(rude, "open")
    open_to_all = lobby(ann, "open", visibility="public")

    act("suspend", days="2")

    assert rude.view(waiting)["status"] == "aborted"
    assert rude.play(running, "red-1")
    for path in ("/matches", "/pairings", f"{url(open_to_all)}/join"):
        assert "suspended until 2030-03-03 12:00" in rude.refused("POST", path)["detail"]
    assert rude.refused("PATCH", "/me", {"display_name": "Ruder"})["code"] == "forbidden"
    clock.skip(days=2)
    assert rude.create()
    act("suspend", days="2")
    act("unsuspend", PLAYERS)
    assert rude.create()


def test_a_ban_from_the_queue_is_a_ban(act, ann, rude):
    match = table(rude, ann)

    act("ban")

    assert (rude.refused("GET", "/me")["status"], ann.view(match)["status"]) == (401, "finished")
    assert not Report.objects.filter(closed_by=None).exists()


def test_a_player_is_taken_off_the_leaderboard_and_put_back(act, ann, rude):
    player = Player.objects.get(username="rude")
    Rating.objects.create(player=player, pace="live", mu=30, sigma=1, matches=10, established=20)

    def listed():
        return len(ann.get("/leaderboard")["results"])

    act("unrank")
    assert listed() == 0
    act("rerank", PLAYERS)
    assert listed() == 1


def test_staff_who_may_only_look_cannot_act(client, django_user_model, ann, rude):
    staff = django_user_model.objects.create_user("reader", is_staff=True)
    staff.user_permissions.add(Permission.objects.get(codename="view_report"))
    client.force_login(staff)
    key = report(ann)

    client.post(QUEUE, {"action": "ban", "_selected_action": key, "confirmed": "yes"})

    assert 'value="ban"' not in client.get(f"{QUEUE}{key}/change/").text
    assert not Measure.objects.exists()


def test_deleting_an_account_takes_its_words_and_names_out_of_the_logs(
    admin_client, act, ann, rude
):
    act("clear_name", message="No")
    act("warn", PLAYERS, message="No")
    report(rude, player="ann", text="My words")

    delete_account(player=row(rude), now=timezone.now())

    assert Report.objects.get(player__username="ann").text == ""
    assert set(Measure.objects.values_list("detail", "message")) == {("", "")}
    recent = admin_client.get("/admin/").text
    assert (f"player {row(rude).pk}" in recent, "rude" in recent) == (True, False)


def test_an_upgrade_takes_the_names_out_of_recent_actions(admin_user, rude):
    LogEntry.objects.log_actions(admin_user.pk, [row(rude)], CHANGE)

    rerun_data_migration("games", "0013_nameless_admin_log")

    assert LogEntry.objects.get().object_repr == f"player {row(rude).pk}"


def test_reports_outlast_their_subject_for_90_days(clock, admin_client, act, ann, rude):
    first, second = report(ann), report(ann, "text")
    delete_account(player=row(rude), now=timezone.now())

    assert "Dismissed." in act("dismiss", key=first)
    assert "deleted already" in act("warn", key=second, message="No")
    page = admin_client.get(f"{QUEUE}{second}/change/").text
    assert "Rude name" in page
    assert "removed on 2030-05-30" in page
    for wait, left in (({"days": 90, "seconds": -1}, 2), ({"seconds": 1}, 0)):
        clock.skip(**wait)
        forget_reports_of_deleted_players(now=timezone.now())
        assert Report.objects.count() == left


def test_a_banned_guest_is_told_why_and_comes_back_with_the_same_token(act, stranger):
    guest = sign_up()
    ticket, tokens = guest.post("/stream-tickets")["ticket"], {row(guest).tokens.get().pk}
    guest.post("/me/devices", {"kind": "apns", "token": "ab" * 32})

    act("ban", PLAYERS, row(guest).pk, message="No cheating.")

    for problem in (
        guest.refused("GET", "/me"),
        stranger.refused("GET", f"/stream?ticket={ticket}"),
    ):
        assert (problem["status"], problem["ban"]) == (401, {"message": "No cheating."})
        assert problem["detail"] == "This account is banned. The moderators say: No cheating."
    assert live_tokens(tokens) == {}, "Streams that were open end."
    assert not row(guest).receivers.exists(), "They could not stop the pushes."

    act("unban", PLAYERS, row(guest).pk)

    assert (guest.get("/me")["id"], set(live_tokens(tokens))) == (guest.id, tokens)


def test_signing_in_tells_of_the_latest_ban(clock, act, stranger):
    for action, message in (("ban", "First"), ("unban", ""), ("ban", "Second")):
        clock.skip(seconds=1)
        act(action, PLAYERS, message=message)

    problem = stranger.refused("POST", "/tokens", {"username": "rude", "password": "correct horse"})

    assert (problem["code"], problem["ban"]) == ("forbidden", {"message": "Second"})


def test_renaming_a_guest_takes_away_the_name_that_others_see(act, ann):
    guest = sign_up(display_name="Rude guest")
    match = table(ann, guest)

    act("rename", key=report(ann, player=guest.id), username="polite")

    shown = {"id": guest.id, "username": "polite", "display_name": None}
    assert ann.view(match)["seats"][1]["player"] == shown
    assert "Your username is polite." in guest.get("/me/measures")["results"][0]["text"]
    assert Measure.objects.get().detail == "Rude guest to polite"


def test_a_player_is_found_by_the_name_that_players_see(admin_client, rude):
    nameless, guest = sign_up(), sign_up(display_name="Rude (really)")

    for term, wanted in (
        (f"Guest {nameless.id[:4]}", nameless),
        (f"Someone (#{nameless.id[:6].upper()})", nameless),
        ("rude (really) (guest)", guest),
        ("<b>Rude name</b> (@rude)", rude),
        ("@RUDE", rude),
    ):
        found = admin_client.get(PLAYERS, {"q": term}).context["cl"].result_list
        assert row(wanted) in found
        assert len(found) < Player.objects.count()


def test_a_repeated_request_does_not_give_a_deleted_players_names(ann, rude):
    body = {"seats": [{"kind": "me"}, {"kind": "invite", "username": "rude"}]}
    first = ann.post("/matches", body, {"Idempotency-Key": "k"})
    delete_account(player=row(rude), now=timezone.now())

    again = ann.post("/matches", body, {"Idempotency-Key": "k"})

    deleted = {"id": rude.id, "username": None, "display_name": None, "deleted": True}
    first["seats"][1]["player"] = deleted
    assert again == first
