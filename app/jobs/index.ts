// The package's entry point. Importing it changes nothing in the process.
import type { Tare, TareOptions } from '../model/jobs';
import { openEngine } from './engine';

export type { Advisory } from '../model/advisories';
export type { Check } from '../model/checks';
export type { ApiChange, Finding } from '../model/insights';
export type * from '../model/jobs';
export type { Report } from '../model/json-report';
export type { Upgrade } from '../model/upgrades';

export const openTare: (options?: TareOptions) => Tare = openEngine;
