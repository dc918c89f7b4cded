// Fan-outs that run out of time at awkward places, on a clock by which a commit takes 100 s.
import { FieldValue } from 'firebase-admin/firestore';
import { field } from './functions/documents.js';
import { feeding } from './functions/feeds.js';
import { db, end, put } from './rig.mjs';
import { times } from './seed.mjs';

let clock = 0;
const now = performance.now.bind(performance);
performance.now = () => now() + clock;
const { runTransaction } = db;
db.runTransaction = (...given) => runTransaction.apply(db, given).finally(() => (clock += 100_000));

const feed = (name, search, more) =>
  feeding({
    audience: (source) => ({ collection: [name], where: [[['topics'], 'array-contains', field(source, 'topic')]], ...search }),
    recipient: (reader) => field(reader, 'ids'),
    entry: (_, id) => [`${name}Feed/${id}`],
    copies: [{ field: ['topic'], from: ['topic'] }],
    ...more,
  });

let longest = 0;

/** Retries until the job ends, and says how many entries there are then. */
async function entriesAfter(name, job, change, betweenRuns = () => {}) {
  for (let runs = 0; runs < 20; runs++) {
    const start = clock;
    const failure = await job(db, { id: name, time: 0, path: `sources/${name}`, ...change }).catch((error) => error);
    longest = Math.max(longest, clock - start);
    if (!failure) return (await db.collection(`${name}Feed`).count().get()).data().count;
    if (!/Out of time/.test(failure.message)) throw failure;
    await betweenRuns();
  }
  return -1;
}

async function source(name, topic) {
  await db.doc(`sources/${name}`).set({ topic });
  return { path: `sources/${name}`, data: { topic } };
}

const readers = (name, count, more) => put(times(count, (at) => [`${name}/r${1000 + at}`, { topics: ['a', 'b'], ids: `u${at}`, ...more }]));

// One document holds the whole audience.
await put([['lists/all', { topics: ['a'], ids: times(40, (at) => `u${at}`) }]]);
const oneList = await entriesAfter('lists', feed('lists', {}, { chunkSize: 2 }), { after: await source('lists', 'a') });

// A late delete stops after its last commit, and the source has been created again for the same readers.
await readers('again', 300);
const before = await source('again', 'a');
await source('again', 'b');
const createdAgain = await entriesAfter('again', feed('again', {}, { chunkSize: 60 }), { before });

// The document at which a run stopped loses the field that it was sorted by.
await readers('ranked', 700, { rank: null });
const unranked = await entriesAfter(
  'ranked',
  feed('ranked', { orderBy: [[['rank'], 'asc']] }, { chunkSize: 100 }),
  { after: await source('ranked', 'a') },
  () => db.doc('ranked/r1299').update({ rank: FieldValue.delete() }),
);

await end({ oneList, createdAgain, unranked, longest: longest / 1000 });
