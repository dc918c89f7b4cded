import type { Firestore, Transaction } from 'firebase-admin/firestore';
import { type Copy, copied } from './copies.js';
import { type Doc, docOf, field, ids, same } from './documents.js';
import { type Edit, merge } from './edits.js';
import type { Job } from './events.js';
import { type Progress, resumable } from './progress.js';
import { pages, type Search } from './searches.js';
import { PAGE_SIZE } from './settings.js';

export interface Feeding {
  audience: (source: Doc, db: Firestore) => Search;
  /** Where a document of the audience holds its recipients. */
  recipient: (reader: Doc) => unknown;
  /** A recipient beside the audience. */
  author?: (source: Doc) => unknown;
  entry: (source: Doc, recipient: string) => string[];
  /** What an entry takes from its source. */
  copies: Copy[];
  /** The fields of an entry that name its source or its recipient. */
  names?: (source: Doc, recipient: string, db: Firestore) => Record<string, unknown>;
  /** What it takes from other documents. */
  lookups?: Array<{ original: (entry: Doc) => string[]; copies: Copy[] }>;
  /** What a new entry starts with, and what one that is there keeps. */
  initial?: Record<string, unknown>;
  /** The recipients in one commit. */
  chunkSize?: number;
}

/**
 * An entry's id follows from its source, and each commit reads the source as it is then. So a
 * repeat writes the same entries again, and a late event neither revives nor removes any.
 */
export function feeding(spec: Feeding): Job {
  return async (db, change) => {
    const { before, after } = change;
    const source = after ?? before;
    if (!source || (before && after && !altersEntries(spec, before, after))) return;
    await resumable(db, change, spec.entry(source, 'any'), (progress) =>
      (after ? deliver : withdraw)({ db, spec, progress }, source),
    );
  };
}

interface Run {
  db: Firestore;
  spec: Feeding;
  progress: Progress;
}

function altersEntries({ copies }: Feeding, before: Doc, after: Doc): boolean {
  return copies.some(({ from }) => !same(field(before, ...from), field(after, ...from)));
}

async function deliver(run: Run, told: Doc): Promise<void> {
  const { db, spec, progress } = run;
  progress.enter('deliver');
  for await (const chunk of recipients(run, told)) {
    const source = await db.runTransaction(async (commit) => {
      const now = docOf(await commit.get(db.doc(told.path)));
      if (now && sameEntries(run, told, now)) await write(db, commit, spec, now, chunk);
      return now;
    });
    if (!source) return;
    if (!sameEntries(run, told, source)) return deliver(run, source);
  }
}

async function withdraw(run: Run, gone: Doc): Promise<void> {
  const { db, progress } = run;
  let successor = progress.stoppedIn('deliver') ? undefined : await deleteEntries(run, gone);
  // A retry may have had no commit left to see it in.
  if (progress.stoppedIn('deliver') || progress.stoppedIn('withdraw')) {
    successor = docOf(await db.doc(gone.path).get());
  }
  // A new source has the old one's id, and some of the deleted entries may have been its own.
  if (successor) await deliver(run, successor);
}

/** Returns the source that has taken the place of this one, if any has. */
async function deleteEntries(run: Run, gone: Doc): Promise<Doc | undefined> {
  const { db, spec, progress } = run;
  progress.enter('withdraw');
  let successor: Doc | undefined;
  for await (const chunk of recipients(run, gone)) {
    successor = await db.runTransaction(async (commit) => {
      const now = docOf(await commit.get(db.doc(gone.path)));
      if (!now || !sameEntries(run, gone, now)) {
        chunk.flatMap((id) => spec.entry(gone, id)).forEach((path) => commit.delete(db.doc(path)));
      }
      return now;
    });
    if (successor && sameEntries(run, gone, successor)) break;
  }
  return successor;
}

/** Whether two versions of a source go to the same places. */
function sameEntries({ db, spec }: Run, one: Doc, other: Doc): boolean {
  const places = (doc: Doc) => [spec.audience(doc, db), spec.author?.(doc), spec.entry(doc, 'any')];
  return same(places(one), places(other));
}

/** Each recipient once, in chunks that one commit can write. */
async function* recipients({ db, spec, progress }: Run, source: Doc): AsyncGenerator<string[]> {
  const size = spec.chunkSize ?? PAGE_SIZE;
  const waiting = ids(spec.author?.(source));
  const seen = new Set(waiting);
  for await (const page of pages(db, spec.audience(source, db), progress)) {
    const readers = page.flatMap((snapshot) => docOf(snapshot) ?? []);
    const all = [...new Set(readers.flatMap((reader) => ids(spec.recipient(reader))))];
    for (const id of all.slice(progress.doneOf(all))) {
      if (!seen.has(id)) waiting.push(id);
      seen.add(id);
    }
    while (waiting.length >= size) {
      yield waiting.splice(0, size);
      // Whoever was left over from earlier pages has been in that chunk.
      const [next] = waiting;
      await progress.stopIfDue(all, next === undefined ? all.length : all.indexOf(next));
    }
  }
  if (waiting.length > 0) yield waiting;
}

async function write(
  db: Firestore,
  commit: Transaction,
  spec: Feeding,
  source: Doc,
  chunk: string[],
): Promise<void> {
  const { lookups = [], initial } = spec;
  const carried = spec.copies.flatMap((copy) => copied(copy, source));
  const entries = chunk.flatMap((id) => {
    const edits = [...carried, ...editsOf(spec.names?.(source, id, db))];
    const data = Object.fromEntries(edits.map(([[key = ''], value]) => [key, value]));
    return spec.entry(source, id).map((path) => ({ path, data, edits }));
  });
  const read = await readAll(db, commit, [
    ...entries.flatMap((entry) => lookups.flatMap(({ original }) => original(entry).slice(0, 1))),
    ...(initial ? entries.map(({ path }) => path) : []),
  ]);
  for (const entry of entries) {
    const lookedUp = lookups.flatMap(({ original, copies }) =>
      copies.flatMap((copy) => copied(copy, read.get(original(entry)[0] ?? ''))),
    );
    const first = read.get(entry.path) ? [] : editsOf(initial);
    merge(commit, db.doc(entry.path), [...entry.edits, ...lookedUp, ...first]);
  }
}

function editsOf(fields: Record<string, unknown> = {}): Edit[] {
  return Object.entries(fields).map(([key, value]) => [[key], value]);
}

async function readAll(db: Firestore, commit: Transaction, paths: string[]) {
  const wanted = [...new Set(paths)].map((path) => db.doc(path));
  const found = wanted.length === 0 ? [] : await commit.getAll(...wanted);
  return new Map(found.map((one) => [one.ref.path, docOf(one)]));
}
