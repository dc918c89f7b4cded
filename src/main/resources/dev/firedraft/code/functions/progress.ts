import type { DocumentReference, DocumentSnapshot, Firestore } from 'firebase-admin/firestore';
import type { Change } from './events.js';
import { digest, expiry, marker } from './markers.js';
import { OPTIONS } from './settings.js';

/** A run stops at the first commit after this, which leaves two minutes for a slow one. */
const RUN_MILLIS = (OPTIONS.timeoutSeconds - 120) * 1000;

/** Where a page of a search starts. */
interface Place {
  /** The document before it, or nothing for the first page. */
  path: string;
  /** The search, and where that document stood in it. */
  position: string;
  passed: number;
}

/** Where an earlier run of the same event stopped. */
interface Stop extends Place {
  stage: string;
  /** The work of that page, and how much of it was done. */
  work: string;
  done: number;
}

type Position = (document: DocumentSnapshot | undefined) => unknown;

/** Lets work that is too long for one run go on in the retry, which would otherwise never end. */
export class Progress {
  private stage = '';
  private place: Place = { path: '', position: '', passed: 0 };
  private readonly deadline = performance.now() + RUN_MILLIS;
  private readonly note: DocumentReference;
  private readonly stop: Stop | undefined;

  constructor(note: DocumentReference, stop: Stop | undefined) {
    this.note = note;
    this.stop = stop;
  }

  /** Names the part of the job that follows. */
  enter(stage: string): void {
    this.stage = stage;
  }

  stoppedIn(stage: string): boolean {
    return this.stop?.stage === stage;
  }

  /** If the document before the page has gone, or sorts elsewhere now, the search starts anew. */
  async start(positionOf: Position): Promise<{ after?: DocumentSnapshot; passed: number }> {
    const { stop } = this;
    if (stop?.stage !== this.stage || stop.path === '') return { passed: 0 };
    const after = await this.note.firestore.doc(stop.path).get();
    const stands = after.exists && digest(positionOf(after)) === stop.position;
    return stands ? { after, passed: stop.passed } : { passed: 0 };
  }

  startPage(positionOf: Position, after: DocumentSnapshot | undefined, passed: number): void {
    this.place = { path: after?.ref.path ?? '', position: digest(positionOf(after)), passed };
  }

  /** How much of the work of the page in hand an earlier run did. */
  doneOf(work: string[]): number {
    const { stop, stage, place } = this;
    const isSamePage = stop?.stage === stage && stop.position === place.position;
    return isSamePage && stop.work === digest(work) ? stop.done : 0;
  }

  /** Throws once the run has had its time, since only a failure is retried. */
  async stopIfDue(work: string[] = [], done = 0): Promise<void> {
    if (performance.now() < this.deadline) return;
    const stop: Stop = { ...this.place, stage: this.stage, work: digest(work), done };
    await this.note.set({ ...stop, ...expiry() });
    throw new Error(`Out of time after ${stop.passed} documents. The retry goes on from there.`);
  }
}

/** `job` tells the work from that of other triggers on the same event. */
export async function resumable(
  db: Firestore,
  change: Change,
  job: unknown,
  work: (progress: Progress) => Promise<void>,
): Promise<void> {
  const note = marker(db, change.id, job);
  // No run of a younger event can have run out of time, so that one costs no read.
  const isOld = Date.now() - change.time >= RUN_MILLIS;
  const stop = isOld ? ((await note.get()).data() as Stop | undefined) : undefined;
  await work(new Progress(note, stop));
  if (stop) await note.delete();
}
