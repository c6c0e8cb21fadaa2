// Items of text that last between visits. localStorage holds each item, because only localStorage writes at once, even
// as the page closes. It has room for about 5 MB in all, so a large item then moves to IndexedDB and leaves a pointer.
const LARGE = 100_000; // characters
const CROWDED = 4_000_000; // characters in localStorage, beyond which a large item goes to IndexedDB alone
const POINTER = "@"; // followed by a random number, so that each new version gives other tabs a storage event

// By key: a large item's `text`, and what localStorage `held` when that text was read or written.
const large = new Map();
let database, onRefusal;

export function attempt(action) {
  try {
    return action();
  } catch {
    return false;
  }
}

const keysFrom = (prefix) => (attempt(() => Object.keys(localStorage)) || []).filter((key) => key.startsWith(prefix));
const held = (key) => attempt(() => localStorage.getItem(key)) || "";
const hold = (key, text) => attempt(() => (text ? localStorage.setItem(key, text) : localStorage.removeItem(key), true));

// Gives the request's result once the transaction has been committed.
function transact(mode, ask) {
  return new Promise((resolve, reject) => {
    const transaction = database.transaction("items", mode);
    const request = ask(transaction.objectStore("items"));
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error);
    transaction.commit(); // a closing page may not live to see the automatic commit
  });
}

// `refused` is called if a large item turns out not to have been stored.
export async function openStorage(refused) {
  onRefusal = refused;
  database = await new Promise((resolve, reject) => {
    const request = indexedDB.open("playfield", 1);
    request.onupgradeneeded = () => request.result.createObjectStore("items");
    request.onsuccess = () => resolve(request.result);
    request.onerror = reject;
  }).catch(() => null);
}

// Reads large items from IndexedDB, for `get_items` to give.
export async function fetchLargeItems(prefix) {
  for (const key of keysFrom(prefix || "playfield/")) {
    const [pointer, before] = [held(key), large.get(key)];
    if (!pointer.startsWith(POINTER)) continue;
    const text = await transact("readonly", (items) => items.get(key)).catch(() => null);
    if (text && large.get(key) === before) large.set(key, { text, held: pointer });
  }
}

function getItem(key) {
  const [text, known] = [held(key), large.get(key)];
  if (text.startsWith(POINTER) || text === known?.held) return known?.text ?? "";
  if (text.length > LARGE) large.set(key, { text, held: text }); // another tab is about to move this item
  return text;
}

export const get_items = (prefix) => JSON.stringify(Object.fromEntries(keysFrom(prefix).map((key) => [key, getItem(key)])));

export const storage_size = () => keysFrom("").reduce((size, key) => size + key.length + held(key).length, 0);

export function set_item(key, text) {
  if (database && text.length > LARGE) return setLargeItem(key, text);
  if (!hold(key, text)) return false;
  if (large.delete(key)) transact("readwrite", (items) => items.delete(key)).catch(() => {});
  return true;
}

// The earlier version stays in force until the new version is whole in one of the two places.
function setLargeItem(key, text) {
  const isHeld = storage_size() - held(key).length + text.length <= CROWDED && hold(key, text);
  if (!held(key) && !hold(key, POINTER)) return false;
  const item = { text, held: held(key) };
  large.set(key, item);
  transact("readwrite", (items) => items.put(text, key)).then(
    () => large.get(key) === item && held(key) === item.held && hold(key, POINTER + Math.random()),
    () => isHeld || onRefusal(),
  );
  return true;
}
