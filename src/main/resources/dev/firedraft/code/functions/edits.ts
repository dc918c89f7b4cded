import {
  type DocumentReference,
  FieldPath,
  FieldValue,
  type Transaction,
} from 'firebase-admin/firestore';
import type { Field } from './documents.js';
import { isMap } from './values.js';

/** A field and its new value. `undefined` removes it. */
export type Edit = readonly [Field, unknown];

/** One write, which fails the commit if the document is missing. */
export function update(commit: Transaction, document: DocumentReference, edits: Edit[]): void {
  const [first, ...rest] = edits.map(
    ([keys, value]) => [new FieldPath(...keys), stored(value)] as const,
  );
  if (first) commit.update(document, ...first, ...rest.flat());
}

/** One write, which creates the document if it is missing and keeps its other fields if not. */
export function merge(commit: Transaction, document: DocumentReference, edits: Edit[]): void {
  const data = edits.reduce((map, [keys, value]) => withValue(map, keys, stored(value)), {});
  const mergeFields = edits.map(([keys]) => new FieldPath(...keys));
  commit.set(document, data, edits.length > 0 ? { mergeFields } : { merge: true });
}

function stored(value: unknown): unknown {
  return value === undefined ? FieldValue.delete() : value;
}

function withValue(map: unknown, [key = '', ...rest]: Field, value: unknown): object {
  const old = isMap(map) ? map : {};
  return { ...old, [key]: rest.length === 0 ? value : withValue(old[key], rest, value) };
}
