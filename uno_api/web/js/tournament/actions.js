// What a visitor, an entrant and the organiser can do with a tournament.

import { call, download, ensurePlayer, get, getAll, post } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { listed, t, tc, tn } from "../lib/language.js";
import { go } from "../lib/matches.js";
import { returning, session } from "../lib/session.js";
import { levelName, nameAmong } from "../lib/words.js";
import { closeButton, confirmed, openDialog } from "../parts/dialogs.js";
import { button, field, form, select } from "../parts/forms.js";
import { checkingIn, isOrganiser, isOver, mustCheckIn, takesEntries } from "./words.js";

const MOST_NAMED = 8;

/**
 * @param {Tournament} tournament
 * @param {string} action
 * @param {object} [body]
 * @returns {Promise<Tournament>}
 */
const act = ({ id }, action, body) => post(`/tournaments/${id}/${action}`, body);

/**
 * @param {Tournament} tournament
 * @param {string | null} code
 */
const join = (tournament, code) => act(tournament, "join", { code });

/** @param {Tournament} tournament */
const mayJoin = (tournament) =>
  takesEntries(tournament) &&
  (!tournament.you || ["withdrawn", "dropped"].includes(tournament.you.status));

/**
 * Builds the buttons to join or follow, for a visitor who may have no account yet.
 * @param {Tournament} tournament
 * @param {string | null} code
 */
export function entrance(tournament, code) {
  /** @param {() => Promise<unknown>} enter */
  async function inside(enter) {
    await ensurePlayer();
    await enter();
    history.replaceState(null, "", `#/tournaments/${tournament.id}`);
    go();
  }
  const watch = button(t("Just watch"), () => inside(() => act(tournament, "watch", { code })));
  const watching = tournament.visibility !== "public" && h("div.row", watch);
  if (!mayJoin(tournament)) return watching;
  /** @param {Record<string, string>} values */
  const accept = ({ display_name }) =>
    inside(async () => {
      if (display_name) await call("PATCH", "/me", { display_name });
      await join(tournament, code);
    });
  const name = h("input", { name: "display_name", maxlength: 40, autocomplete: "nickname" });
  const signIn = h("a", { href: returning("#/sign-in") }, t("Sign in first"));
  return h(
    "div.panel",
    form(
      t("Join the tournament"),
      accept,
      !session() && field(t("Your name"), name, t("Optional.")),
    ),
    !session() && h("p", t("Have an account?"), " ", signIn),
    watching,
  );
}

/** @param {Tournament} tournament */
function entrantActions(tournament) {
  const { you } = tournament;
  if (isOver(tournament)) return null;
  if (mayJoin(tournament))
    return button(t("Join the tournament"), () => join(tournament, null), "primary");
  if (!you || !["playing", "absent"].includes(you.status)) return null;
  async function leave() {
    const loss = t("You resign any table that you are at. Your results stay.");
    if (
      tournament.status === "active" &&
      !(await confirmed(
        tc("from a tournament", "Withdraw?"),
        loss,
        tc("from a tournament", "Withdraw"),
      ))
    )
      return;
    if (!(await act(tournament, "leave")).invite_code) go("#/tournaments");
  }
  const table = { href: `#/matches/${you.match_id}`, "data-key": "table" };
  return [
    you.match_id && h("a.button.primary", table, t("Go to your table")),
    mustCheckIn(tournament) && button(t("Check in"), () => act(tournament, "check-in"), "primary"),
    button(
      tournament.status === "open" ? tc("verb", "Leave") : tc("from a tournament", "Withdraw"),
      leave,
      "quiet",
    ),
  ];
}

/** @param {Tournament} tournament */
async function addBots(tournament) {
  /** @type {Meta} */
  const { bot_levels } = await get("/meta");
  const levels = bot_levels.map((level) => [level, levelName(level)]);
  const value = tournament.table_size - (tournament.players % tournament.table_size);
  const count = h("input", { name: "count", type: "number", min: 1, required: true, value });
  /** @param {Record<string, string>} values */
  async function add({ level, count }) {
    await act(tournament, "bots", { level, count: Number(count) });
    dialog.close();
  }
  const fields = [
    field(t("How many"), count),
    field(t("Level"), select("level", levels, "normal")),
  ];
  const asked = form(t("Add the bots"), add, h("div.fields", fields));
  const dialog = openDialog(t("Add bots"), asked, closeButton(t("Cancel")));
}

/**
 * Starts the tournament, after asking if that would drop anyone.
 * @param {Tournament} tournament
 */
async function start(tournament) {
  /** @type {StandingsRow[]} */
  const rows = checkingIn(tournament)
    ? await getAll(`/tournaments/${tournament.id}/standings?limit=500`)
    : [];
  const everyone = rows.map(({ player }) => player);
  const late = rows.filter(({ checked_in }) => !checked_in);
  const names = listed(late.map(({ player }) => nameAmong(player, everyone)));
  const loss =
    late.length > MOST_NAMED
      ? tn(
          "{count} player has not checked in, and would be dropped.",
          "{count} players have not checked in, and would be dropped.",
          late.length,
        )
      : t("This drops everyone who has not checked in: {names}.", { names });
  const question = tn("Start without this player?", "Start without these players?", late.length);
  if (late.length && !(await confirmed(question, loss, t("Start anyway")))) return;
  await act(tournament, "start");
}

/** @param {Tournament} tournament */
function organiserActions(tournament) {
  if (!isOrganiser(tournament) || isOver(tournament)) return null;
  async function cancel() {
    const loss = t("It ends for everyone, and so do its running tables.");
    if (await confirmed(t("Call the tournament off?"), loss, tc("tournament", "Call it off")))
      await act(tournament, "cancel");
  }
  return [
    tournament.status === "open" && button(t("Start now"), () => start(tournament)),
    takesEntries(tournament) &&
      !tournament.rated &&
      button(t("Add bots"), () => addBots(tournament), "quiet"),
    button(tc("tournament", "Call it off"), cancel, "quiet"),
  ];
}

/**
 * Says what the player is waiting for, or must do.
 * @param {Tournament} tournament
 */
export function advice(tournament) {
  const { you, status } = tournament;
  if (you?.status === "removed") return t("The organiser has removed you from this tournament.");
  if (!you || you.match_id || isOver(tournament)) return null;
  if (you.status === "absent") return t("You missed a table. Check in to be seated again.");
  if (you.status === "dropped") return t("It started without you, since you had not checked in.");
  if (you.status !== "playing") return t("You are out of this tournament.");
  const live = tournament.pace === "live";
  if (status === "active") {
    return live && tournament.stage !== tournament.stages
      ? t("The other tables are still playing. Stay on this page to be taken to any next table.")
      : t("The other tables are still playing.");
  }
  if (tournament.check_in_seconds && !you.checked_in) {
    return t("You have joined. Check in before the start.");
  }
  return live ? t("You are in. Stay on this page to be taken to your table.") : t("You are in.");
}

/** @param {Tournament} tournament */
export const actions = (tournament) => [
  tournament.invite_code && entrantActions(tournament),
  organiserActions(tournament),
];

/**
 * @param {Tournament} tournament
 * @param {HTMLElement} page
 */
export const extras = ({ id }, page) => [
  document.fullscreenEnabled && button(t("Full screen"), () => page.requestFullscreen(), "quiet"),
  button(
    t("Download"),
    () => download(`/tournaments/${id}/standings.csv`, "standings.csv"),
    "quiet",
  ),
];
