import { shortened } from '../../../model/shortened';
import type { FindingRule } from '../rule';

/** Registries take an SPDX name, a classifier or a whole text, so a licence is told by the words that all of them have. */
const PERMISSIVE =
  /\b(?:MIT|ISC|0?BSD|Apache|ASL|Zlib|Unlicense|CC0|BlueOak|PSF|Python|Boost|BSL-1\.0|WTFPL|Unicode|HPND|public domain)\b/gi;
const OTHERS =
  /\b(?:[AL]?GPL|General Public|MPL|Mozilla|EPL|Eclipse|CDDL|EUPL|SSPL|BUSL|Business Source|Elastic|FSL|PolyForm|Commons Clause|CC-BY-(?:NC|SA|ND)|UNLICENSED|proprietary|commercial|SEE LICEN[SC]E)(?=v?\d|\b)/gi;
const SPELLINGS: Record<string, string> = {
  asl: 'apache',
  mozilla: 'mpl',
  eclipse: 'epl',
  'general public': 'gpl',
  lgpl: 'gpl',
  agpl: 'gpl',
};
/** A longer field is the licence's text, which names others too. Its title is in the first words. */
const MAX_NAME_LENGTH = 200;

function namesIn(text: string, pattern: RegExp): string[] {
  const names = (text.match(pattern) ?? []).map((name) => SPELLINGS[name.toLowerCase()] ?? name.toLowerCase());
  return [...new Set(/\bAGPL|Affero/i.test(text) && pattern === OTHERS ? [...names, 'affero'] : names)].toSorted();
}

/** With `OR`, the user chooses. */
const isPermissive = (text: string) =>
  (/\bAND\b/.test(text) ? [text] : text.split(/ OR |\/|, /i)).some(
    (choice) => namesIn(choice, PERMISSIVE).length > 0 && namesIn(choice, OTHERS).length === 0,
  );

export const licence: FindingRule = {
  looksFor: ({ manifests }) => (manifests.old.fields.has('licence') ? 'a changed licence' : null),
  start: ({ manifests, report }) => ({
    finish() {
      const field = manifests.new.fields.get('licence');
      const [before = '', after = ''] = [manifests.old.fields.get('licence'), field].map((each) =>
        each?.parts.get('')?.slice(0, MAX_NAME_LENGTH),
      );
      const [was, is] = [before, after].map((text) => [...namesIn(text, PERMISSIVE), ...namesIn(text, OTHERS)].join());
      const isNamed = (text: string) => /^[\w.+-]+$/.test(text) && text !== 'UNKNOWN';
      if (was === is || !(was || isNamed(before)) || !(is || isNamed(after))) return;
      const level = isPermissive(before) && !isPermissive(after) ? 'medium' : 'low';
      const message = `The licence changed from ${shortened(before, 60)} to ${shortened(after, 60)}.`;
      report('licence-changed', level, field!, message);
    },
  }),
};
