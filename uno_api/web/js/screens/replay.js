// A finished match: its replay, review and scores.

import { download, get, getAll, Problem } from "../lib/api.js";
import { h } from "../lib/dom.js";
import { language, t, tc } from "../lib/language.js";
import { date } from "../lib/time.js";
import { outcome, terms } from "../lib/words.js";
import { fairness } from "../parts/fairness.js";
import { button } from "../parts/forms.js";
import { notice, panel } from "../parts/layout.js";
import { playerLink } from "../parts/players.js";
import { ratingChange } from "../parts/ratings.js";
import { player } from "../replay/player.js";
import { review } from "../replay/review.js";
import { scoreChart } from "../replay/score-chart.js";
import { playAgain, shareLink } from "../replay/sharing.js";
import { scoreSheet } from "../table/scores.js";

// Browsers refuse a page that rewrites its address many times a second.
const ADDRESS_DELAY = 350;

/** @param {Visit} visit */
export async function replayScreen({ id, query, signal }) {
  const share = query.get("share");
  /** @type {MatchPath} */
  const path = (route, more = {}) => {
    const fields = Object.entries({ ...more, ...(share && { share }) });
    const asked = new URLSearchParams(fields.map(([name, value]) => [name, String(value)]));
    return `/matches/${id}${route}${fields.length ? `?${asked}` : ""}`;
  };
  /** @type {View | null} */
  const view = await get(path("")).catch((error) => {
    if (share && error instanceof Problem && error.status === 404) return null;
    throw error;
  });
  if (!view) {
    return notice(
      t("This link no longer works"),
      t("It was withdrawn, or is not whole. Ask for a new one."),
    );
  }
  const table = h("a.button.quiet", { href: `#/matches/${id}` }, t("Go to the table"));
  if (view.status !== "finished") {
    return notice(t("No replay yet"), t("Hands are opened only once a match has finished."), table);
  }
  /** @type {[MatchEvent[], ScoreLine[]]} */
  const [events, rounds] = await Promise.all([
    getAll(path("/events", { reveal: true, limit: 500 })),
    getAll(path("/rounds", { limit: 500 })),
  ]);

  let timer = 0;
  /** @param {number} seq */
  function moved(seq) {
    verdicts.follow(seq);
    query.set("at", String(seq));
    clearTimeout(timer);
    const address = `#/matches/${id}/replay?${query}`;
    timer = setTimeout(
      () => signal.aborted || history.replaceState(null, "", address),
      ADDRESS_DELAY,
    );
  }
  /** @param {number} seq */
  async function seek(seq) {
    await replay.seek(seq);
    // A verdict is about the hands, which a phone shows above the board.
    theatre.scrollIntoView({ block: "start" });
  }
  const verdicts = review(view, path, seek, signal, query.get("seat"));
  const replay = player(view, events, path, moved, signal);
  await replay.seek(Number(query.get("at")));

  const maySeeTable = view.you || view.visibility === "public";
  const file = (/** @type {string} */ from, /** @type {string} */ ending) => () =>
    download(from, `uno-${id}.${ending}`);
  const actions = h(
    "div.row.small.actions",
    button(t("Play from here"), async () => playAgain(view, path, await replay.moment()), "quiet"),
    maySeeTable &&
      button(
        tc("verb", "Share"),
        () => shareLink(view, Number(query.get("at")), verdicts.seat()),
        "quiet",
      ),
    button(tc("action", "Export"), file(path("/export"), "json"), "quiet"),
    button(t("Transcript"), file(path("/transcript", { locale: language }), "txt"), "quiet"),
    maySeeTable && table,
  );
  const beside = h("div.beside", replay.hands, verdicts.upcoming);
  const theatre = h("div.theatre", replay.stage, beside, replay.transport, actions);
  const people = view.seats.map(
    ({ player }) =>
      player && h("li.line", h("span.grow", playerLink(player)), ratingChange(view, player)),
  );
  return h(
    "div.page.replay",
    h(
      "header.row",
      h("h1", outcome(view)),
      h("p.muted", `${terms(view)} · ${date(view.updated_at)}`),
    ),
    theatre,
    h(
      "div.columns",
      verdicts.element,
      h(
        "div.stack",
        panel(t("Players"), h("ul.list", people)),
        panel(t("Scores"), scoreChart(view, rounds), scoreSheet(view, rounds)),
        panel(t("Fairness"), fairness(view)),
      ),
    ),
  );
}
