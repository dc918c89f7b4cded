import firebase from 'firebase/compat/app';
import 'firebase/compat/firestore';
import { blog } from './blog.mjs';

const [host, port] = process.env.FIRESTORE_EMULATOR_HOST.split(':');
const db = firebase.initializeApp({ projectId: 'demo-record-web' }).firestore();
db.useEmulator(host, Number(port), { mockUserToken: { sub: 'secret-me' } });
await blog(db, firebase.firestore.FieldValue, 'secret-me');
process.exit(0);
