// Uses the code of scenes.firedraft.json as an app would.
import assert from 'node:assert/strict';
import { adminClient, webClient } from './connect.mjs';
import * as app from './web/index.js';

const server = adminClient('demo-scenes');
const [ann, bob] = ['ann', 'bob'].map((sub) => webClient('demo-scenes', { sub }));
const ranks = (found) => found.map(({ data }) => data.rank);
const range = (length) => Array.from({ length }, (_, at) => at);

// A hundred places along the equator, across the date line. A hundredth of a degree is 1.112 km.
const longitudeOf = (rank) => ((179.5 + rank / 100 + 180) % 360) - 180;
const batch = server.batch();
for (const rank of range(100)) {
  const geohash = app.geohashOf({ latitude: 0, longitude: longitudeOf(rank) });
  batch.set(server.doc(`places/p${rank}`), { rank, group: `g${(rank * 37) % 100}`, geohash, visitCount: 0 });
}
await batch.commit();
// The example of the geohash's inventor.
assert.equal(app.geohashOf({ latitude: 57.64911, longitude: 10.40744 }, 11), 'u4pruydqqvj');

const pages = [];
let after;
do {
  const page = await app.page(ann, { after });
  pages.push(ranks(page.items));
  after = page.next;
} while (after);
assert.deepEqual(pages.map((page) => page.length), [30, 30, 30, 10]);
assert.deepEqual(pages.flat(), range(100).reverse());

const groups = range(70).map((at) => `g${at}`);
assert.deepEqual(ranks(await app.groups(ann, { groups })), range(100).filter((rank) => (rank * 37) % 100 < 70).slice(0, 40));
assert.deepEqual(await app.groups(ann, { groups: [] }), []);

const near = await app.near(ann, { center: { latitude: 0, longitude: longitudeOf(51) } });
assert.deepEqual(ranks(near).sort((a, b) => a - b), [47, 48, 49, 50, 51, 52, 53, 54, 55]);

const heard = [];
let wake;
const change = () => new Promise((resolve) => (wake = resolve));
const stop = app.watch(bob, {}, { onUsers: (users) => wake(heard.push(users.map(({ data }) => data.name))) });
await change();
await Promise.all([change(), app.join(ann, { uid: 'ann', data: { name: 'annie' } })]);
stop();
await assert.rejects(app.join(bob, { uid: 'bob', data: { name: 'annie' } }), { code: 'permission-denied' });
await app.rename(ann, { uid: 'ann', data: { name: 'anna' } });
await app.join(bob, { uid: 'bob', data: { name: 'annie' } });
assert.deepEqual(heard, [[], ['annie']]);

const greeted = [];
const sayHello = async () => greeted.push((await server.collection('places/p1/visits').get()).docs.map((visit) => visit.get('name')));
const visit = (db, uid, decide) => app.visit(db, { uid, placeId: 'p1' }, { sayHello, decide });
assert.equal((await visit(ann, 'ann', () => false)).committed, false);
await assert.rejects(visit(ann, 'bob'), { code: 'permission-denied' });
assert.equal((await visit(ann, 'ann')).committed, true);
assert.equal((await visit(ann, 'ann')).committed, false);
assert.equal((await visit(bob, 'bob')).committed, true);
assert.deepEqual(greeted, [['anna'], ['anna', 'annie']]);
await Promise.all(range(7).map(() => app.view(bob, { placeId: 'p1' })));
const place = await app.open(ann, { placeId: 'p1' });
assert.deepEqual([place.data.visitCount, place.totals.viewCount], [2, 7]);

console.log('All scenes passed.');
process.exit(0);
