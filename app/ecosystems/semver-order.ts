import compareLoose from 'semver/functions/compare-loose.js';
import valid from 'semver/functions/valid.js';
import { versionOrder } from './roots';

export const semverOrder = versionOrder((version) => valid(version, { loose: true }), compareLoose);
