// A cache that is bounded in bytes. It has two generations, as engine/cache.py has.
const SPARE_BYTES = 4_000_000;

export class Cache {
  #newer = new Map();
  #older = new Map();
  #gained = 0; // bytes
  #isFirstPicture = false; // of the newer generation. What that picture reuses is no gain

  // `size` gives a value's bytes, and `free` is called for each value that is dropped.
  constructor(size, free) {
    Object.assign(this, { size, free });
  }

  get(key) {
    const value = this.#older.get(key);
    if (value === undefined) return this.#newer.get(key);
    this.#older.delete(key);
    this.#newer.set(key, value);
    if (!this.#isFirstPicture) this.#gained += this.size(value);
    return value;
  }

  add(key, value) {
    this.#newer.set(key, value);
    this.#gained += this.size(value);
    return value;
  }

  // Call this before each picture.
  trim() {
    this.#isFirstPicture = this.#gained > SPARE_BYTES;
    if (!this.#isFirstPicture) return;
    this.#older.forEach(this.free);
    [this.#older, this.#newer, this.#gained] = [this.#newer, new Map(), 0];
  }

  clear() {
    [this.#older, this.#newer, this.#gained] = [new Map(), new Map(), 0];
  }
}
