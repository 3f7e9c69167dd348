// Who is signed in on this browser.

const KEY = "uno.session";

/** @returns {{ token: string, id: string } | null} */
export const session = () => JSON.parse(localStorage.getItem(KEY) ?? "null");

/** @param {{ token: string, player: Player }} signedIn */
export function remember({ token, player }) {
  localStorage.setItem(KEY, JSON.stringify({ token, id: player.id }));
}

export function forget() {
  localStorage.removeItem(KEY);
  dispatchEvent(new Event("signedout"));
}

/** @returns {Record<string, string>} */
export function authorization() {
  const current = session();
  return current ? { Authorization: `Bearer ${current.token}` } : {};
}
