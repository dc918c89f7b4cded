// A suite for Node's own test runner, in which each test writes, gets and queries.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { adminClient } from './connect.mjs';

const db = adminClient(process.env.GCLOUD_PROJECT);
const posts = db.collection('posts');
after(() => db.terminate());

for (let at = 0; at < Number(process.env.TESTS); at++) {
  test(`post ${at}`, async () => {
    const tag = `tag${at % 10}`;
    await posts.doc(`post${at}`).set({ tag, likes: at, text: 'word '.repeat(100) });
    assert.equal((await posts.doc(`post${at}`).get()).get('likes'), at);
    assert.equal((await posts.where('tag', '==', tag).orderBy('likes').limit(10).get()).empty, false);
  });
}
