import {
  type DocumentSnapshot,
  FieldPath,
  Filter,
  type Firestore,
  type Query,
  type QueryDocumentSnapshot,
  type Transaction,
  type WhereFilterOp,
} from 'firebase-admin/firestore';
import { docOf, type Field, field, paths } from './documents.js';
import type { Progress } from './progress.js';
import { PAGE_SIZE } from './settings.js';

export type Test = readonly [Field, WhereFilterOp, unknown] | { or: Test[][] };

/** A query as plain data, so that two can be compared. */
export type Search = ({ collection: unknown[] } | { group: string; under?: unknown[] }) & {
  where?: Test[];
  orderBy?: Array<readonly [Field, 'asc' | 'desc']>;
  limit?: number;
};

/** A reference to the document that these parts spell, if they spell one. */
export function reference(db: Firestore, ...parts: unknown[]): unknown {
  return paths(...parts).map((path) => db.doc(path))[0];
}

type Page = QueryDocumentSnapshot[];

/** What a search finds, a page at a time. It finds nothing where it lacks an id or a value. */
export async function* pages(
  db: Firestore,
  search: Search,
  progress?: Progress,
  read = async (query: Query): Promise<Page> => (await query.get()).docs,
): AsyncGenerator<Page> {
  const query = queryOf(db, search);
  if (!query) return;
  const limit = search.limit ?? Infinity;
  const { where = [], orderBy = [] } = search;
  const keys = [...where.flatMap(keysOf), ...orderBy.map(([by]) => by)];
  // In an object, a missing field differs from null.
  const position = (one: DocumentSnapshot | undefined) => [
    search,
    one?.ref.path,
    keys.map((at) => ({ value: field(docOf(one), ...at) })),
  ];
  let { after, passed } = (await progress?.start(position)) ?? { passed: 0 };
  while (passed < limit) {
    progress?.startPage(position, after, passed);
    const rest = after ? query.startAfter(after) : query;
    const page = await read(rest.limit(Math.min(limit - passed, PAGE_SIZE)));
    if (page.length > 0) yield page;
    if (page.length < PAGE_SIZE) return;
    after = page.at(-1);
    passed += page.length;
  }
}

/** Reads each page in a transaction of its own, so that it still holds when `write` commits. */
export async function inTransactions(
  db: Firestore,
  search: Search,
  progress: Progress,
  write: (commit: Transaction, page: Page) => Promise<void>,
): Promise<void> {
  const all = pages(db, search, progress, (query) =>
    db.runTransaction(async (commit) => {
      const { docs } = await commit.get(query);
      if (docs.length > 0) await write(commit, docs);
      return docs;
    }),
  );
  while (!(await all.next()).done) await progress.stopIfDue();
}

function queryOf(db: Firestore, search: Search): Query | undefined {
  const { where = [], orderBy = [] } = search;
  if (!where.every(isComplete)) return undefined;
  let query = scopeOf(db, search);
  for (const test of where) query = query?.where(filterOf(test));
  for (const [keys, way] of orderBy) query = query?.orderBy(new FieldPath(...keys), way);
  if (!('group' in search && search.under)) return query;
  // Documents sort by their paths, so those under one document lie side by side.
  const [above] = paths(...search.under);
  if (above === undefined) return undefined;
  return query?.orderBy(FieldPath.documentId()).startAt(above).endBefore(`${above}\0`);
}

function scopeOf(db: Firestore, search: Search): Query | undefined {
  if ('group' in search) return db.collectionGroup(search.group);
  return paths(...search.collection).map((path) => db.collection(path))[0];
}

function keysOf(test: Test): Field[] {
  return 'or' in test ? test.or.flat().flatMap(keysOf) : [test[0]];
}

function isComplete(test: Test): boolean {
  if ('or' in test) return test.or.flat().every(isComplete);
  const [, operator, value] = test;
  if (!['in', 'not-in', 'array-contains-any'].includes(operator)) return value !== undefined;
  return Array.isArray(value) && value.length > 0 && !value.includes(undefined);
}

function filterOf(test: Test): Filter {
  if ('or' in test) return Filter.or(...test.or.map((all) => Filter.and(...all.map(filterOf))));
  const [keys, operator, value] = test;
  return Filter.where(new FieldPath(...keys), operator, value);
}
