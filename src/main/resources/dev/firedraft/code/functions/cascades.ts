import type { DocumentReference, DocumentSnapshot, Firestore } from 'firebase-admin/firestore';
import type { Job } from './events.js';
import { pages } from './searches.js';

/** Documents that go with their parent. */
export interface Leftover {
  collection: string;
  /** The id of a fixed document. */
  id?: string;
  /** In a root collection, the field that holds the parent's id. */
  parentId?: readonly string[];
  below?: Leftover[];
}

/**
 * Deletes from the bottom up, so that a run which is cut off can find the rest again. Where the
 * parent has been created again, all that was written since then stays.
 */
export function cascading(leftovers: Leftover[]): Job {
  return async (db, { path }) => sweep(db, db.doc(path), db.doc(path), leftovers);
}

async function sweep(
  db: Firestore,
  deleted: DocumentReference,
  parent: DocumentReference,
  leftovers: Leftover[],
): Promise<void> {
  for (const { collection, id, parentId, below = [] } of leftovers) {
    if (id !== undefined) {
      const fixed = parent.collection(collection).doc(id);
      await sweep(db, deleted, fixed, below);
      await remove(db, deleted, [fixed]);
      continue;
    }
    const found = parentId
      ? pages(db, { collection: [collection], where: [[parentId, '==', parent.id]] })
      : pages(db, { collection: [...parent.path.split('/'), collection] });
    for await (const page of found) {
      const documents = page.map(({ ref }) => ref);
      for (const document of documents) await sweep(db, deleted, document, below);
      await remove(db, deleted, documents);
    }
  }
}

function remove(db: Firestore, deleted: DocumentReference, documents: DocumentReference[]) {
  return db.runTransaction(async (commit) => {
    const { createTime } = await commit.get(deleted);
    const isOlder = ({ updateTime }: DocumentSnapshot) =>
      updateTime && createTime && updateTime.valueOf() < createTime.valueOf();
    const stale = createTime
      ? (await commit.getAll(...documents)).filter(isOlder).map(({ ref }) => ref)
      : documents;
    for (const document of stale) commit.delete(document);
  });
}
