import { expect, test } from 'vitest';
import { afterLeaving, afterStep } from '../../../../renderer/shell/screen-history';

test('Back and Forward retrace the way, and a new screen ends the way forward', () => {
  const history = ['home', 'queue'].reduce(afterLeaving, { back: [], forward: [] });
  const back = afterStep(history, 'diff', 'back');
  expect(back).toEqual({ next: 'queue', history: { back: ['home'], forward: ['diff'] } });
  expect(afterStep(back.history, 'queue', 'forward')).toEqual({ next: 'diff', history });
  expect(afterStep(afterLeaving(back.history, 'queue'), 'other', 'forward')).toBeNull();
});
