// Web Push on this device.

import { call, get } from "../lib/api.js";
import { t } from "../lib/language.js";

/** Browsers offer push only on HTTPS and localhost. */
export const pushPossible = () => "serviceWorker" in navigator && "PushManager" in window;

const installed = () => (pushPossible() ? navigator.serviceWorker.getRegistration() : null);

/** @type {Promise<PushSubscription | null> | null} */
let looking = null;

/** Finds a subscription that the server can still push to. Concurrent calls share one look-up. */
export function pushSubscription() {
  looking ??= liveSubscription().finally(() => {
    looking = null;
  });
  return looking;
}

async function liveSubscription() {
  const registration = await installed();
  const subscription = await registration?.pushManager.getSubscription();
  if (!registration || !subscription) return null;
  const key = await serverKey();
  const madeWith = subscription.options.applicationServerKey;
  if (!madeWith || base64url(madeWith) === key) return subscription;
  await subscription.unsubscribe();
  try {
    // Some browsers subscribe only after a tap, and push is then off until there is one.
    const fresh = await subscribe(registration.pushManager, key);
    await register(fresh);
    return fresh;
  } catch {
    return null;
  }
}

async function serverKey() {
  /** @type {Meta} */
  const meta = await get("/meta");
  return meta.vapid_public_key;
}

/** @param {ArrayBuffer} bytes */
const base64url = (bytes) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll("+", "-")
    .replaceAll("/", "_")
    .replaceAll("=", "");

/**
 * @param {PushManager} pushManager
 * @param {string} applicationServerKey
 */
const subscribe = (pushManager, applicationServerKey) =>
  pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });

/** @typedef {{ createPolicy: (name: string, rules: object) => { createScriptURL: (url: string) => string } }} TrustedTypes */

// The Content-Security-Policy lets a script be loaded only through this one named policy.
const WORKER = "/push-worker.js";
const workerUrl =
  /** @type {{ trustedTypes?: TrustedTypes }} */ (globalThis).trustedTypes
    ?.createPolicy("service-worker", { createScriptURL: () => WORKER })
    .createScriptURL(WORKER) ?? WORKER;

export async function startPush() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error(t("Allow notifications for this site in your browser's settings first."));
  }
  const key = await serverKey();
  await navigator.serviceWorker.register(workerUrl);
  const { pushManager } = await navigator.serviceWorker.ready;
  await register(await subscribe(pushManager, key));
}

/** The server forgets a device with the token that registered it, so each sign-in repeats this. */
export async function renewPush() {
  const subscription = await pushSubscription();
  if (subscription) await register(subscription);
}

/** @param {PushSubscription} subscription */
async function register(subscription) {
  try {
    await call("POST", "/me/devices", subscription);
  } catch (error) {
    // Otherwise the settings would say that push is on.
    await subscription.unsubscribe();
    throw error;
  }
}

/** The server drops the device when its push service next reports it gone. */
export async function stopPush() {
  const registration = await installed();
  await (await registration?.pushManager.getSubscription())?.unsubscribe();
}
