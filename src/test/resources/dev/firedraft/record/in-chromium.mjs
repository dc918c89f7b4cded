// Serves the app to a headless Chromium, and ends when the page says how it went.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const [host, port] = process.env.FIRESTORE_EMULATOR_HOST.split(':');
const page = `<!doctype html>
<script src="firebase-app-compat.js"></script>
<script src="firebase-firestore-compat.js"></script>
<script type="module">
  import { blog } from './blog.mjs';
  const db = firebase.initializeApp({ projectId: 'demo-record-chromium' }).firestore();
  db.useEmulator('${host}', ${port}, { mockUserToken: { sub: 'secret-me' } });
  blog(db, firebase.firestore.FieldValue, 'secret-me').then(() => fetch('done'), (error) => fetch('failed?' + error.code));
</script>`;
const files = {
  '/blog.mjs': 'blog.mjs',
  '/firebase-app-compat.js': 'node_modules/firebase/firebase-app-compat.js',
  '/firebase-firestore-compat.js': 'node_modules/firebase/firebase-firestore-compat.js',
};
const server = createServer(({ url }, response) => {
  response.setHeader('Content-Type', url in files ? 'text/javascript' : 'text/html');
  response.end(url in files ? readFileSync(files[url]) : page);
  if (/^\/(done|failed)/.test(url)) server.emit('outcome', url);
}).listen(0, '127.0.0.1');
await once(server, 'listening');

const browser = spawn('chromium', [
  ...'--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync'.split(' '),
  ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  '--host-resolver-rules=MAP * ~NOTFOUND , EXCLUDE 127.0.0.1',
  '--no-proxy-server',
  `--user-data-dir=${process.cwd()}/profile`,
  `http://127.0.0.1:${server.address().port}/`,
], { stdio: 'ignore' });
setTimeout(() => server.emit('outcome', 'no answer'), 180_000);
const [outcome] = await once(server, 'outcome');
browser.kill();
await once(browser, 'exit');
console.log(outcome);
process.exit(outcome === '/done' ? 0 : 1);
