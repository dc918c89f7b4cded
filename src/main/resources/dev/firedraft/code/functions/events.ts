import { getApps, initializeApp } from 'firebase-admin/app';
import { type DocumentSnapshot, type Firestore, getFirestore } from 'firebase-admin/firestore';
import {
  onDocumentCreated,
  onDocumentDeleted,
  onDocumentUpdated,
  onDocumentWritten,
} from 'firebase-functions/v2/firestore';
import { type Doc, docOf, fits, type Shape } from './documents.js';
import { OPTIONS } from './settings.js';

/** One write of one document. It may be told twice, late, or after a later one. */
export interface Change {
  /** The same each time that it is told. */
  id: string;
  /** When the write was made, in milliseconds. */
  time: number;
  path: string;
  before: Doc | undefined;
  after: Doc | undefined;
}

/** What a trigger does. One that throws is run again from its start. */
export type Job = (db: Firestore, change: Change) => Promise<void>;

export function onCreate(document: string, job: Job) {
  return onDocumentCreated({ ...OPTIONS, document }, (event) =>
    run(job, event, undefined, event.data),
  );
}

export function onUpdate(document: string, job: Job) {
  return onDocumentUpdated({ ...OPTIONS, document }, (event) =>
    run(job, event, event.data?.before, event.data?.after),
  );
}

export function onDelete(document: string, job: Job) {
  return onDocumentDeleted({ ...OPTIONS, document }, (event) =>
    run(job, event, event.data, undefined),
  );
}

export function onWrite(document: string, job: Job) {
  return onDocumentWritten({ ...OPTIONS, document }, (event) =>
    run(job, event, event.data?.before, event.data?.after),
  );
}

/** Passes over the fixed documents that lie among a collection's own. */
export function except(shapes: Shape[], job: Job): Job {
  return async (db, change) => {
    if (!shapes.some((shape) => fits(change, shape))) await job(db, change);
  };
}

async function run(
  job: Job,
  { id, time }: { id: string; time: string },
  old: DocumentSnapshot | undefined,
  next: DocumentSnapshot | undefined,
): Promise<void> {
  const before = docOf(old);
  const after = docOf(next);
  const path = (after ?? before)?.path;
  if (path === undefined) return;
  await job(database(), { id, time: Date.parse(time), path, before, after });
}

/** Not before the first event, so that your own code can initialise the app its way. */
function database(): Firestore {
  const app = getApps().find(({ name }) => name === '[DEFAULT]') ?? initializeApp();
  return getFirestore(app, OPTIONS.database);
}
