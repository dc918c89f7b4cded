import { randomInt } from 'node:crypto';
import {
  type DocumentReference,
  FieldValue,
  type Firestore,
  GrpcStatus,
  type Transaction,
} from 'firebase-admin/firestore';
import type { Doc, Field } from './documents.js';
import { type Edit, merge, update } from './edits.js';
import type { Job } from './events.js';
import { expiry, marker } from './markers.js';
import { numberAt } from './values.js';

export interface Counting {
  /** The documents in which a source is counted. */
  holders: (source: Doc) => string[];
  /** One without `sum` counts the sources. */
  counters: Array<{ field: Field; sum?: Field }>;
  /** The holder is a summary document, which its first increment creates. */
  summary?: boolean;
  shards?: { collection: string; count: number; field: string };
  /** Nothing is counted while the document at this depth of the holder's path is missing. */
  needsDepth?: number;
}

/**
 * Increments add up in any order. Each is committed with a marker that can be created only once,
 * so an event that comes again changes nothing.
 */
export function counting(spec: Counting): Job {
  return async (db, { id, before, after }) => {
    const holdersOf = (source: Doc | undefined) => new Set(source && spec.holders(source));
    const left = holdersOf(before);
    const joined = holdersOf(after);
    for (const holder of new Set([...left, ...joined])) {
      const steps = spec.counters.map(({ field, sum }) => {
        const added = joined.has(holder) ? amount(after, sum) : 0;
        return { field, by: added - (left.has(holder) ? amount(before, sum) : 0) };
      });
      if (steps.some(({ by }) => by !== 0)) await moveOnce(db, spec, id, holder, steps);
    }
  };
}

interface Step {
  field: Field;
  by: number;
}

function amount(source: Doc | undefined, sum: Field | undefined): number {
  const value = sum ? numberAt(source?.data, sum) : 1;
  return Number.isFinite(value) ? value : 0;
}

async function moveOnce(
  db: Firestore,
  spec: Counting,
  event: string,
  holder: string,
  steps: Step[],
): Promise<void> {
  const fields = steps.map(({ field }) => field);
  const needed = spec.needsDepth && holder.split('/', 2 * spec.needsDepth).join('/');
  try {
    await db.runTransaction(async (commit) => {
      if (needed && !(await commit.get(db.doc(needed))).exists) return;
      commit.create(marker(db, event, holder, fields), expiry());
      move(commit, spec, db.doc(holder), steps);
    });
  } catch (error) {
    const code = error instanceof Error && 'code' in error ? error.code : undefined;
    const isRepeat = code === GrpcStatus.ALREADY_EXISTS;
    const lacksHolder = code === GrpcStatus.NOT_FOUND;
    if (!isRepeat && !lacksHolder) throw error;
  }
}

function move(commit: Transaction, spec: Counting, holder: DocumentReference, steps: Step[]): void {
  const { shards, summary } = spec;
  const edits = steps.map(({ field, by }): Edit => {
    return [shards ? [shards.field] : field, FieldValue.increment(by)];
  });
  if (shards) {
    merge(commit, holder.collection(shards.collection).doc(`${randomInt(shards.count)}`), edits);
  } else if (summary) {
    merge(commit, holder, edits);
  } else {
    update(commit, holder, edits);
  }
}
