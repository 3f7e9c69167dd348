// The tab's title, in which a running clock comes before the screen's name.
import { isolated } from "./language.js";

const shown = { screen: "", clock: "" };

/** @param {Partial<typeof shown>} change */
export function entitle(change) {
  const { screen, clock } = Object.assign(shown, change);
  const title = [clock || isolated(screen), "uno-api"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
}

export const isEntitled = () => Boolean(shown.screen);
