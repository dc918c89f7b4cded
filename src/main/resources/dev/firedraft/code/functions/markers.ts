import { createHash } from 'node:crypto';
import { type DocumentReference, type Firestore, Timestamp } from 'firebase-admin/firestore';
import { MARKERS } from './settings.js';

const DAY_MILLIS = 86_400_000;

/** The same text for the same data. */
export function digest(data: unknown): string {
  return createHash('sha256').update(JSON.stringify(data)).digest('hex').slice(0, MARKERS.idLength);
}

/** The document in which a handler notes something for the next delivery of its event. */
export function marker(db: Firestore, event: string, ...about: unknown[]): DocumentReference {
  return db.collection(MARKERS.collection).doc(digest([event, ...about]));
}

export function expiry(): Record<string, Timestamp> {
  return { [MARKERS.field]: Timestamp.fromMillis(Date.now() + MARKERS.days * DAY_MILLIS) };
}
