import {
  type CollectionReference,
  DocumentReference,
  type FieldValue,
  type Firestore,
  type Query,
} from 'firebase-admin/firestore';

export type { DocumentReference } from 'firebase-admin/firestore';
export type VectorValue = ReturnType<typeof FieldValue.vector>;

export function documentAt<T>(db: Firestore, ...ids: string[]): DocumentReference<T> {
  return db.doc(pathOf(ids)) as DocumentReference<T>;
}

export function collectionAt<T>(db: Firestore, ...ids: string[]): CollectionReference<T> {
  return db.collection(pathOf(ids)) as CollectionReference<T>;
}

export function groupOf<T>(db: Firestore, id: string): Query<T> {
  return db.collectionGroup(id) as Query as Query<T>;
}

/** An automatic id, as Firestore makes them. */
export function newId(db: Firestore): string {
  return db.collection('any').doc().id;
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
