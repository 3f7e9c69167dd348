"""News of a tournament is about the tournament, by every channel."""

import pytest
from django.db.models import F

from players.models import Notification
from players.notifications import pushing
from tests.support.cups import Cup
from tests.support.migrating import rerun_data_migration
from tests.support.receivers import Mailbox, PushReceiver, WebhookReceiver, deliver_due

pytestmark = pytest.mark.django_db


def test_news_of_a_tournament_names_it_and_no_match(clock, settings, ann):
    settings.MATCH_LINK = "cards://match/{match_id}"
    cup = Cup(clock)
    cup.join(ann)
    with WebhookReceiver(settings) as hook, PushReceiver() as push, Mailbox(settings) as mailbox:
        hook.register(ann)
        push.register(ann)
        mailbox.verify(ann, "ann@example.org")

        cup.act(cup.organiser, "cancel")
        clock.skip(minutes=20)
        deliver_due()

        [posted], [pushed], [mail] = hook.take(), push.take(), mailbox.take()
    [listed] = cup.news(ann)
    assert listed == posted["data"] == pushed
    assert listed["subject"] == {"type": "tournament", "id": cup.id}
    assert (listed["match_id"], listed["tournament_id"]) == (None, cup.id)
    assert listed["url"].endswith(f"/#/tournaments/{cup.id}")
    assert listed["url"] in mail.text
    assert pushing.collapse_key(listed) == pushing.facts(listed)["subject_id"] == cup.id


def test_news_of_a_table_is_about_its_match(clock):
    cup = Cup(clock, 2).start()

    news, [table] = cup.news(cup.players[0])[0], cup.tables()

    assert news["subject"] == {"type": "match", "id": table["match_id"]}
    assert (news["match_id"], news["tournament_id"]) == (table["match_id"], cup.id)


def test_the_migration_gives_stored_news_its_subject(clock):
    cup = Cup(clock, 2).start()
    cup.act(cup.organiser, "cancel")
    news = cup.news(cup.players[0])
    assert {one["subject"]["type"] for one in news} == {"match", "tournament"}
    Notification.objects.filter(match_id=None).update(
        match_id=F("tournament_id"), tournament_id=None
    )

    rerun_data_migration("players", "0011_notification_subjects")

    assert cup.news(cup.players[0]) == news
