// The player's tournaments and the public ones, and setting one up.

import { call, create, ensurePlayer, get, Problem, post } from "../lib/api.js";
import { h, say } from "../lib/dom.js";
import { chosenEdition, rulebooks } from "../lib/editions.js";
import { t, tc } from "../lib/language.js";
import { go, HUMAN_PACE } from "../lib/matches.js";
import { session } from "../lib/session.js";
import { span } from "../lib/time.js";
import { toast } from "../parts/dialogs.js";
import { editionRules } from "../parts/edition-rules.js";
import { field, form, select } from "../parts/forms.js";
import { empty, pagedList, panel } from "../parts/layout.js";
import { FORMAT_NAMES, tournamentRow } from "../tournament/words.js";

const FORMATS = [
  ["swiss", FORMAT_NAMES.swiss, t("Everyone plays every stage, against others with like points.")],
  ["league", FORMAT_NAMES.league, t("Everyone meets everyone. For up to 32 players.")],
  [
    "knockout",
    FORMAT_NAMES.knockout,
    t("The best half of each table go on, until one final table."),
  ],
];
const TURNS = [15, 30, 60, 300, 3600, 86_400, 259_200];
const STAGE_LIMITS = [300, 600, 900, 1800, 3600, 259_200, 604_800, 1_209_600, 2_592_000];
/** A table must have time for at least this many whole turns. */
const FEWEST_TURNS = 5;
const BANKS = [30, 60, 300, 3600, 86_400, 259_200, 604_800];
const CHECK_INS = [300, 900, 3600, 86_400];

export async function tournamentsScreen() {
  const [own, open] = await Promise.all([
    session() && pagedList("/tournaments?mine=true&limit=10", tournamentRow, null),
    pagedList(
      "/tournaments?visibility=public&status=open,active&limit=20",
      tournamentRow,
      empty(t("No public tournament is on just now.")),
    ),
  ]);
  const setUp = h("a.button.primary", { href: "#/new-tournament" }, t("Set up a tournament"));
  return h(
    "div.page.narrow",
    h("h1", t("Tournaments")),
    h("div.row", setUp),
    own && panel(tc("tournaments", "Yours"), own),
    panel(tc("tournaments", "Public"), open),
  );
}

/**
 * @param {string} name
 * @param {number[]} spans in seconds
 * @param {string | number} first The text of a choice of none, or else the span that is chosen.
 */
function spanChoice(name, spans, first) {
  const options = spans.map((seconds) => [seconds, span(seconds)]);
  return select(name, typeof first === "string" ? [["", first], ...options] : options, first);
}

export async function newTournamentScreen() {
  /** @type {[Rulebooks, Meta, Account | null]} */
  const [books, meta, me] = await Promise.all([rulebooks(), get("/meta"), session() && get("/me")]);
  const nameless = !(me?.display_name || me?.username);
  const sizes = Array.from({ length: meta.limits.seats - 1 }, (_, index) => [index + 2, index + 2]);
  const size = select("size", sizes, 4);
  const rules = editionRules(books, ["teams"]);
  /** @param {Edition} [edition] Without one, it is the one that the form names. */
  function applyEdition(edition) {
    const defaults = new Map(rules.book().options.map((one) => [one.name, one.default]));
    const own = Object.entries(rules.read()).filter(
      ([name, value]) => JSON.stringify(value) !== JSON.stringify(defaults.get(name)),
    );
    rules.use(edition);
    rules.write(edition ? { max_rounds: 1 } : Object.fromEntries(own));
    const most = rules.book().max_seats;
    for (const option of size.options) option.disabled = Number(option.value) > most;
    size.value = String(Math.min(Number(size.value), most));
  }
  rules.choice.oninput = () => applyEdition();
  applyEdition(chosenEdition());
  const format = select("format", FORMATS);
  const about = h("p.muted.small", { "aria-live": "polite" });
  const number = (/** @type {string} */ name, /** @type {number} */ min) =>
    h("input", { name, type: "number", min, placeholder: tc("number", "Automatic") });
  const stages = field(t("Stages"), number("stages", 1), t("More stages leave less to luck."));
  const advance = field(tc("number of players", "Going on from each table"), number("advance", 1));
  const starts = h("input", { name: "starts", type: "datetime-local" });
  const checkIn = field(
    t("Check-in opens"),
    spanChoice("check_in", CHECK_INS, t("No check-in")),
    t("So long before the start. Whoever does not check in is dropped."),
  );
  const turn = spanChoice("turn", TURNS, 30);
  const limit = spanChoice("limit", STAGE_LIMITS, t("No limit"));
  function adapt() {
    for (const option of limit.options) {
      const seconds = Number(option.value) || Number.POSITIVE_INFINITY;
      option.disabled = seconds < FEWEST_TURNS * Number(turn.value);
    }
    if (limit.options[limit.selectedIndex].disabled) {
      limit.value = [...limit.options].find((one) => one.value && !one.disabled)?.value ?? "";
    }
    say(about, FORMATS[format.selectedIndex][2]);
    stages.hidden = format.value !== "swiss";
    advance.hidden = format.value !== "knockout";
    checkIn.hidden = !starts.value;
  }
  format.oninput = turn.oninput = starts.oninput = adapt;
  adapt();

  /** @param {Record<string, string>} values */
  async function submit(values) {
    if (values.rated && values.playing && (!me || me.guest)) {
      const detail = t("A guest cannot play in a rated tournament.");
      throw new Problem(403, {
        detail,
        errors: [{ field: "rated", code: "rated_with_guests", args: {}, detail }],
      });
    }
    await ensurePlayer();
    if (values.display_name) await call("PATCH", "/me", { display_name: values.display_name });
    /** @type {Tournament} */
    const { id } = await create("/tournaments", {
      name: values.name,
      format: values.format,
      table_size: Number(values.size),
      stages: (!stages.hidden && Number(values.stages)) || null,
      advance: (!advance.hidden && Number(values.advance)) || null,
      rules: rules.body(),
      clock: {
        ...HUMAN_PACE,
        turn_seconds: Number(values.turn),
        bank_seconds: Number(values.bank),
      },
      stage_seconds: Number(values.limit) || null,
      vacations: Boolean(values.vacations),
      rated: Boolean(values.rated),
      visibility: values.open ? "public" : "private",
      max_players: Number(values.most) || null,
      starts_at: values.starts ? new Date(values.starts).toISOString() : null,
      check_in_seconds: checkIn.hidden ? 0 : Number(values.check_in),
    });
    // If joining fails, the tournament's page offers it again.
    if (values.playing) await post(`/tournaments/${id}/join`).catch(toast);
    go(`#/tournaments/${id}`);
  }
  const box = (/** @type {string} */ name, checked = false) =>
    h("input", { type: "checkbox", name, checked });
  const sections = [
    panel(
      t("Format"),
      field(t("Name"), h("input", { name: "name", required: true, maxlength: 100 })),
      nameless &&
        field(
          t("Your name"),
          h("input", { name: "display_name", maxlength: 40, autocomplete: "nickname" }),
          t("The players see it as the organiser’s."),
        ),
      h("div.fields", rules.choiceField, field(t("Format"), format), field(t("Table size"), size)),
      about,
      h("div.fields", stages, advance, field(tc("upper limit", "Most players"), number("most", 2))),
    ),
    panel(
      t("Time"),
      h(
        "div.fields",
        field(t("Time for each turn"), turn),
        field(
          t("Time bank"),
          spanChoice("bank", BANKS, tc("time bank", "None")),
          t("Extra time for each player in a round."),
        ),
        field(
          t("Time for each table"),
          limit,
          t("After that it ends as it stands. It must allow five whole turns."),
        ),
        field(tc("beginning", "Start"), starts, t("Leave it empty to start by hand.")),
        checkIn,
      ),
    ),
    h("details.panel", h("summary", t("House rules")), rules.element),
    h(
      "div.panel",
      field(t("I play too"), box("playing", true)),
      field(
        tc("tournament", "Public"),
        box("open"),
        t("It is listed, and anyone can join or watch."),
      ),
      field(
        tc("tournament", "Rated"),
        box("rated"),
        t(
          "Needs an account for every player, and no house rules. In Flip and No Mercy, also empty “Max rounds”.",
        ),
      ),
      field(
        t("Allow vacations"),
        box("vacations", true),
        t("They stop a player’s clock in slow games."),
      ),
    ),
  ];
  return h(
    "div.page.narrow",
    h("h1", t("Set up a tournament")),
    form(t("Create the tournament"), submit, sections),
  );
}
