// Runs the generated handlers on the emulator's own events, which wait here until a test hands them over.
import assert from 'node:assert/strict';
import { generateKeyPairSync } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { cert, initializeApp } from 'firebase-admin/app';
import { getFirestore, Query, Transaction } from 'firebase-admin/firestore';
import * as handlers from './functions/index.js';

const { GCLOUD_PROJECT: projectId, FIRESTORE_EMULATOR_HOST: emulator, LISTENER } = process.env;
assert.match(emulator, /^127\.0\.0\.1:\d+$/);
const { privateKey } = generateKeyPairSync('rsa', { modulusLength: 2048 });
const key = privateKey.export({ type: 'pkcs8', format: 'pem' });
initializeApp({ projectId, credential: cert({ projectId, clientEmail: 'test@example.com', privateKey: key }) });

export const db = getFirestore();
export const waiting = [];
export const used = { reads: 0, writes: 0, deletes: 0, runs: 0, commits: 0, largestCommit: 0 };

let arrived = () => {};
const server = createServer(async (request, response) => {
  const body = Buffer.concat(await request.toArray()).toString();
  const headers = Object.entries(request.headers).filter(([name]) => name.startsWith('ce-'));
  const attributes = Object.fromEntries(headers.map(([name, value]) => [name.slice(3), value]));
  const name = request.url.split('/').at(-1);
  if (name === 'last') arrived();
  else waiting.push({ name, attributes, body });
  response.end('{}');
});

async function register(name, eventType, document) {
  const url = `http://${emulator}/emulator/v1/projects/${projectId}/eventarcTrigger?eventarcTriggerId=${name}`;
  const trigger = { eventType, database: '(default)', namespace: '(default)', document: { value: document, matchType: 'PATH_PATTERN' } };
  const response = await fetch(url, { method: 'POST', headers: { authorization: 'Bearer owner' }, body: JSON.stringify(trigger) });
  assert.ok(response.ok, await response.text());
}

export async function deploy() {
  const [host, port] = LISTENER.split(':');
  await once(server.listen(Number(port), host), 'listening');
  await register('last', 'google.cloud.firestore.document.v1.created', 'last/{id}');
  for (const [name, { __endpoint: { eventTrigger } }] of Object.entries(handlers)) {
    assert.equal(eventTrigger.retry, true);
    await register(name, eventTrigger.eventType, eventTrigger.eventFilterPathPatterns.document);
  }
}

/** The emulator sends events in order, so all earlier ones are here once that of a new write is. */
export async function collect() {
  await Promise.all([new Promise((resolve) => (arrived = resolve)), db.collection('last').add({})]);
}

class CutOff extends Error {}
let run;

const { request } = db;
db.request = async (method, message, ...rest) => {
  if (!run || method !== 'commit') return request.call(db, method, message, ...rest);
  const dies = --run.commitsLeft === 0;
  if (dies && !run.commitLands) throw new CutOff();
  const answer = await request.call(db, method, message, ...rest);
  const writes = message.writes ?? [];
  for (const write of writes) used[write.delete ? 'deletes' : 'writes']++;
  used.commits++;
  used.largestCommit = Math.max(used.largestCommit, writes.length);
  if (dies) throw new CutOff();
  return answer;
};

for (const [type, method] of [[Query, 'get'], [Transaction, 'get'], [Transaction, 'getAll']]) {
  const read = type.prototype[method];
  type.prototype[method] = async function (...given) {
    const found = await read.apply(this, given);
    if (run) used.reads += Math.max(1, found.size ?? found.length ?? 1);
    return found;
  };
}

/** Whether the run came to its end. It dies at the commit with that number, before or after Firestore has it. */
export async function handle({ name, attributes, body }, commitsLeft = Infinity, commitLands = false) {
  run = { commitsLeft, commitLands };
  used.runs++;
  try {
    await handlers[name]({ ...attributes, data: Buffer.from(body, 'base64') });
    return true;
  } catch (error) {
    if (error instanceof CutOff) return false;
    throw error;
  } finally {
    run = undefined;
  }
}

/** Each event once and in order, until the handlers set off no more. */
export async function settle() {
  for (await collect(); waiting.length > 0; await collect()) {
    for (const event of waiting.splice(0)) await handle(event);
  }
}

export async function put(documents) {
  const batch = db.batch();
  for (const [path, data] of documents) batch.set(db.doc(path), data);
  await batch.commit();
}

export async function all(group) {
  const { docs } = await db.collectionGroup(group).get();
  return new Map(docs.map((one) => [one.ref.path, one.data()]));
}

export async function end(result) {
  console.log(JSON.stringify(result));
  server.close();
  server.closeAllConnections();
  await db.terminate();
}
