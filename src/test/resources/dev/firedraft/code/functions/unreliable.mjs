// Hands the events over doubled, shuffled and cut off.
import { collect, handle, waiting } from './rig.mjs';

let state = 20240229;
export const below = (bound) => (state = (state * 48271) % 2147483647) % bound;
export const pick = (choices) => choices[below(choices.length)];
export const seen = { cutOff: 0, triggers: new Set() };
const pool = [];
const late = [];

/** Makes up to so many runs. */
export async function deliver(most) {
  for (let left = most; left > 0; left--) {
    if (pool.length === 0 || left === most) await collect();
    for (const event of waiting.splice(0)) {
      seen.triggers.add(event.name);
      pool.push(event);
      pick([pool, late]).push(event);
    }
    if (pool.length === 0) return;
    const [event] = pool.splice(below(pool.length), 1);
    if (!(await handle(event, pick([1, 2, 2, Infinity, Infinity]), below(2) === 0))) {
      seen.cutOff++;
      pool.push(event);
    }
  }
}

/** Makes all runs, also of the repeats that were held back. */
export async function drain() {
  do {
    pool.push(...late.splice(0));
    await deliver(Infinity);
  } while (late.length > 0);
}
