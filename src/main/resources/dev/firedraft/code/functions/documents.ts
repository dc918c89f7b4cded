import { isDeepStrictEqual } from 'node:util';
import type { DocumentSnapshot } from 'firebase-admin/firestore';
import { isReference } from './sdk.js';
import { idsIn, isMap, referencesIn, valueAt } from './values.js';

const RESERVED_ID = /^(\.\.?|__.*__)$/s;
const ID_BYTES = 1500;

/** A document as it was at some time. Servers pass no rules, so it may hold anything. */
export interface Doc {
  path: string;
  data: Record<string, unknown>;
}

/** The keys that lead to a field. */
export type Field = readonly string[];

/** Stands for every id. */
export const ANY = null;

export type Shape = ReadonlyArray<string | typeof ANY>;

export function docOf(snapshot: DocumentSnapshot | undefined): Doc | undefined {
  const data = snapshot?.data();
  return snapshot && data && { path: snapshot.ref.path, data };
}

export function field(doc: Doc | undefined, ...keys: Field): unknown {
  return valueAt(doc?.data, keys);
}

export function fits(doc: { path: string }, shape: Shape): boolean {
  const ids = doc.path.split('/');
  return ids.length === shape.length && shape.every((id, at) => id === ANY || id === ids[at]);
}

/** The ids in a value, without those that Firestore would refuse on every retry. */
export function ids(value: unknown): string[] {
  return idsIn(value).filter((id) => !RESERVED_ID.test(id) && Buffer.byteLength(id) <= ID_BYTES);
}

export function firstId(...values: unknown[]): string | undefined {
  return values.flatMap(ids)[0];
}

/** The paths that these parts spell: one for each id of a list, and none if a part has no id. */
export function paths(...parts: unknown[]): string[] {
  return parts
    .map(ids)
    .reduce((above, next) => above.flatMap((path) => next.map((id) => `${path}/${id}`)));
}

/** The documents of one shape that the references in a value lead to. */
export function pointedAt(value: unknown, shape: Shape): string[] {
  return referencesIn(value).flatMap(({ path }) => {
    const given = path.split('/');
    const agrees = (end: number) =>
      shape.slice(0, end).every((id, at) => at % 2 === 1 || id === given[at]);
    return paths(...shape.map((id, at) => id ?? (agrees(at) ? given[at] : undefined)));
  });
}

/** Whether Firestore holds two values to be the same. */
export function same(one: unknown, other: unknown): boolean {
  return isDeepStrictEqual(comparable(one), comparable(other));
}

/** A reference also holds the client that read it. */
function comparable(value: unknown): unknown {
  if (isReference(value)) return new Set([value.path]);
  if (Array.isArray(value)) return value.map(comparable);
  if (!isMap(value)) return value;
  return new Map(Object.entries(value).map(([key, one]) => [key, comparable(one)]));
}
