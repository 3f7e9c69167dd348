// The server's time, which the device's clock may not match, and spans of it in words.

import { language } from "./language.js";

let skew = 0;

export const now = () => Date.now() + skew;

/**
 * @param {string} serverTime
 * @param {number} precision in milliseconds. A smaller difference is ignored.
 */
export function syncClock(serverTime, precision) {
  const difference = Date.parse(serverTime) - now();
  if (Math.abs(difference) > precision) skew += difference;
}

/** @param {string} deadline */
export const secondsUntil = (deadline) => Math.max(0, (Date.parse(deadline) - now()) / 1000);

/** @param {number} milliseconds */
export const sleep = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

/**
 * Runs `act` at intervals until the screen is left.
 * @param {number} milliseconds
 * @param {AbortSignal} signal
 * @param {() => unknown} act
 */
export function every(milliseconds, signal, act) {
  if (signal.aborted) return;
  const timer = setInterval(act, milliseconds);
  signal.addEventListener("abort", () => clearInterval(timer));
}

/** @param {number} seconds */
function inUnits(seconds) {
  const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
  const [unit, size] = units.find(([, size]) => seconds >= size * 2 || seconds === size) ?? [
    "second",
    1,
  ];
  return { count: Math.floor(seconds / size), unit };
}

/**
 * Keeps a number on one line with its unit. Japanese has no space there, though browsers put one.
 * @param {string} words
 */
const unbroken = (words) => words.replace(/(\d) /, language === "ja" ? "$1" : "$1\u00a0");

/**
 * Gives words such as "2 days", which no language can decline to suit a preposition.
 * @param {number} seconds
 */
export function span(seconds) {
  const { count, unit } = inUnits(seconds);
  const format = new Intl.NumberFormat(language, { style: "unit", unit, unitDisplay: "long" });
  return unbroken(format.format(count));
}

/**
 * Gives words such as "in 2 days".
 * @param {number} seconds
 */
export function fromNow(seconds) {
  const { count, unit } = inUnits(seconds);
  const format = new Intl.RelativeTimeFormat(language);
  return unbroken(format.format(count, /** @type {Intl.RelativeTimeFormatUnit} */ (unit)));
}

/** @param {number} seconds */
export function countdown(seconds) {
  const whole = Math.ceil(seconds);
  if (whole >= 3600) return span(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {string} time */
export const date = (time) => new Date(time).toLocaleDateString(language, { dateStyle: "medium" });

/** @param {string} time */
export const dateAndTime = (time) =>
  new Date(time).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
