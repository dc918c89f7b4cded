import {
  type Firestore,
  increment,
  inTransaction,
  send,
  type Transaction,
  type WithFieldValue,
  type Write,
} from './calls.js';
import { type Found, getOne } from './reads.js';
import { documentAt, type DocumentReference } from './sdk.js';
import { idsIn, isMap, merged, numberAt, required, valueAt } from './values.js';

/**
 * Moves the counters and the claims that go with one document. A write calls it with -1 for the
 * document as it was, and with 1 for the document as it will be.
 */
export type Ties = (commit: Commit, ref: Path, document: unknown, sign: 1 | -1) => void;

/** What to write, or a function that works it out from what the transaction has read. */
export type DataOrFunction<Data, Read> = Data | ((read: Read) => Data);

interface Path {
  path: string;
}

type Known = { ref: Path; data: unknown } | undefined;
type Fields = [string[], unknown][];

class Increment {
  constructor(readonly by: number) {}
}

class Members {
  constructor(readonly changes: Record<string, unknown>) {}
}

/** In an update: adds to a number. */
export function add(by: number): Increment {
  return new Increment(by);
}

/** In an update: changes some members of a map, and leaves the others. */
export function within(changes: Record<string, unknown>): Members {
  return new Members(changes);
}

/** Writes that succeed or fail together, with one write to each counter's document. */
export class Commit {
  private readonly writes: Write[] = [];
  private readonly documents = new Map<string, Promise<unknown>>();
  private readonly counts = new Map<string, { ref: Path; path: string[]; by: number }>();
  private readonly claims = new Map<string, { ref: Path; id: string; by: number }>();
  private readonly mayBeMissing = new Set<string>();

  /** @param known documents that have been read already, and need no second read */
  constructor(
    private readonly db: Firestore,
    known: (Known | Known[])[] = [],
    readonly transaction?: Transaction,
  ) {
    for (const one of known.flat()) {
      if (one) this.documents.set(one.ref.path, Promise.resolve(one.data));
    }
  }

  async get<T>(ref: DocumentReference<T>): Promise<Found<T> | undefined> {
    const found = await getOne(ref, this.transaction);
    this.documents.set(ref.path, Promise.resolve(found?.data));
    return found;
  }

  /** A document as it is before this commit. It is read once at most. */
  stored(ref: Path): Promise<unknown> {
    const known =
      this.documents.get(ref.path) ??
      getOne(this.untyped(ref), this.transaction).then((found) => found?.data);
    this.documents.set(ref.path, known);
    return known;
  }

  /** A field of the document that a copy is taken from, which this commit may itself create. */
  async copy<V>(source: Path | undefined, path: string[]): Promise<V> {
    const written = source && this.lastWriteTo(source);
    const document =
      source && (written && 'data' in written ? written.data : await this.stored(source));
    return (source && valueAt(required(document, source.path), path)) as V;
  }

  create<T>(ref: DocumentReference<T>, document: WithFieldValue<T>, ties?: Ties): void {
    this.put('create', ref, document, ties);
  }

  set<T>(ref: DocumentReference<T>, document: WithFieldValue<T>, ties?: Ties, was?: unknown): void {
    if (was) ties?.(this, ref, was, -1);
    this.put('set', ref, document, ties);
  }

  update(ref: Path, changes: Record<string, unknown>, ties?: Ties, was?: unknown): void {
    this.change('update', ref, changes, ties, was);
  }

  /** An update that creates the document where it is missing. */
  merge(ref: Path, changes: Record<string, unknown>, ties?: Ties, was?: unknown): void {
    this.change('merge', ref, changes, ties, was);
  }

  delete(ref: Path, ties?: Ties, was?: unknown): void {
    if (was) ties?.(this, ref, was, -1);
    this.writes.push({ kind: 'delete', ref: this.untyped(ref) });
  }

  count(ref: Path, path: string[], by: number): void {
    const key = JSON.stringify([ref.path, path]);
    this.counts.set(key, { ref, path, by: by + (this.counts.get(key)?.by ?? 0) });
  }

  /** The same in a document that the first count creates. */
  countInto(ref: Path, path: string[], by: number): void {
    this.mayBeMissing.add(ref.path);
    this.count(ref, path, by);
  }

  /** Adds to one of a counter's shards, chosen at random once for this commit. */
  countInShard(holder: Path, collectionId: string, shards: number, by: number): void {
    const stem = `${holder.path}/${collectionId}/`;
    const chosen = [...this.mayBeMissing].find((path) => path.startsWith(stem));
    this.countInto({ path: chosen ?? stem + Math.floor(Math.random() * shards) }, ['count'], by);
  }

  /** Claims a unique value for a document or, with -1, gives it up. */
  claim(holder: Path, collectionId: string, value: unknown, sign: 1 | -1): void {
    const ids = holder.path.split('/');
    const id = ids[ids.length - 1] ?? '';
    for (const taken of idsIn(value)) {
      const ref = { path: [...ids.slice(0, -2), collectionId, taken].join('/') };
      const key = JSON.stringify([ref.path, id]);
      this.claims.set(key, { ref, id, by: sign + (this.claims.get(key)?.by ?? 0) });
    }
  }

  async send(): Promise<void> {
    for (const { ref, path, by } of this.counts.values()) {
      if (by !== 0) this.addCount(ref, path, by);
    }
    for (const { ref, id, by } of [...this.claims.values()].sort((a, b) => a.by - b.by)) {
      if (by < 0) this.delete(ref);
      if (by > 0) this.put('create', ref, { id });
    }
    const sent = (value: unknown) => (value instanceof Increment ? increment(value.by) : value);
    const writes = this.writes.map<Write>((write) =>
      'fields' in write
        ? { ...write, fields: write.fields.map(([path, value]) => [path, sent(value)]) }
        : write,
    );
    await send(this.db, writes, this.transaction);
  }

  private put(kind: 'create' | 'set', ref: Path, document: unknown, ties?: Ties): void {
    const data = merged([], withoutUndefined(document));
    this.writes.push({ kind, ref: this.untyped(ref), data });
    ties?.(this, ref, data, 1);
  }

  private change(
    kind: 'update' | 'merge',
    ref: Path,
    changes: Record<string, unknown>,
    ties?: Ties,
    was?: unknown,
  ): void {
    const fields = fieldsOf(changes, []);
    this.writes.push({ kind, ref: this.untyped(ref), fields });
    const values: Fields = fields.map(([path, value]) => [
      path,
      value instanceof Increment ? numberAt(was, path) + value.by : value,
    ]);
    if (was) ties?.(this, ref, was, -1);
    ties?.(this, ref, merged(values, was), 1);
  }

  private addCount(ref: Path, path: string[], by: number): void {
    const write = this.lastWriteTo(ref);
    if (!write) {
      const kind = this.mayBeMissing.has(ref.path) ? 'merge' : 'update';
      this.writes.push({ kind, ref: this.untyped(ref), fields: [[path, add(by)]] });
    } else if ('data' in write) {
      write.data = merged([[path, numberAt(write.data, path) + by]], write.data);
    } else if ('fields' in write) {
      write.fields.push([path, add(by)]);
    }
  }

  private lastWriteTo(ref: Path): Write | undefined {
    return this.writes.filter((write) => write.ref.path === ref.path).pop();
  }

  private untyped(ref: Path): DocumentReference {
    return documentAt(this.db, ...ref.path.split('/'));
  }
}

/** Firestore runs the body again when another write gets in between, so it must have no effect. */
export function transact<R>(db: Firestore, body: (commit: Commit) => Promise<R>): Promise<R> {
  return inTransaction(db, async (transaction) => {
    const commit = new Commit(db, [], transaction);
    const result = await body(commit);
    await commit.send();
    return result;
  });
}

function fieldsOf(changes: Record<string, unknown>, above: string[]): Fields {
  return Object.entries(changes).flatMap(([key, value]): Fields => {
    if (value instanceof Members) return fieldsOf(value.changes, [...above, key]);
    return value === undefined ? [] : [[[...above, key], withoutUndefined(value)]];
  });
}

/** An optional field that is left out is no value, and Firestore would refuse it as one. */
function withoutUndefined(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutUndefined);
  if (!isMap(value)) return value;
  const entries = Object.entries(value).filter(([, inner]) => inner !== undefined);
  return Object.fromEntries(entries.map(([key, inner]) => [key, withoutUndefined(inner)]));
}
