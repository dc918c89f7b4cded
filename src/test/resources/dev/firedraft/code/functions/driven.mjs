// Runs the handlers while a test writes. For each line of input it makes that many runs, or all that are left, and answers with a line.
import { createInterface } from 'node:readline';
import { deploy, end } from './rig.mjs';
import * as handlers from './functions/index.js';
import { deliver, drain, seen } from './unreliable.mjs';

await deploy();
console.log('ready');
for await (const line of createInterface(process.stdin)) {
  await (line === 'all' ? drain() : deliver(Number(line)));
  console.log(JSON.stringify({ cutOff: seen.cutOff, idle: Object.keys(handlers).filter((name) => !seen.triggers.has(name)) }));
}
await end({});
