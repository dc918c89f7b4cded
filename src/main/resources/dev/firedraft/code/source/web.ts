import {
  collection,
  collectionGroup,
  type CollectionReference,
  doc,
  DocumentReference,
  type Firestore,
  type Query,
} from 'firebase/firestore';

export type { DocumentReference, VectorValue } from 'firebase/firestore';

export function documentAt<T>(db: Firestore, ...ids: string[]): DocumentReference<T> {
  return doc(db, pathOf(ids)) as DocumentReference<T>;
}

export function collectionAt<T>(db: Firestore, ...ids: string[]): CollectionReference<T> {
  return collection(db, pathOf(ids)) as CollectionReference<T>;
}

export function groupOf<T>(db: Firestore, id: string): Query<T> {
  return collectionGroup(db, id) as Query<T>;
}

/** An automatic id, as Firestore makes them. */
export function newId(db: Firestore): string {
  return doc(collection(db, 'any')).id;
}

export function isReference(value: unknown): value is DocumentReference {
  return value instanceof DocumentReference;
}

/** An id with a slash in it would lead to another document. */
function pathOf(ids: readonly string[]): string {
  for (const id of ids) {
    if (typeof id !== 'string' || id === '' || id.includes('/')) {
      throw new Error(`Not an id: ${JSON.stringify(id)}, in ${ids.join('/')}`);
    }
  }
  return ids.join('/');
}
