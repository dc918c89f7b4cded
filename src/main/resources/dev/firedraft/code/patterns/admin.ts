import {
  type CollectionReference,
  type DocumentReference,
  FieldPath,
  FieldValue,
  type Firestore,
  type Query,
  type QueryDocumentSnapshot,
  type Transaction,
} from 'firebase-admin/firestore';
import { merged } from './values.js';

export { Timestamp } from 'firebase-admin/firestore';
export type { Firestore, Query, Transaction, WithFieldValue } from 'firebase-admin/firestore';
export type Snapshot<T> = QueryDocumentSnapshot<T>;
export const increment = FieldValue.increment;

/** One write as it is sent. An update's fields are paths of keys, each with its value. */
export type Write =
  | { kind: 'create' | 'set'; ref: DocumentReference; data: Record<string, unknown> }
  | { kind: 'update' | 'merge'; ref: DocumentReference; fields: [string[], unknown][] }
  | { kind: 'delete'; ref: DocumentReference };

export async function readDocument<T>(
  ref: DocumentReference<T>,
  transaction?: Transaction,
): Promise<Snapshot<T> | undefined> {
  const snapshot = await (transaction ? transaction.get(ref) : ref.get());
  return snapshot.exists ? (snapshot as Snapshot<T>) : undefined;
}

export async function readQuery<T>(
  asked: Query<T>,
  transaction?: Transaction,
): Promise<Snapshot<T>[]> {
  return (await (transaction ? transaction.get(asked) : asked.get())).docs;
}

export function onDocument<T>(
  ref: DocumentReference<T>,
  next: (snapshot: Snapshot<T> | undefined) => void,
  fail: (error: Error) => void,
): () => void {
  return ref.onSnapshot((one) => next(one.exists ? (one as Snapshot<T>) : undefined), fail);
}

export function onQuery<T>(
  asked: Query<T>,
  next: (snapshots: Snapshot<T>[]) => void,
  fail: (error: Error) => void,
): () => void {
  return asked.onSnapshot((snapshot) => next(snapshot.docs), fail);
}

/** The page after a cursor or, going backwards, before it. */
export function beyond<T>(asked: Query<T>, cursor?: Snapshot<T>, backwards = false): Query<T> {
  if (!cursor) return asked;
  return backwards ? asked.endBefore(cursor) : asked.startAfter(cursor);
}

export function under<T>(parent: DocumentReference<T>, id: string): CollectionReference {
  return parent.collection(id);
}

export function inTransaction<R>(
  db: Firestore,
  body: (transaction: Transaction) => Promise<R>,
): Promise<R> {
  return db.runTransaction(body);
}

export async function send(
  db: Firestore,
  writes: Write[],
  transaction?: Transaction,
): Promise<void> {
  const batch = db.batch();
  const writer: Writer = transaction ?? batch;
  for (const write of writes) {
    if (write.kind === 'delete') {
      writer.delete(write.ref);
    } else if ('data' in write) {
      if (write.kind === 'create') writer.create(write.ref, write.data);
      else writer.set(write.ref, write.data, {});
    } else if (write.kind === 'merge') {
      writer.set(write.ref, merged(write.fields), { merge: true });
    } else if (write.fields[0]) {
      const [[path, value], ...more] = [write.fields[0], ...write.fields.slice(1)];
      const rest = more.flatMap(([keys, other]) => [new FieldPath(...keys), other]);
      writer.update(write.ref, new FieldPath(...path), value, ...rest);
    }
  }
  if (!transaction && writes.length > 0) await batch.commit();
}

interface Writer {
  create(ref: DocumentReference, data: object): unknown;
  set(ref: DocumentReference, data: object, options: { merge?: boolean }): unknown;
  update(ref: DocumentReference, field: FieldPath, value: unknown, ...more: unknown[]): unknown;
  delete(ref: DocumentReference): unknown;
}
