import { type NameRules, addImport, usageByNames } from '../qualified-names';
import type { Surfaces } from '../surface';
import { type Clients, spelling } from '../usage';
import { packageNameOf } from './outline';
import { readGo } from './read';

const rulesFor = (boundName: Surfaces['boundName']): NameRules => ({
  separator: '.',
  readImport(trees, at, { usage, bound, wildcards }) {
    if (trees[at]!.text !== 'import') return undefined;
    const isGroup = trees[at + 1]?.text === '(';
    const end = at + (isGroup || /^["`]/.test(trees[at + 1]?.text ?? '') ? 2 : 3);
    const specs = isGroup ? trees[at + 1]!.inner() : trees.slice(at + 1, end);
    specs.forEach(({ text, line }, index) => {
      if (!/^["`]/.test(text)) return;
      const [path, before] = [text.slice(1, -1), specs[index - 1]?.text ?? ';'];
      const imported = addImport(usage, path, line);
      if (before === '.') wildcards.push(imported);
      else bound.set(/^["`;]/.test(before) ? (boundName?.(path) ?? packageNameOf(path)) : before, imported);
    });
    return end;
  },
});

export const GO_CLIENTS: Clients = {
  files: /\.go$/,
  separator: '/',
  spells: spelling('"', '`'),
  usageOf: (text, _, boundName) => usageByNames(text, readGo, rulesFor(boundName)),
};
