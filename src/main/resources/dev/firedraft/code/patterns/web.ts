import {
  collection,
  type CollectionReference,
  type DocumentReference,
  endBefore,
  FieldPath,
  type Firestore,
  getDoc,
  getDocs,
  onSnapshot,
  type Query,
  query,
  type QueryDocumentSnapshot,
  runTransaction,
  startAfter,
  type Transaction,
  writeBatch,
} from 'firebase/firestore';
import { merged } from './values.js';

export { increment, Timestamp } from 'firebase/firestore';
export type { Firestore, Query, Transaction, WithFieldValue } from 'firebase/firestore';
export type Snapshot<T> = QueryDocumentSnapshot<T>;

/** One write as it is sent. An update's fields are paths of keys, each with its value. */
export type Write =
  | { kind: 'create' | 'set'; ref: DocumentReference; data: Record<string, unknown> }
  | { kind: 'update' | 'merge'; ref: DocumentReference; fields: [string[], unknown][] }
  | { kind: 'delete'; ref: DocumentReference };

export async function readDocument<T>(
  ref: DocumentReference<T>,
  transaction?: Transaction,
): Promise<Snapshot<T> | undefined> {
  const snapshot = await (transaction ? transaction.get(ref) : getDoc(ref));
  return snapshot.exists() ? snapshot : undefined;
}

/** This library cannot run a query inside a transaction, so what it finds is not locked. */
export async function readQuery<T>(asked: Query<T>, _?: Transaction): Promise<Snapshot<T>[]> {
  return (await getDocs(asked)).docs;
}

export function onDocument<T>(
  ref: DocumentReference<T>,
  next: (snapshot: Snapshot<T> | undefined) => void,
  fail: (error: Error) => void,
): () => void {
  return onSnapshot(ref, (snapshot) => next(snapshot.exists() ? snapshot : undefined), fail);
}

export function onQuery<T>(
  asked: Query<T>,
  next: (snapshots: Snapshot<T>[]) => void,
  fail: (error: Error) => void,
): () => void {
  return onSnapshot(asked, (snapshot) => next(snapshot.docs), fail);
}

/** The page after a cursor or, going backwards, before it. */
export function beyond<T>(asked: Query<T>, cursor?: Snapshot<T>, backwards = false): Query<T> {
  return cursor ? query(asked, backwards ? endBefore(cursor) : startAfter(cursor)) : asked;
}

export function under<T>(parent: DocumentReference<T>, id: string): CollectionReference {
  return collection(parent.firestore, parent.path, id);
}

export function inTransaction<R>(
  db: Firestore,
  body: (transaction: Transaction) => Promise<R>,
): Promise<R> {
  return runTransaction(db, body);
}

/** A client has no create of its own. The rules take a set of a missing document for one. */
export async function send(
  db: Firestore,
  writes: Write[],
  transaction?: Transaction,
): Promise<void> {
  const batch = writeBatch(db);
  const writer: Writer = transaction ?? batch;
  for (const write of writes) {
    if (write.kind === 'delete') {
      writer.delete(write.ref);
    } else if ('data' in write) {
      writer.set(write.ref, write.data, {});
    } else if (write.kind === 'merge') {
      writer.set(write.ref, merged(write.fields), { merge: true });
    } else if (write.fields[0]) {
      const [[path, value], ...more] = [write.fields[0], ...write.fields.slice(1)];
      const rest = more.flatMap(([keys, other]) => [new FieldPath(...keys), other]);
      writer.update(write.ref, new FieldPath(...path), value, ...rest);
    }
  }
  if (!transaction) await batch.commit();
}

interface Writer {
  set(ref: DocumentReference, data: object, options: { merge?: boolean }): unknown;
  update(ref: DocumentReference, field: FieldPath, value: unknown, ...more: unknown[]): unknown;
  delete(ref: DocumentReference): unknown;
}
