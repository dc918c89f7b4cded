// One small app in the chained style that firebase-admin and the web SDK's compat build share.
// Every id and value in it has "secret" in it.
export async function blog(db, FieldValue, uid) {
  const pause = (ms = 700) => new Promise((resolve) => setTimeout(resolve, ms));
  const batch = db.batch();
  for (const n of [1, 2, 3]) {
    batch.set(db.doc(`users/secret-user${n}`), { name: `secret name ${n}`, friends: { [`secret-user${(n % 3) + 1}`]: true } });
    batch.set(db.doc(`posts/secret-post${n}`), { authorId: `secret-user${n}`, tag: 'secret tag', likes: n, ...(n === 1 && { pinned: true }) });
  }
  await batch.commit();
  await pause();

  const posts = await db.collection('posts').where('tag', '==', 'secret tag').orderBy('likes', 'desc').limit(10).get();
  await Promise.all(posts.docs.map((post) => db.doc(`users/${post.get('authorId')}`).get()));
  await pause();

  await db.runTransaction(async (transaction) => {
    const post = await transaction.get(db.doc('posts/secret-post1'));
    transaction.update(post.ref, { likes: FieldValue.increment(1) });
  });
  await pause();

  let stop;
  await new Promise((resolve) => (stop = db.collection(`users/${uid}/inbox`).limit(5).onSnapshot(resolve)));
  await pause(2500);
  stop();
  await pause();
}
