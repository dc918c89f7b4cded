// Publishes a post to FOLLOWERS readers, deletes it, and renames the author of as many comments.
// With COMMIT_SECONDS the clock moves on by that much at each commit, so that the runs are too long.
import { db, deploy, end, collect, handle, put, used, waiting } from './rig.mjs';
import { comment, times } from './seed.mjs';

const followers = Number(process.env.FOLLOWERS);
const now = performance.now.bind(performance);
performance.now = () => now() + used.commits * Number(process.env.COMMIT_SECONDS) * 1000;

for (let from = 0; from < followers; from += 500) {
  await put(times(Math.min(500, followers - from), (at) => [`follows/f${from + at}`, { from: `u${from + at}`, to: 'star' }]));
}
await put([['users/star', { name: 'Star', followers }], ['users/cy', { name: 'Cy', followers: 0 }]]);
await put(times(2000, (at) => [`posts/old/comments/c${at}`, comment('cy', 'Cy', 1)]));
await deploy();

const count = async (query) => (await query.count().get()).data().count;

/** Retries the one trigger as Cloud Functions does, and says what came of it. */
async function measure(write, trigger, result) {
  await write();
  await collect();
  const event = waiting.splice(0).find(({ name }) => name.startsWith(trigger));
  const before = { ...used, at: performance.now() };
  let longest = 0;
  for (let done = false; !done; ) {
    const start = performance.now();
    event.attributes.time = new Date(Date.now() - (start - before.at)).toISOString();
    done = await handle(event).catch((error) => (/Out of time/.test(error.message) ? false : Promise.reject(error)));
    longest = Math.max(longest, performance.now() - start);
  }
  return {
    ...Object.fromEntries(['runs', 'reads', 'writes', 'deletes'].map((key) => [key, used[key] - before[key]])),
    seconds: (performance.now() - before.at) / 1000,
    longestRun: longest / 1000,
    result: await count(result),
    markers: await count(db.collection('triggerMarkers')),
  };
}

const feed = db.collectionGroup('feed');
await end({
  publish: await measure(() => db.doc('posts/new').create({ 제목: 'New', authorId: 'star', tags: [] }), 'fanOutToFeed', feed),
  remove: await measure(() => db.doc('posts/new').delete(), 'fanOutToFeed', feed),
  rename: await measure(
    () => db.doc('users/cy').update({ name: 'Cyrus' }),
    'syncAuthor',
    db.collectionGroup('comments').where('author.name', '==', 'Cyrus'),
  ),
  largestCommit: used.largestCommit,
});
