// Shows the screen that the address names.

import { tellLanguage } from "./account/language.js";
import { pushSubscription } from "./account/push.js";
import { Problem } from "./lib/api.js";
import { fill, h, set } from "./lib/dom.js";
import { t, tc } from "./lib/language.js";
import { resendMoves } from "./lib/outbox.js";
import { followOwnMatches } from "./lib/own-matches.js";
import { atTheDoor, currentBan, hasLapsed, returning, session } from "./lib/session.js";
import { guardTaps } from "./lib/taps.js";
import { entitle, isEntitled } from "./lib/title.js";
import { closeDialogs } from "./parts/dialogs.js";
import { keepDrafts } from "./parts/drafts.js";
import { button } from "./parts/forms.js";
import { loading, notice } from "./parts/layout.js";
import { tellOfMeasures } from "./parts/measures.js";
import { accountScreen, goodbyeScreen } from "./screens/account.js";
import { bannedScreen } from "./screens/banned.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { matchScreen } from "./screens/match.js";
import { newMatchScreen } from "./screens/new-match.js";
import { blocksScreen, devicesScreen, playersScreen } from "./screens/people.js";
import { profileScreen } from "./screens/profile.js";
import { replayScreen } from "./screens/replay.js";
import {
  lapsedScreen,
  resetScreen,
  signInFirst,
  signInScreen,
  signUpScreen,
} from "./screens/sign-in.js";
import { tournamentScreen } from "./screens/tournament.js";
import { newTournamentScreen, tournamentsScreen } from "./screens/tournaments.js";
import { inviteScreen } from "./screens/waiting.js";
import { keepClockInSight } from "./table/live-clock.js";
import { tellOfRefusals } from "./table/move-news.js";
import { allowSounds } from "./table/sounds.js";

/** @type {[RegExp, (visit: Visit) => Promise<Child>][]} */
const ROUTES = [
  [/^\/?$/, homeScreen],
  [/^\/matches\/([\w-]+)$/, matchScreen],
  [/^\/invites\/([\w-]+)$/, inviteScreen],
  [/^\/matches\/([\w-]+)\/replay$/, replayScreen],
  [/^\/new$/, newMatchScreen],
  [/^\/tournaments$/, tournamentsScreen],
  [/^\/tournaments\/([\w-]+)$/, tournamentScreen],
  [/^\/new-tournament$/, newTournamentScreen],
  [/^\/history$/, historyScreen],
  [/^\/leaderboard$/, leaderboardScreen],
  [/^\/players\/([\w%][\w%.-]*)$/, profileScreen],
  [/^\/players$/, playersScreen],
  [/^\/account$/, accountScreen],
  [/^\/blocks$/, blocksScreen],
  [/^\/devices$/, devicesScreen],
  [/^\/goodbye$/, goodbyeScreen],
  [/^\/sign-in$/, signInScreen],
  [/^\/sign-up$/, signUpScreen],
  [/^\/reset$/, resetScreen],
];
const NAVIGATION = {
  // Translators: These four links share one line of a phone's screen, so keep them short.
  "#/": tc("navigation", "Play"),
  "#/history": tc("navigation", "Matches"),
  "#/leaderboard": tc("navigation", "Leaders"),
  "#/account": tc("navigation", "Account"),
};
/** A 404 at these addresses may only mean that the page is private. */
const MAY_BE_PRIVATE = /^#\/(matches|tournaments)\//;

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();
let shown = "";

/** @param {unknown} error */
function failure(error) {
  const again = button(t("Try again"), navigate, "primary");
  if (!(error instanceof Problem)) {
    reportError(error);
    return notice(t("That did not load"), t("This page has a fault."), again);
  }
  const hidden = error.status === 404 && MAY_BE_PRIVATE.test(location.hash);
  if (!session() && (hidden || error.status === 401)) return signInFirst();
  if (error.status !== 404) return notice(t("That did not load"), error.message, again);
  return notice(
    t("Nothing here"),
    hidden
      ? t("The link may be wrong, or be meant for another account.")
      : t("The link may be wrong."),
    hidden && h("a.button", { href: returning("#/sign-in") }, t("Sign in as someone else")),
  );
}

/** @param {AbortSignal} signal */
async function screen(signal) {
  const ban = currentBan();
  if (ban) return bannedScreen(ban.message);
  if (hasLapsed() && !atTheDoor()) return lapsedScreen();
  const [path, query] = location.hash.slice(1).split("?");
  for (const [pattern, show] of ROUTES) {
    const found = pattern.exec(path);
    if (found) return show({ id: found[1], query: new URLSearchParams(query), signal });
  }
  throw new Problem(404, {});
}

async function navigate() {
  visit.abort();
  visit = new AbortController();
  const { signal } = visit;
  closeDialogs();
  // A screen that is only refreshed keeps its place, and what has been typed into it.
  const refreshing = shown === `${session()?.id} ${location.hash}`;
  shown = `${session()?.id} ${location.hash}`;
  if (!refreshing) fill(main, loading(t("Loading")));
  entitle({ screen: "" });
  resendMoves();
  followOwnMatches();
  tellLanguage();
  for (const link of document.querySelectorAll("a")) {
    const here = link.matches("nav a") && link.hash === (location.hash.split("?")[0] || "#/");
    set(link, { "aria-current": here ? "page" : null });
  }
  const content = await screen(signal).catch(failure);
  if (signal.aborted) return;
  const restoreDrafts = refreshing ? keepDrafts(main) : null;
  fill(main, content);
  restoreDrafts?.();
  if (!isEntitled()) entitle({ screen: main.querySelector("h1")?.textContent ?? "" });
  if (!refreshing) scrollTo(0, history.state?.scroll ?? 0);
  main.focus({ preventScroll: true });
}

function drawFrame() {
  const links = Object.entries(NAVIGATION).map(([href, text]) => h("a", { href }, text));
  document
    .querySelector(".top")
    ?.append(h("nav", { "aria-label": tc("navigation", "Site") }, links));
  const about = t("Play UNO with friends or bots, live or over days.");
  document.querySelector("meta[name=description]")?.setAttribute("content", about);
}

drawFrame();
addEventListener("hashchange", navigate);
addEventListener("signedout", navigate);
addEventListener("storage", ({ key }) => key === "uno.session" && navigate());
guardTaps();
tellOfRefusals();
tellOfMeasures();
allowSounds();
keepClockInSight();
// This renews a subscription that the server can no longer push to.
if (session()) pushSubscription().catch(() => {});
navigate();
