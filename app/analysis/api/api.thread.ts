import { parentPort, workerData } from 'node:worker_threads';
import { type ApiJob, readApi } from './read-api';

void readApi(workerData as ApiJob).then((result) => parentPort!.postMessage(result));
