"""Mail as the mail server gets it, and what is made of its refusals."""

import pytest
from aiosmtpd.smtp import AuthResult

from players.models import AccountMail, Delivery, Player
from players.notifications.smtp import Letter, send_mail
from tests.players.notifications.scenes import invite, wait
from tests.support.certificates import self_signed, serving
from tests.support.people import fields
from tests.support.receivers import Mailbox, deliver_due
from uno_api.config import environment
from uno_api.outgoing.http import UnreachableError

pytestmark = pytest.mark.django_db

HELLO = Letter("Hello", ["https://uno.example"])


@pytest.mark.parametrize(
    "address",
    [
        "=?utf-8?q?=63arolina?=@example.com",
        "a.=?utf-8?b?Yw==?=@example.com",
        '"carolina"@example.com',
        '"c\\arolina"@example.com',
        '"=?utf-8?q?=63?= a"@example.com',
    ],
)
def test_an_address_that_would_be_mailed_under_another_spelling_is_refused(ann, address):
    for method, path in (("POST", "/players"), ("PATCH", "/me"), ("POST", "/password-resets")):
        assert fields(ann.refused(method, path, {"email": address})) == ["email"]


@pytest.mark.parametrize("address", ["o'neil+a=b?@example.com", '"a,b"@example.com', "a@bücher.de"])
def test_an_unusual_address_is_still_taken(ann, address):
    assert ann.ok("PATCH", "/me", {"email": address})["email"] == address


def test_such_an_address_that_is_stored_already_is_not_mailed(ann, mailbox):
    ann.ok("PATCH", "/me", {"email": "ann@example.com"})
    Player.objects.update(email="=?utf-8?q?=63arolina?=@example.com")
    AccountMail.objects.update(address=Player.objects.get().email)

    deliver_due()

    assert (mailbox.mails, AccountMail.objects.count()) == ([], 0)


@pytest.mark.parametrize(
    ("refusal", "retried", "verified"),
    [
        ("550 5.1.1 No such user", False, False),
        ("550 5.2.1 Mailbox disabled", False, False),
        ("550 5.1.10 Null MX", False, False),
        ("550 5.1.0 <uno@localhost>: Sender address rejected: User unknown", True, True),
        ("553 5.1.8 <uno@localhost>: Sender address rejected: Domain not found", True, True),
        ("554 5.7.1 <ann@example.com>: Relay access denied", True, True),
        ("550 Sender verify failed", True, True),
        ("550 No such user here", True, True),
        ("552 5.2.2 Mailbox full", True, True),
        ("554 5.2.190 Sender is limited", True, True),
        ("530 5.7.0 Authentication required", True, True),
        ("450 4.2.0 Greylisted", True, True),
    ],
)
def test_only_a_status_for_a_bad_mailbox_ends_a_mail_and_retires_the_address(
    ann, bob, mailbox, clock, refusal, retried, verified
):
    mailbox.verify(ann, "ann@example.com")
    mailbox.refusing_recipients = refusal
    invite(ann, bob)
    ann.post("/password-resets", {"email": "ann@example.com"})

    wait(clock, minutes=2)

    assert (Delivery.objects.exists(), AccountMail.objects.exists()) == (retried, retried)
    assert ann.get("/me")["email_verified"] == verified


def test_a_reset_link_arrives_once_the_operator_has_mended_the_relay(ann, mailbox, clock):
    mailbox.verify(ann, "ann@example.com")
    mailbox.refusing_recipients = "554 5.7.1 Relay access denied"
    ann.post("/password-resets", {"email": "ann@example.com"})
    deliver_due()

    mailbox.refusing_recipients = None
    wait(clock, seconds=10)

    assert [mail.subject for mail in mailbox.take()] == ["Reset your UNO password"]


def test_a_dead_address_gets_no_news_until_it_is_verified_again(ann, bob, mailbox, clock):
    mailbox.verify(ann, "ann@example.com")
    mailbox.refusing_recipients = "550 5.1.1 No such user"
    invite(ann, bob)
    wait(clock, minutes=2)
    mailbox.refusing_recipients = None
    invite(ann, bob)
    wait(clock, minutes=20)
    assert mailbox.take() == []

    ann.post("/me/email-verification")
    deliver_due()
    ann.post("/email-verifications", {"token": mailbox.take()[0].token})
    invite(ann, bob)
    wait(clock, minutes=2)

    assert len(mailbox.take()) == 1


def test_the_unsubscribe_link_is_on_its_headers_own_line(ann, bob, mailbox, clock):
    mailbox.verify(ann, "ann@example.com")
    invite(ann, bob)

    wait(clock, minutes=2)

    [mail] = mailbox.take()
    assert f"\r\nList-Unsubscribe: <{mail.link}>\r\n".encode() in mail.raw


@pytest.mark.parametrize(
    ("password", "trusted", "arrives"),
    [("p%2Fw%40", True, True), ("wrong", True, False), ("p%2Fw%40", False, False)],
)
def test_submission_signs_in_after_starttls_to_a_server_that_it_trusts(
    settings, monkeypatch, tmp_path, password, trusted, arrives
):
    certificate, logins = self_signed(tmp_path, "localhost"), []

    def check(server, session, envelope, mechanism, login):
        logins.append(login)
        return AuthResult(success=login == (b"uno@games.example", b"p/w@"), handled=False)

    strict = {"require_starttls": True, "auth_required": True, "authenticator": check}
    with Mailbox(tls_context=serving(certificate), **strict) as mailbox:
        port = mailbox.url.rpartition(":")[2]
        monkeypatch.setenv(
            "EMAIL_URL", f"submission://uno%40games.example:{password}@localhost:{port}"
        )
        if trusted:
            monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        for name, value in environment.mail_server().items():
            setattr(settings, name, value)

        if arrives:
            send_mail("ann@example.com", HELLO)
        else:
            with pytest.raises(UnreachableError):
                send_mail("ann@example.com", HELLO)

    assert (bool(mailbox.mails), bool(logins)) == (arrives, trusted)


def test_a_server_with_no_mail_server_refuses_to_promise_a_link(ann, stranger, settings):
    settings.EMAIL_BACKEND = environment.mail_server()["EMAIL_BACKEND"]
    address = {"email": "ann@example.com"}
    ann.ok("PATCH", "/me", address | {"current_password": "correct horse"})

    refusals = [
        ann.refused("POST", "/me/email-verification"),
        stranger.refused("POST", "/password-resets", address),
    ]

    assert {(one["code"], "sends no mail" in one["detail"]) for one in refusals} == {
        ("forbidden", True)
    }
    assert send_mail("ann@example.com", HELLO).permanent
