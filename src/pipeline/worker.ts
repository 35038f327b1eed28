export { runBatch as default } from './jobs.ts';
