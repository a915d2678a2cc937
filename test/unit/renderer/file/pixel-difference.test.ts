import { expect, test } from 'vitest';
import { pixelDifference } from '../../../../renderer/file/pixel-difference';

test.each([
  ['black added on transparency', [0, 0, 0, 0], [0, 0, 0, 255], [255, 255, 255, 255]],
  ['another colour', [200, 10, 0, 255], [50, 10, 0, 255], [203, 203, 203, 255]],
  ['the slightest change', [200, 10, 0, 255], [200, 10, 1, 255], [128, 128, 128, 255]],
  ['the same colour', [1, 2, 3, 128], [1, 2, 3, 128], [0, 0, 0, 255]],
  ['two colours that cannot be seen', [255, 0, 0, 0], [0, 255, 0, 0], [0, 0, 0, 255]],
])('the difference of %s', (_, before, after, expected) => {
  expect([...pixelDifference(Uint8ClampedArray.from(before), Uint8ClampedArray.from(after))]).toEqual(expected);
});
