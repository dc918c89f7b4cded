import type { DocumentReference, DocumentSnapshot, Firestore } from 'firebase-admin/firestore';
import type { Change } from './events.js';
import { digest, expiry, marker } from './markers.js';
import { OPTIONS } from './settings.js';

/** A run starts no page after this, which leaves it two minutes for the one in hand. */
const RUN_MILLIS = (OPTIONS.timeoutSeconds - 120) * 1000;

/** Where an earlier run of the same event stopped. */
interface Stop {
  stage: string;
  /** The last document that it finished, and where that stood in which search. */
  path: string;
  position: string;
  passed: number;
}

type Position = (document: DocumentSnapshot) => unknown;

/** Lets work that is too long for one run go on in the retry, which would otherwise never end. */
export class Progress {
  /** Whether the page in hand is the last of this run. */
  stopping = false;
  private stage = '';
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

  /** If the last document has gone, or sorts elsewhere now, the search starts anew. */
  async start(positionOf: Position): Promise<{ after?: DocumentSnapshot; passed: number }> {
    const { stop } = this;
    if (stop?.stage !== this.stage) return { passed: 0 };
    const after = await this.note.firestore.doc(stop.path).get();
    const stands = after.exists && digest(positionOf(after)) === stop.position;
    return stands ? { after, passed: stop.passed } : { passed: 0 };
  }

  startPage(): void {
    this.stopping = performance.now() >= this.deadline;
  }

  /** Throws once the run has had its time, since only a failure is retried. */
  async endPage(positionOf: Position, last: DocumentSnapshot, passed: number): Promise<void> {
    if (!this.stopping) return;
    const position = digest(positionOf(last));
    const stop: Stop = { stage: this.stage, path: last.ref.path, position, passed };
    await this.note.set({ ...stop, ...expiry() });
    throw new Error(`Out of time after ${passed} documents. The retry goes on from there.`);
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
