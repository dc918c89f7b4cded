// Hands the events over doubled, shuffled and cut off, and prints where the data then differs from a recount.
import { isDeepStrictEqual } from 'node:util';
import { FieldValue } from 'firebase-admin/firestore';
import { all, db, deploy, end, put } from './rig.mjs';
import { album, comment, seed, times } from './seed.mjs';
import { below, deliver, drain, pick, seen } from './unreliable.mjs';

const post = (authorId, title) => ({ 제목: title, authorId, tags: times(below(3), () => `t${below(4)}`) });
const set = (path, data) => db.doc(path).set(data);
const change = (path, data) => db.doc(path).update(data);
const remove = (path) => db.doc(path).delete();
const named = async (path) => (await db.doc(path).get()).get('name');

async function comments() {
  const path = `posts/${pick(['old', 'kept'])}/comments/c${below(4)}`;
  if ((await db.doc(path).get()).exists) return below(2) ? remove(path) : change(path, { stars: below(5) });
  const by = pick(['ann', 'bob']);
  const { name, bio } = (await db.doc(`users/${by}`).get()).data();
  return set(path, { ...comment(by, name, below(5)), author: bio ? { name, bio } : { name } });
}

async function tasks() {
  const org = `orgs/${pick(['a', 'ab'])}`;
  const projectId = `p${below(2)}`;
  const path = `${org}/tasks/t${below(8)}`;
  if (below(4) === 0) return remove(path);
  return set(path, { projectId, project: await named(`${org}/projects/${projectId}`), org: await named(org) });
}

const everyday = [
  comments,
  comments,
  tasks,
  (at) => change(`users/${pick(['ann', 'bob', 'cy'])}`, { name: `Name ${at}`, bio: pick([`Bio ${at}`, FieldValue.delete()]) }),
  (at) => change(`orgs/${pick(['a', 'ab'])}${pick(['', '/projects/p0', '/projects/p1'])}`, { name: `Name ${at}` }),
  (at) => change('posts/kept', post('ann', `Title ${at}`)),
  () => (below(2) ? remove('follows/more') : set('follows/more', { from: 'ann', to: 'nobody' })),
];

const story = [
  () => set('posts/kept', post('ann', 'Kept')),
  () => set('posts/wide', post('star', 'Wide')),
  () => set('follows/brief', { from: 'ann', to: 'u0' }),
  () => set('posts/gone', post('star', 'Gone')),
  () => put(times(3, (at) => [`posts/gone/comments/c${at}`, comment('star', 'Star', 2)])),
  () => change('posts/wide', { 제목: 'Wider' }),
  () => remove('posts/gone'),
  () => remove('albums/big'),
  // Ids that are used again: by another author, by the same one, and with other documents under it.
  () => set('posts/again', post('ann', 'First')),
  () => remove('posts/again').then(() => set('posts/again', post('bob', 'Second'))),
  () => remove('posts/again').then(() => set('posts/again', post('bob', 'Third'))),
  () => put(album('again', 2)),
  () => remove('albums/again').then(() => put([['albums/again', {}], ['albums/again/photos/p0', { isNew: true }]])),
  () => set('shares/later', { albumId: 'again' }),
  () => remove('follows/brief'),
];

await seed(4);
await put([['users/u0', { name: 'U', followers: 0 }]]);
await deploy();
for (const [at, write] of story.entries()) {
  await write();
  for (const more of times(4, () => pick(everyday))) await more(below(1000) + at * 1000);
  await deliver(below(30));
}
await deliver(Infinity);
await change('users/u1/feed/kept', { seen: true });
await drain();

const wrong = [];
const expect = (what, found, wanted) => isDeepStrictEqual(found, wanted) || wrong.push({ what, found, wanted });
const groups = 'users follows tags posts comments meta writtenShards feed alerts orgs projects tasks photos likes shares';
const data = Object.fromEntries(await Promise.all(groups.split(' ').map(async (id) => [id, await all(id)])));
const where = (group, test) => [...data[group]].filter(([path, one]) => test(one, path)).map(([, one]) => one);
const idOf = (path) => path.split('/').at(-1);
const under = (group, above) => where(group, (_, path) => path.startsWith(`${above}/`));
const sum = (documents, field) => documents.reduce((total, one) => total + one[field], 0);

for (const [path, user] of data.users) {
  expect(path, user.followers, where('follows', ({ to }) => to === idOf(path)).length);
  expect(`${path} shards`, sum(under('writtenShards', path), 'count'), where('comments', ({ by }) => by.path === path).length);
}
for (const [path, tag] of data.tags) {
  expect(path, tag["it's used"], where('posts', ({ tags }) => tags.includes(idOf(path))).length);
}
for (const [path, { by, author }] of data.comments) {
  const { name, bio } = data.users.get(by.path);
  expect(path, author, bio ? { name, bio } : { name });
}
for (const [path, task] of data.tasks) {
  const org = path.split('/', 2).join('/');
  expect(path, [task.org, task.project], [data.orgs.get(org).name, data.projects.get(`${org}/projects/${task.projectId}`).name]);
}
for (const [path, project] of data.projects) {
  expect(path, project.tasks, under('tasks', path.split('/', 2).join('/')).filter(({ projectId }) => projectId === idOf(path)).length);
}
const feed = new Map();
const alerts = new Map();
for (const [path, { 제목, authorId }] of data.posts) {
  const own = under('comments', path);
  expect(path, data.meta.get(`${path}/meta/stats`) ?? { count: 0, stars: 0 }, { count: own.length, stars: sum(own, 'stars') });
  const followers = where('follows', ({ to }) => to === authorId).map(({ from }) => from).sort();
  for (const reader of [...followers, authorId]) feed.set(`users/${reader}/feed/${idOf(path)}`, [제목, authorId]);
  for (const from of followers.slice(-2)) alerts.set(`alerts/${from}_${idOf(path)}`, { from, postId: idOf(path) });
}
for (const path of new Set([...feed.keys(), ...data.feed.keys()])) {
  const entry = data.feed.get(path);
  expect(path, entry && [entry.제목, entry.authorId], feed.get(path));
}
for (const path of new Set([...alerts.keys(), ...data.alerts.keys()])) expect(path, data.alerts.get(path), alerts.get(path));
expect('entries without a copy', where('feed', ({ authorName }) => !authorName), []);
expect('seen', [...data.feed].filter(([, entry]) => entry.seen !== false).map(([path]) => path), ['users/cy/feed/old', 'users/u1/feed/kept']);
const left = ['comments', 'meta', 'photos', 'likes', 'shares'].flatMap((group) => [...data[group].keys()]);
expect('left behind', left.filter((path) => !/^posts\/(old|kept)\//.test(path)), ['albums/again/photos/p0', 'shares/later']);

await end({ wrong: wrong.slice(0, 10), entries: data.feed.size, cutOff: seen.cutOff });
