import { FieldValue } from 'firebase-admin/firestore';
import { blog } from './blog.mjs';
import { adminClient } from './connect.mjs';

await blog(adminClient('demo-record-admin'), FieldValue, 'secret-me');
process.exit(0);
