// Naming a signed-in device by the User-Agent that it sent.

import { t } from "../lib/language.js";

// Most browsers also name those that come later here, so the first that matches counts.
const BROWSERS = {
  Edge: /Edg\w*\//,
  Opera: /OPR\//,
  "Samsung Internet": /SamsungBrowser\//,
  Firefox: /Firefox\/|FxiOS\//,
  Chrome: /Chrome\/|CriOS\//,
  Safari: /Safari\//,
};
const SYSTEMS = {
  iPhone: /iPhone/,
  iPad: /iPad/,
  Android: /Android/,
  Windows: /Windows/,
  ChromeOS: /CrOS/,
  Mac: /Macintosh/,
  Linux: /Linux/,
};

/** @param {string | null} userAgent */
export function deviceName(userAgent) {
  if (!userAgent) return t("Unknown device");
  const [browser, system] = [BROWSERS, SYSTEMS].map(
    (known) => Object.entries(known).find(([, pattern]) => pattern.test(userAgent))?.[0],
  );
  return browser && system
    ? t("{browser} on {system}", { browser, system })
    : userAgent.slice(0, 40);
}
