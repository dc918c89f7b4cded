import { type DocumentReference, isReference } from './sdk.js';

/** The value at a path of keys, or undefined where the document has none. */
export function valueAt(document: unknown, path: readonly string[]): unknown {
  return path.reduce<unknown>(
    (map, key) => (isMap(map) && Object.keys(map).includes(key) ? map[key] : undefined),
    document,
  );
}

/** Whether it is a plain map, and no timestamp, reference or other value of Firestore's own. */
export function isMap(value: unknown): value is Record<string, unknown> {
  return (
    typeof value === 'object' && value !== null && Object.getPrototypeOf(value) === Object.prototype
  );
}

/** Maps that lead along a path of keys to a value. */
export function nested(path: readonly string[], value: unknown): Record<string, unknown> {
  const [key = '', ...rest] = path;
  return { [key]: rest.length === 0 ? value : nested(rest, value) };
}

/** What a field adds to a sum. */
export function numberAt(document: unknown, path: readonly string[]): number {
  const value = valueAt(document, path);
  return typeof value === 'number' ? value : 0;
}

/** The ids that a field holds: none, one, or those of a list. */
export function idsIn(value: unknown): string[] {
  const ids = [value].flat().flatMap((one) => {
    if (isReference(one)) return [one.id];
    return ['string', 'number', 'boolean'].includes(typeof one) ? [String(one)] : [];
  });
  return [...new Set(ids)].filter((id) => id !== '' && !id.includes('/'));
}

/** The references that a field holds. */
export function referencesIn(value: unknown): DocumentReference[] {
  return [...new Map([value].flat().filter(isReference).map((one) => [one.path, one])).values()];
}

/** The id at a position of a document's path, counted from 0. */
export function idAt(document: { path: string }, position: number): string {
  return required(document.path.split('/')[position], `id ${position} of ${document.path}`);
}

/** Throws where something that the next step needs is not there. */
export function required<T>(value: T | null | undefined, what: string): T {
  if (value === undefined || value === null) throw new Error(`Missing: ${what}`);
  return value;
}

/** The one id that a field holds. */
export function idOf(value: unknown): string {
  return required(idsIn(value)[0], `an id in place of ${String(value)}`);
}

/** A copy of a document with values put at some paths of keys. */
export function merged(
  fields: readonly (readonly [readonly string[], unknown])[],
  document: unknown = {},
): Record<string, unknown> {
  return fields.reduce<Record<string, unknown>>(
    (map, [[key = '', ...rest], value]) => ({
      ...map,
      [key]: rest.length === 0 ? value : merged([[rest, value]], valueAt(map, [key])),
    }),
    isMap(document) ? document : {},
  );
}
