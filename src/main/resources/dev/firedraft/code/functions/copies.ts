import type { Firestore } from 'firebase-admin/firestore';
import { type Doc, docOf, type Field, field, fits, same, type Shape } from './documents.js';
import { type Edit, update } from './edits.js';
import type { Job } from './events.js';
import { resumable } from './progress.js';
import { inTransactions, type Search } from './searches.js';
import { isMap } from './values.js';

export interface Copy {
  field: Field;
  from: Field;
  /** What becomes of the copy when the source has no value. Without this it stays as it is. */
  absent?: 'removed' | 'null';
  /** The variants of the holder that have the copy, if not all do. */
  only?: { by: string; cases: string[] };
}

export interface Syncing {
  /** Finds every holder of a source's copies, and perhaps other documents. */
  search: (source: Doc, db: Firestore) => Search;
  shape: Shape;
  except?: Shape[];
  /** The document that a holder copies from. */
  original: (holder: Doc) => string[];
  copies: Copy[];
}

/**
 * An event only says that something changed. Each commit takes the values from the source as it
 * is then, so a late event cannot bring an old value back.
 */
export function syncing(spec: Syncing): Job {
  return async (db, change) => {
    const { path, before, after } = change;
    const changed = ({ from }: Copy) => !same(field(before, ...from), field(after, ...from));
    if (!after || !spec.copies.some(changed)) return;
    await resumable(db, change, [spec.shape, spec.copies], (progress) =>
      inTransactions(db, spec.search(after, db), progress, async (commit, page) => {
        const source = docOf(await commit.get(db.doc(path)));
        for (const snapshot of page) {
          const holder = docOf(snapshot);
          if (source && holder && holds(spec, holder, path)) {
            update(commit, snapshot.ref, stale(spec.copies, holder, source));
          }
        }
      }),
    );
  };
}

/** What a copy must hold; nothing where it is left as it is. */
export function copied(copy: Copy, source: Doc | undefined): Edit[] {
  const value = field(source, ...copy.from);
  if (value !== undefined || copy.absent === 'removed') return [[copy.field, value]];
  return copy.absent === 'null' ? [[copy.field, null]] : [];
}

function holds(spec: Syncing, holder: Doc, source: string): boolean {
  return (
    fits(holder, spec.shape) &&
    !spec.except?.some((shape) => fits(holder, shape)) &&
    spec.original(holder)[0] === source
  );
}

function stale(copies: Copy[], holder: Doc, source: Doc): Edit[] {
  return copies
    .filter(({ only }) => !only || only.cases.some((name) => name === field(holder, only.by)))
    .filter((copy) => isMap(field(holder, ...copy.field.slice(0, -1))))
    .flatMap((copy) => copied(copy, source))
    .filter(([keys, value]) => !same(field(holder, ...keys), value));
}
