import AxeBuilder from '@axe-core/playwright';
import { expect } from './harness';

export const lines = ({ page }) => page.getByRole('listbox', { name: 'Upgrades' }).getByRole('option');
export const rows = (tare) => lines(tare).and(tare.page.locator(':not(.lane)'));
export const selected = (tare) => lines(tare).and(tare.page.locator('[aria-selected=true]'));
export const summary = ({ page }) => page.getByRole('status', { name: 'Summary' });
export const progress = ({ page }) => page.getByRole('status', { name: 'Progress' });
export const verdicts = (tare) =>
  rows(tare)
    .locator('.queue-mark')
    .evaluateAll((marks) => marks.map(({ ariaLabel }) => ariaLabel));

export async function expectAccessible(tare, ...within) {
  for (const theme of ['dark', 'light']) {
    await tare.page.emulateMedia({ colorScheme: theme });
    const axe = within.reduce(
      (builder, part) => builder.include(part),
      new AxeBuilder({ page: tare.page }).setLegacyMode(),
    );
    expect((await axe.analyze()).violations).toEqual([]);
  }
}
