// The data of the model "triggers", in the numbers that it states. It is there before any trigger is.
import { db, put } from './rig.mjs';

export const times = (count, make) => Array.from({ length: count }, (_, at) => make(at));

export const comment = (by, name, stars) => ({ stars, by: db.doc(`users/${by}`), author: { name } });

export const album = (id, shares) => [
  [`albums/${id}`, {}],
  [`albums/${id}/meta/cover`, {}],
  ...times(3, (at) => [`albums/${id}/photos/p${at}`, {}]),
  ...times(6, (at) => [`albums/${id}/photos/p${at % 3}/likes/l${at}`, {}]),
  ...times(shares, (at) => [`shares/${id}${at}`, { albumId: id }]),
];

export async function seed(comments) {
  await put([
    ['users/star', { name: 'Star', followers: 610 }],
    ['users/ann', { name: 'Ann', followers: 3 }],
    ['users/bob', { name: 'Bob', followers: 2 }],
    ['users/cy', { name: 'Cy', followers: 0 }],
    ['users/cy/writtenShards/0', { count: comments }],
    ...times(610, (at) => [`follows/star${at}`, { from: `u${at}`, to: 'star' }]),
    ...times(3, (at) => [`follows/ann${at}`, { from: `u${at}`, to: 'ann' }]),
    ...times(2, (at) => [`follows/bob${at}`, { from: `u${at + 2}`, to: 'bob' }]),
    ...times(3, (at) => [`tags/t${at}`, { "it's used": 0 }]),
    ['posts/old', { 제목: 'Old', authorId: 'cy', tags: [] }],
    ['users/cy/feed/old', { 제목: 'Old', authorId: 'cy', authorName: 'Cy', seen: true }],
    ['posts/old/meta/stats', { count: comments, stars: comments }],
    ...times(comments, (at) => [`posts/old/comments/old${at}`, comment('cy', 'Cy', 1)]),
    ...['a', 'ab'].flatMap((org) => [
      [`orgs/${org}`, { name: org }],
      ...times(2, (at) => [`orgs/${org}/projects/p${at}`, { name: 'P', tasks: 3 }]),
      ...times(6, (at) => [`orgs/${org}/tasks/t${at}`, { projectId: `p${at % 2}`, project: 'P', org }]),
    ]),
    ...album('big', 310),
  ]);
}
