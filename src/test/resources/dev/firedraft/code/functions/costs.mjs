// Prints what the handlers read and write for one write of each pattern.
import { db, deploy, end, settle, used } from './rig.mjs';
import { comment, seed } from './seed.mjs';

const calls = {
  Follow: () => db.doc('follows/new').create({ from: 'ann', to: 'cy' }),
  Publish: () => db.doc('posts/new').create({ 제목: 'New', authorId: 'star', tags: ['t0', 't1'] }),
  Retitle: () => db.doc('posts/new').update({ 제목: 'Newer' }),
  Comment: () => db.doc('posts/new/comments/new').create(comment('ann', 'Ann', 4)),
  'Rename a user': () => db.doc('users/cy').update({ name: 'Cyrus' }),
  'Rename an org': () => db.doc('orgs/a').update({ name: 'A' }),
  'Rename a project': () => db.doc('orgs/a/projects/p0').update({ name: 'Q' }),
  'Move a task': () => db.doc('orgs/a/tasks/t0').update({ projectId: 'p1', project: 'P' }),
  'After an album': () => db.doc('albums/big').delete(),
};

await seed(300);
await deploy();
const costs = {};
for (const [name, call] of Object.entries(calls)) {
  Object.assign(used, { reads: 0, writes: 0, deletes: 0, runs: 0, largestCommit: 0 });
  await call();
  await settle();
  costs[name] = { ...used };
}
await end(costs);
