// A match that has not started: its seats, its invite link, and what an invite link leads to.

import { call, ensurePlayer, get, post, randomText } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { fullSeatName } from "../lib/handles.js";
import { listed, t, tc, tn, withElements } from "../lib/language.js";
import { enter, go, HUMAN_PACE, join } from "../lib/matches.js";
import { returning, session } from "../lib/session.js";
import { levelName, seatName, teamName, terms } from "../lib/words.js";
import { noteCompany } from "../lobby/departures.js";
import { confirmed } from "../parts/dialogs.js";
import { button, field, form } from "../parts/forms.js";
import { houseRules } from "../parts/house-rules.js";
import { loading, notice, panel } from "../parts/layout.js";
import { avatar, playerLink } from "../parts/players.js";
import { reportButton } from "../parts/reporting.js";
import { shareLink } from "../parts/share-link.js";

/** @param {Seat} seat */
const isMine = (seat) => Boolean(seat.player) && seat.player?.id === session()?.id;

/**
 * @param {Preview} match
 * @param {number[]} [awaited]
 */
function seatList(match, awaited = []) {
  const rows = match.seats.map((seat) => {
    const away = awaited.includes(seat.seat);
    /** @type {Record<string, string>} */
    const state = {
      human: away ? tc("seat", "Not here") : tc("seat", "Joined"),
      bot: levelName(seat.level ?? ""),
      open: tc("seat", "Free"),
      invite: tc("seat", "Invited"),
    };
    const ready = (seat.kind === "human" && !away) || seat.kind === "bot";
    return h(
      "li.line",
      avatar(seat),
      h("span.grow", seat.player ? playerLink(seat.player) : seatName(match, seat.seat)),
      seat.team !== null && h("small", teamName(seat.team)),
      h(
        "span.tag",
        { "data-tone": ready && "good" },
        isMine(seat) && ready ? t("You") : state[seat.kind],
      ),
    );
  });
  return panel(t("At the table"), h("ul.list", rows));
}

/** Offers to sign in first, since joining would make a guest of someone who may have an account. */
const signInOffer = () =>
  !session() &&
  h("p", t("Have an account?"), " ", h("a", { href: returning("#/sign-in") }, t("Sign in first")));

/**
 * @param {View} view
 * @param {boolean} invited
 */
function heading(view, invited) {
  if (invited) return invitation(view, Boolean(view.rematch_of));
  if (view.you && view.pairing) return t("Looking for an opponent");
  const offered = view.you && view.rematch_of && view.seats.some(({ kind }) => kind === "invite");
  return offered ? t("Rematch offered") : t("Waiting for players");
}

/** @param {Preview} match */
function invitation(match, rematch = false) {
  if (match.hosted) {
    return match.name
      ? withElements(t("You are invited to {match}"), { match: h("bdi", match.name) })
      : t("You are invited to play");
  }
  const name = h("bdi", fullSeatName(match, match.creator));
  return withElements(rematch ? t("{name} offers a rematch") : t("{name} invites you to play"), {
    name,
  });
}

/**
 * Names the other people who sit at the table, or who are invited to it.
 * @param {View} view
 * @param {"human" | "invite"} kind
 */
const others = (view, kind) =>
  view.seats.flatMap((seat) =>
    seat.kind === kind && !isMine(seat) ? seatName(view, seat.seat) : [],
  );

/** @param {View} view */
async function start(view) {
  const invited = others(view, "invite");
  const question = tn("Start without this player?", "Start without these players?", invited.length);
  const loss = tn(
    "The invitation to {names} ends, and bots take the empty seats.",
    "The invitations to {names} end, and bots take the empty seats.",
    invited.length,
    { names: listed(invited) },
  );
  if (invited.length && !(await confirmed(question, loss, t("Start with bots")))) return;
  await post(`/matches/${view.id}/start`, { entropy: randomText() });
}

/**
 * @param {View} view
 * @param {boolean} endsIt
 */
async function leave(view, endsIt) {
  const names = others(view, "human");
  const loss = tn(
    "{names} has joined, and it ends for them too.",
    "{names} have joined, and it ends for them too.",
    names.length,
    { names: listed(names) },
  );
  const harms = endsIt && names.length > 0;
  if (harms && !(await confirmed(t("Call the match off?"), loss, tc("match", "Call it off"))))
    return;
  await post(`/matches/${view.id}/leave`);
  noteCompany(view, true);
  go("#/");
}

/**
 * Offers a bot to someone who waits alone. A rated match takes none, so a new match is made.
 * @param {View} view
 */
function botOffer(view) {
  async function playUnrated() {
    await post(`/matches/${view.id}/leave`);
    const seats = view.seats.map(({ seat }) => ({ kind: seat ? "bot" : "me" }));
    const clock = { ...HUMAN_PACE, turn_seconds: view.clock.turn_seconds };
    await enter("/matches", { seats, rules: view.rules, clock });
  }
  const offer = view.rated
    ? t("You can keep waiting, or play a bot in a match that is not rated.")
    : t("You can keep waiting, or play a bot now.");
  return h(
    "section.panel",
    { role: "status" },
    h("h2", t("Nobody has come yet")),
    h("p", offer),
    h("div", button(t("Play a bot"), view.rated ? playUnrated : () => start(view), "primary")),
  );
}

/** @param {string} code */
const inviteLink = (code) =>
  shareLink(
    t("Invite a friend"),
    t("Anyone with this link can take a free seat. They need no account."),
    `#/invites/${code}`,
  );

/**
 * @param {View} view
 * @param {Child} rules
 * @param {object} news
 * @param {number[]} news.awaited The seats that the server last said it waits for.
 * @param {string[]} news.declined A sentence for each invitation that was declined.
 * @param {boolean} news.overdue Whether a live pairing has waited long enough to offer a bot.
 */
export function waitingRoom(view, rules, { awaited, declined, overdue }) {
  const invited = !view.you && view.seats.some(isMine);
  const free = view.seats.some((seat) => seat.kind === "open");
  const full = view.seats.every((seat) => seat.kind === "human" || seat.kind === "bot");
  const hosting = !view.hosted && view.you?.seat === view.creator;
  const searching = view.you && view.pairing;
  const alone = view.seats.filter((seat) => seat.kind === "human").length === 1;
  const checking = view.you && full && view.pace === "live" && view.auto_start && !view.starts_at;
  const absent = full ? awaited.filter((seat) => seat !== view.you?.seat) : [];
  const whom = listed(absent.map((seat) => seatName(view, seat)));
  const offersBot = searching && alone && overdue;
  const mayStart = (searching ? alone : hosting) && !checking && (full || !view.rated);
  // A pairing goes on without whoever came first.
  const endsIt = hosting && !searching;
  const leaving = searching
    ? t("Stop looking")
    : endsIt
      ? tc("match", "Call it off")
      : invited
        ? t("Decline")
        : tc("verb", "Leave");
  const actions = [
    !view.you && (invited || free) && button(t("Join the match"), () => join(view.id), "primary"),
    mayStart &&
      !offersBot &&
      button(full ? tc("action", "Start") : t("Start now with bots"), () => start(view)),
    (view.you || invited) && button(leaving, () => leave(view, endsIt), "quiet"),
  ];
  return h(
    "div.page.narrow",
    h("header", h("h1", heading(view, invited)), h("p.muted", terms(view))),
    searching && loading(t("Searching. The match starts as soon as someone else asks for one.")),
    (checking || absent.length > 0) &&
      loading(
        whom
          ? tn(
              "Waiting for {names} to open this match. No clock runs until then.",
              "Waiting for {names} to open this match. No clock runs until then.",
              absent.length,
              { names: whom },
            )
          : t("Waiting for everyone to open this match. No clock runs until then."),
      ),
    offersBot && botOffer(view),
    declined.map((text) => h("p.problem", { role: "status" }, text)),
    h("div.row", actions),
    free && signInOffer(),
    view.invite_code && free && !searching && inviteLink(view.invite_code),
    seatList(view, absent),
    h("div", reportButton(view)),
    panel(t("Rules"), rules),
  );
}

/** @param {Visit} visit */
export async function inviteScreen({ id: code }) {
  /** @type {Preview} */
  const match = await get(`/invites/${code}`);
  const mine = match.seats.find(isMine);
  if (mine?.kind === "human") {
    location.replace(`#/matches/${match.id}`);
    return null;
  }
  if (match.status !== "waiting" || !(mine || match.seats.some((seat) => seat.kind === "open"))) {
    // Only a public match answers to someone with no seat.
    const open = await get(`/matches/${match.id}`).catch(() => null);
    const watch = h(
      "a.button.primary",
      { href: `#/matches/${match.id}` },
      open?.ended_at ? t("See how it ended") : tc("verb", "Watch"),
    );
    const signIn = h("a.button", { href: returning("#/sign-in") }, t("Sign in"));
    const text = t("This match has filled up, or is over.");
    return notice(t("No seat is free"), text, open && watch, !session() && signIn);
  }
  /** @param {Record<string, string>} values */
  async function accept({ display_name }) {
    await ensurePlayer();
    if (display_name) await call("PATCH", "/me", { display_name });
    await join(match.id, code);
  }
  const name = h("input", { name: "display_name", maxlength: 40, autocomplete: "nickname" });
  return h(
    "div.page.narrow",
    h("header", h("h1", invitation(match)), h("p.muted", terms(match))),
    h(
      "div.panel",
      form(t("Join the match"), accept, !session() && field(t("Your name"), name, t("Optional."))),
      signInOffer(),
    ),
    seatList(match),
    panel(t("Rules"), await houseRules(match)),
  );
}
