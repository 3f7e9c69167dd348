// Web Push on this device.

import { call, get } from "../lib/api.js";

/** Browsers offer push only on HTTPS and localhost. */
export const pushPossible = () => "serviceWorker" in navigator && "PushManager" in window;

export async function pushSubscription() {
  const registration = pushPossible() ? await navigator.serviceWorker.getRegistration() : null;
  return (await registration?.pushManager.getSubscription()) ?? null;
}

/** @typedef {{ createPolicy: (name: string, rules: object) => { createScriptURL: (url: string) => string } }} TrustedTypes */

// The Content-Security-Policy lets a script be loaded only through this one named policy.
const WORKER = "/push-worker.js";
const workerUrl =
  /** @type {{ trustedTypes?: TrustedTypes }} */ (globalThis).trustedTypes
    ?.createPolicy("service-worker", { createScriptURL: () => WORKER })
    .createScriptURL(WORKER) ?? WORKER;

export async function startPush() {
  if ((await Notification.requestPermission()) !== "granted") {
    throw new Error("Allow notifications for this site in your browser's settings first.");
  }
  /** @type {Meta} */
  const meta = await get("/meta");
  await navigator.serviceWorker.register(workerUrl);
  const { pushManager } = await navigator.serviceWorker.ready;
  const subscription = await pushManager.subscribe({
    userVisibleOnly: true,
    applicationServerKey: meta.vapid_public_key,
  });
  await register(subscription);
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
  await (await pushSubscription())?.unsubscribe();
}
