// How many lines two minified files show once renames are folded, and that no redirected reference passes for one.
import { spanOfBytes } from '../../../app/core/archive/byte-store';
import { textOf } from '../../../app/core/archive/entry';
import { classify } from '../../../app/core/diff/pair';
import { fileViewOf } from '../../../app/output/views/file-view';
import { comparing } from '../../fixtures/engine';
import { isMarked, redirections } from '../../fixtures/redirections';
import { check } from '../measure';
import { fetchPair } from '../packages';

const BEST = { as: 'best', ignoreWhitespace: false };
const FILES = [
  ['npm prettier 3.6.0 3.6.2', 'plugins/babel.js', 120, 30],
  ['npm axios 1.11.0 1.12.0', 'dist/axios.min.js', 230, 470],
];

for (const [upgrade, path, most, count] of FILES) {
  await comparing(...(await fetchPair(upgrade)), ({ pairs }) => {
    const pair = pairs.find((each) => each.path === path);
    const { changed, renamed } = fileViewOf(pair, BEST).reformatted;
    check(changed <= most, `${upgrade}, ${path}: ${changed} lines (at most ${most}); ${renamed} only rename`);
    const planted = redirections(textOf(pair.new), count, 14);
    const hidden = planted.filter(({ text, offset }) => {
      const bytes = Buffer.from(text);
      const entry = { ...pair.new, size: bytes.length, span: spanOfBytes(bytes) };
      return !isMarked(fileViewOf(classify({ old: pair.old, new: entry }), BEST), text, offset);
    });
    check(
      planted.length === count && hidden.length === 0,
      `${hidden.length} of ${planted.length} redirections are hidden`,
    );
  });
}
