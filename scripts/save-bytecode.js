// Runs the command once, so that the bytecode holds every function that a usual run calls.
import { writeFileSync } from 'node:fs';
import { bytecode, launch } from '../bin/launch.js';

const script = launch();
process.on('exit', () => writeFileSync(bytecode, script.createCachedData()));
