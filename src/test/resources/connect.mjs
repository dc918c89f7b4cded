// Clients of the emulator, each with an explicit project, host and credentials.
import { generateKeyPairSync } from 'node:crypto';
import { initializeApp } from 'firebase/app';
import { connectFirestoreEmulator, getFirestore, setLogLevel } from 'firebase/firestore';
import { cert, initializeApp as initializeAdmin } from 'firebase-admin/app';
import { getFirestore as getAdminFirestore } from 'firebase-admin/firestore';

const [host, port] = process.env.FIRESTORE_EMULATOR_HOST.split(':');
const privateKey = generateKeyPairSync('rsa', { modulusLength: 2048 }).privateKey.export({ type: 'pkcs8', format: 'pem' });
let apps = 0;
setLogLevel('silent');

/** The token is a user's claims, or one that is ready made, or null for somebody who is signed out. */
export function webClient(projectId, mockUserToken) {
  const db = getFirestore(initializeApp({ projectId }, `app${apps++}`));
  connectFirestoreEmulator(db, host, Number(port), mockUserToken ? { mockUserToken } : {});
  return db;
}

export function adminClient(projectId) {
  const credential = cert({ projectId, privateKey, clientEmail: 'tests@example.com' });
  return getAdminFirestore(initializeAdmin({ projectId, credential }, `app${apps++}`));
}
