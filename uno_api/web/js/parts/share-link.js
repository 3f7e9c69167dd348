// A link to copy, or to share from the device.

import { h } from "../lib/dom.js";
import { t, tc } from "../lib/language.js";
import { toast } from "./dialogs.js";
import { button } from "./forms.js";
import { panel } from "./layout.js";

/**
 * @param {string} title
 * @param {string} note
 * @param {string} hash The screen that it leads to.
 */
export function shareLink(title, note, hash) {
  const url = `${location.origin}/${hash}`;
  const box = h("input", {
    value: url,
    readonly: true,
    "aria-label": t("Invite link"),
    "data-key": "link",
  });
  box.addEventListener("focus", () => box.select());
  async function copy() {
    box.select();
    // The clipboard is closed to a page on plain HTTP.
    if (!navigator.clipboard) return toast(t("The link is selected, ready to copy."));
    await navigator.clipboard.writeText(url);
    toast(t("Link copied."));
  }
  const share =
    "share" in navigator &&
    button(tc("verb", "Share"), () => navigator.share({ url }).catch(() => {}));
  return panel(
    title,
    h("p.muted", note),
    h("div.row.link", box, button(t("Copy link"), copy, "primary"), share),
  );
}
