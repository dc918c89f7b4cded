// Makes each call of calls.json, and writes what reached Google's library to seen.json.
import { readFileSync, renameSync, writeFileSync } from 'node:fs';
import * as web from 'firebase/firestore';
import * as admin from 'firebase-admin/firestore';
import { adminClient, webClient } from './connect.mjs';

// Every read of documents and every write passes through calls.js.
for (const sdk of ['web', 'admin']) {
  renameSync(`${sdk}/calls.js`, `${sdk}/real-calls.js`);
  writeFileSync(`${sdk}/calls.js`, `
    import * as real from './real-calls.js';
    export * from './real-calls.js';
    export const readDocument = (...all) => real.readDocument(...all).then(noteRead);
    export const readQuery = (...all) => real.readQuery(...all).then(noteRead);
    export const onDocument = (ref, next, fail) => real.onDocument(ref, (found) => next(noteRead(found)), fail);
    export const onQuery = (query, next, fail) => real.onQuery(query, (found) => next(noteRead(found)), fail);
    export const send = (db, writes, transaction) => (writes.forEach(noteWrite), real.send(db, writes, transaction));`);
}

let seen;
globalThis.noteRead = (found) => {
  const paths = [found ?? []].flat().map((snapshot) => snapshot.ref.path);
  seen.reads += Math.max(1, paths.length);
  seen.read.push(...paths);
  return found;
};
globalThis.noteWrite = ({ kind, ref }) => {
  seen[kind === 'delete' ? 'deletes' : 'writes']++;
  seen.written.push(ref.path);
};

/** An aggregation is a plain object of numbers among the results. */
function noteFigures(result) {
  if (!result || Object.getPrototypeOf(result) !== Object.prototype || 'snapshot' in result) return;
  const values = Object.values(result);
  if (values.length > 0 && values.every((value) => typeof value === 'number' || value === null)) {
    seen.reads++;
    seen.figures.push(...values.map(Number));
  } else {
    values.forEach(noteFigures);
  }
}

/** The members of an interface in the generated source, which are all that an app would know. */
function membersOf(source, name) {
  const body = source.split(`export interface ${name} {\n`)[1]?.split('\n}')[0] ?? '';
  return [...body.matchAll(/^ {2}(\w+)\??: (.*)/gm)].map(([, member, type]) => ({ member, type }));
}

/** The predicted documents as the app's data: flat, by the name of a write, or as a function of an item. */
function dataOf(written) {
  const documents = written.filter(({ after }) => after);
  const named = (key) => documents.filter(({ path }) => path.split('/').at(-2).startsWith(key)).map(({ after }) => after);
  const creates = documents.filter(({ before }) => !before);
  const taken = {};
  return new Proxy({}, {
    get(_, key) {
      const holder = [...creates, ...documents].find(({ after }) => key in after);
      const own = named(key);
      if (holder || own.length === 0) return holder?.after[key];
      return new Proxy(() => own[(taken[key] = (taken[key] ?? -1) + 1)], { get: (_, field) => own[0][field] });
    },
  });
}

async function make(plain) {
  const library = plain.sdk === 'web' ? web : admin;
  const db = plain.sdk === 'web' ? webClient(plain.project, plain.token) : adminClient(plain.project);
  const document = (path) => (plain.sdk === 'web' ? web.doc(db, path) : db.doc(path));
  const call = JSON.parse(JSON.stringify(plain), (_, value) => {
    if (value?.$Time) return library.Timestamp.fromDate(new Date(value.$Time));
    if (value?.$Point) return new library.GeoPoint(value.$Point.latitude, value.$Point.longitude);
    return value?.$Pointer ? document(value.$Pointer) : value;
  });
  const source = readFileSync(`${call.sdk}/patterns.ts`, 'utf8');
  const type = call.function[0].toUpperCase() + call.function.slice(1);
  const known = {
    uid: call.uid,
    // The whole earth.
    center: { latitude: 0, longitude: 0 },
    km: 20_100,
    data: dataOf(call.written),
    stored: call.written.find(({ before }) => before)?.before,
    after: call.after && (await web.getDoc(document(call.after))),
  };
  const idsOf = (member, type) => (type.includes('[]') ? call.ids[member] && [...new Set(call.ids[member])] : call.ids[member]?.[0]);
  const args = Object.fromEntries(membersOf(source, `${type}Args`).map(({ member, type }) => [member, known[member] ?? idsOf(member, type) ?? call.parameters[member]]));
  const answers = [];
  const app = {};
  for (const { member } of membersOf(source, `${type}App`).filter(({ member }) => member !== 'decide')) {
    if (member === 'onError') app[member] = (error) => (seen.error = error.message);
    else answers.push(new Promise((resolve) => (app[member] = resolve)));
  }
  const result = await (await import(`./${call.sdk}/index.js`))[call.function](db, args, app);
  await Promise.race([Promise.all(answers), new Promise((_, reject) => setTimeout(reject, 60_000, new Error('A callback was never called.')))]);
  (typeof result === 'function' ? result : result?.unsubscribe)?.();
  noteFigures(result);
}

const all = [];
for (const call of JSON.parse(readFileSync('calls.json', 'utf8'))) {
  all.push((seen = { reads: 0, writes: 0, deletes: 0, read: [], written: [], figures: [] }));
  await make(call).catch((error) => (seen.error = `${error.message} ${JSON.stringify(call.parameters)}`));
}
writeFileSync('seen.json', JSON.stringify(all));
process.exit(0);
