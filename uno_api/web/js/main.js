// Shows the screen that the address names.

import { Problem } from "./lib/api.js";
import { fill, set } from "./lib/dom.js";
import { resendMoves } from "./lib/outbox.js";
import { closeDialogs } from "./parts/dialogs.js";
import { button } from "./parts/forms.js";
import { loading, notice } from "./parts/layout.js";
import { accountScreen } from "./screens/account.js";
import { historyScreen } from "./screens/history.js";
import { homeScreen } from "./screens/home.js";
import { leaderboardScreen } from "./screens/leaderboard.js";
import { matchScreen } from "./screens/match.js";
import { newMatchScreen } from "./screens/new-match.js";
import { profileScreen } from "./screens/profile.js";
import { replayScreen } from "./screens/replay.js";
import { resetScreen, signInScreen } from "./screens/sign-in.js";
import { inviteScreen } from "./screens/waiting.js";

/** @type {[RegExp, (visit: Visit) => Promise<Child>][]} */
const ROUTES = [
  [/^\/?$/, homeScreen],
  [/^\/matches\/([\w-]+)$/, matchScreen],
  [/^\/invites\/([\w-]+)$/, inviteScreen],
  [/^\/matches\/([\w-]+)\/replay$/, replayScreen],
  [/^\/new$/, newMatchScreen],
  [/^\/history$/, historyScreen],
  [/^\/leaderboard$/, leaderboardScreen],
  [/^\/players\/([\w%][\w%.-]*)$/, profileScreen],
  [/^\/account$/, accountScreen],
  [/^\/sign-in$/, signInScreen],
  [/^\/reset$/, resetScreen],
];

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
let visit = new AbortController();

/** @param {unknown} error */
function failure(error) {
  if (!(error instanceof Problem)) reportError(error);
  if (error instanceof Problem && error.status === 404) {
    return notice(
      "Nothing here",
      "The link may be wrong, or lead to a private match of someone else's.",
    );
  }
  const text = error instanceof Problem ? error.message : "This page has a fault.";
  return notice("That did not load", text, button("Try again", navigate, "primary"));
}

/** @param {AbortSignal} signal */
async function screen(signal) {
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
  fill(main, loading("Loading"));
  document.title = "uno-api";
  for (const link of document.querySelectorAll("a")) {
    const here = link.matches("nav a") && link.hash === (location.hash.split("?")[0] || "#/");
    set(link, { "aria-current": here ? "page" : null });
  }
  const content = await screen(signal).catch(failure);
  if (signal.aborted) return;
  fill(main, content);
  if (document.title === "uno-api") {
    document.title = `${main.querySelector("h1")?.textContent} · uno-api`;
  }
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
}

addEventListener("hashchange", navigate);
addEventListener("signedout", navigate);
addEventListener("storage", ({ key }) => key === "uno.session" && navigate());
resendMoves();
navigate();
