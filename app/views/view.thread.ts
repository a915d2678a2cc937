import { parentPort, workerData } from 'node:worker_threads';
import type { Pair } from '../diff/pair';
import { type ViewOptions, packView } from '../model/file-view';
import { fileViewOf } from './file-view';

const { pair, options } = workerData as { pair: Pair; options: ViewOptions };
parentPort!.postMessage(packView(fileViewOf(pair, options)));
