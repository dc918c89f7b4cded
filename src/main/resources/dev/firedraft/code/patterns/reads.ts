import {
  onDocument,
  onQuery,
  type Query,
  readDocument,
  readQuery,
  type Snapshot,
  Timestamp,
  type Transaction,
  under,
} from './calls.js';
import { type DocumentReference, isReference } from './sdk.js';
import { numberAt, valueAt } from './values.js';

/** A document that a get or a query has returned. */
export interface Found<T> {
  id: string;
  ref: DocumentReference<T>;
  data: T;
  snapshot: Snapshot<T>;
}

/** With the totals of its sharded counters. */
export type Totalled<T, K extends string> = Found<T> & { totals: Record<K, number> };

export interface Page<F extends { snapshot: unknown }> {
  items: F[];
  /** The cursor for the next page; undefined after the last. */
  next: F['snapshot'] | undefined;
}

/** How the results of several queries become those of one. */
export interface Merging<T> {
  orderBy?: [string[], 'asc' | 'desc'][];
  keep?: (found: Found<T>) => boolean;
  offset?: number;
  limit?: number;
  limitToLast?: number;
}

export type Unsubscribe = () => void;
type Source<R> = (next: (result: R) => void, fail: (error: Error) => void) => Unsubscribe;

function found<T>(snapshot: Snapshot<T>): Found<T> {
  return { id: snapshot.id, ref: snapshot.ref, data: snapshot.data(), snapshot };
}

export async function getOne<T>(
  ref: DocumentReference<T>,
  transaction?: Transaction,
): Promise<Found<T> | undefined> {
  const snapshot = await readDocument(ref, transaction);
  return snapshot && found(snapshot);
}

export async function getAll<T>(query: Query<T>, transaction?: Transaction): Promise<Found<T>[]> {
  return (await readQuery(query, transaction)).map(found);
}

export async function getMerged<T>(
  queries: Query<T>[],
  merging: Merging<T>,
  transaction?: Transaction,
): Promise<Found<T>[]> {
  return merge(await Promise.all(queries.map((query) => getAll(query, transaction))), merging);
}

/** Runs a step for each item at once, and returns all that they find. */
export async function forEach<I, R>(
  items: readonly I[],
  step: (item: I) => Promise<R | R[] | undefined>,
): Promise<R[]> {
  const results: (R | R[] | undefined)[] = await Promise.all(items.map(step));
  return results.flatMap((result) => result ?? []);
}

/** Firestore takes only so many values in one filter. */
export function chunks<V>(values: readonly V[], size: number): V[][] {
  const distinct = [...new Set(values)];
  const count = Math.ceil(distinct.length / size);
  return Array.from({ length: count }, (_, at) => distinct.slice(at * size, (at + 1) * size));
}

export function pageOf<F extends { snapshot: unknown }>(
  items: F[],
  size: number,
  backwards = false,
): Page<F> {
  const edge = backwards ? items[0] : items[items.length - 1];
  return { items, next: items.length < size ? undefined : edge?.snapshot };
}

/** Reads the shards of each counter, which are named by the id of their collection. */
export async function withTotals<T, K extends string>(
  document: Found<T>,
  shards: Record<K, string>,
): Promise<Totalled<T, K>> {
  const totals = await Promise.all(
    Object.entries<string>(shards).map(async ([counter, id]) => {
      const all = await readQuery(under(document.ref, id));
      return [counter, all.reduce((sum, shard) => sum + numberAt(shard.data(), ['count']), 0)];
    }),
  );
  return { ...document, totals: Object.fromEntries(totals) as Record<K, number> };
}

export function watchOne<T>(ref: DocumentReference<T>): Source<Found<T> | undefined> {
  return (next, fail) => onDocument(ref, (snapshot) => next(snapshot && found(snapshot)), fail);
}

export function watchAll<T>(query: Query<T>): Source<Found<T>[]> {
  return (next, fail) => onQuery(query, (snapshots) => next(snapshots.map(found)), fail);
}

export function watchMerged<T>(queries: Query<T>[], merging: Merging<T>): Source<Found<T>[]> {
  return watchEach(queries.map(watchAll), (results) => merge(results, merging));
}

/** Reports once every source has answered, and then whenever one changes. */
export function watchEach<R, S>(sources: Source<R>[], join: (results: R[]) => S): Source<S> {
  return (next, fail) => {
    const latest = new Map<number, R>();
    const report = () => next(join(sources.map((_, at) => latest.get(at) as R)));
    const stops = sources.map((source, at) =>
      source((result) => {
        if (latest.set(at, result).size === sources.length) report();
      }, fail),
    );
    if (sources.length === 0) report();
    return () => stops.forEach((stop) => stop());
  };
}

/** Completes each result before it is reported, and drops one that a later one has overtaken. */
export function completing<R, S>(source: Source<R>, complete: (result: R) => Promise<S>): Source<S> {
  return (next, fail) => {
    let turn = 0;
    const stop = source((result) => {
      const own = ++turn;
      complete(result).then((whole) => own === turn && next(whole), fail);
    }, fail);
    return () => {
      turn++;
      stop();
    };
  };
}

/** Without `onError`, a failure is thrown, so that it is not lost. */
export function listen<R>(
  source: Source<R>,
  onChange: (result: R) => void,
  onError?: (error: Error) => void,
): Unsubscribe {
  return source(onChange, (error) => (onError ? onError(error) : void Promise.reject(error)));
}

/** Listens, and waits for the first result, which a later step needs. */
export function listenAndWait<R>(
  source: Source<R>,
  onChange: (result: R) => void,
  onError?: (error: Error) => void,
): Promise<[R, Unsubscribe]> {
  return new Promise((resolve, reject) => {
    let fail = reject;
    const stop: Unsubscribe = source(
      (result) => {
        onChange(result);
        fail = onError ?? ((error) => void Promise.reject(error));
        queueMicrotask(() => resolve([result, stop]));
      },
      (error) => fail(error),
    );
  });
}

/** Gathers the listeners that a pattern opens, and stops them all if one of its steps fails. */
export async function withListeners<R extends object>(
  steps: (stops: Unsubscribe[]) => Promise<R>,
): Promise<R & { unsubscribe: Unsubscribe }> {
  const stops: Unsubscribe[] = [];
  const unsubscribe = () => stops.forEach((stop) => stop());
  try {
    return { ...(await steps(stops)), unsubscribe };
  } catch (error) {
    unsubscribe();
    throw error;
  }
}

function merge<T>(results: Found<T>[][], merging: Merging<T>): Found<T>[] {
  const { orderBy = [], keep = () => true, offset = 0, limit = Infinity, limitToLast } = merging;
  const all = [...new Map(results.flat().map((one) => [one.ref.path, one])).values()].filter(keep);
  const sign = (direction?: string) => (direction === 'desc' ? -1 : 1);
  all.sort((one, other) => {
    for (const [path, direction] of orderBy) {
      const at = ({ ref, data }: Found<T>) => (path[0] === '__name__' ? ref : valueAt(data, path));
      const order = compare(at(one), at(other));
      if (order !== 0) return sign(direction) * order;
    }
    return sign(orderBy[orderBy.length - 1]?.[1]) * compare(one.ref, other.ref);
  });
  return limitToLast === undefined ? all.slice(offset, offset + limit) : all.slice(-limitToLast);
}

/** Firestore's order: by type, and then by value. Bytes, points and maps count as equal. */
function compare(one: unknown, other: unknown): number {
  const [first, second] = [sortKey(one), sortKey(other)];
  const at = first.findIndex((part, index) => part !== second[index]);
  if (at < 0 || at >= second.length) return first.length - second.length;
  return (first[at] ?? 0) < (second[at] ?? 0) ? -1 : 1;
}

function sortKey(value: unknown): number[] {
  const points = (text: string) => [...text].map((letter) => letter.codePointAt(0) ?? 0);
  if (value === null || value === undefined) return [0];
  if (typeof value === 'boolean') return [1, Number(value)];
  if (typeof value === 'number') return Number.isNaN(value) ? [2] : [3, value];
  if (value instanceof Timestamp) return [4, value.seconds, value.nanoseconds];
  if (typeof value === 'string') return [5, ...points(value)];
  if (isReference(value)) return [6, ...value.path.split('/').flatMap((id) => [...points(id), -1])];
  return Array.isArray(value) ? [7, ...value.flatMap((part) => [...sortKey(part), -1])] : [8];
}
