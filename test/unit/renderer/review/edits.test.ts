import { expect, test } from 'vitest';
import { afterTick, isEditViewed } from '../../../../renderer/review/edits';

const edit = (line, completes) => ({ example: { file: 0, old: [line, line + 1], new: [line, line + 1] }, completes });

function ticking(all) {
  const ticks = { edits: [], viewed: new Set() };
  return (which, isTicked) => {
    const { edits, files } = afterTick(all, all[which], isTicked, ticks);
    ticks.edits = edits;
    for (const file of files) ticks.viewed[isTicked ? 'add' : 'delete'](file);
    return { ticked: all.map((each) => isEditViewed(each, ticks)), viewed: [...ticks.viewed].toSorted() };
  };
}

test('a file is viewed once every repeated edit in it is', () => {
  const tick = ticking([edit(1, [0, 1, 2]), edit(5, [1, 2, 3])]);
  expect(tick(0, true)).toEqual({ ticked: [true, false], viewed: [0] });
  expect(tick(1, true)).toEqual({ ticked: [true, true], viewed: [0, 1, 2, 3] });
  expect(tick(0, false)).toEqual({ ticked: [false, true], viewed: [3] });
});

test('two edits in the very same files are ticked apart', () => {
  const tick = ticking([edit(1, [0, 1]), edit(5, [0, 1])]);
  expect(tick(1, true)).toEqual({ ticked: [false, true], viewed: [] });
  expect(tick(0, true)).toEqual({ ticked: [true, true], viewed: [0, 1] });
  expect(tick(1, false)).toEqual({ ticked: [true, false], viewed: [] });
});
