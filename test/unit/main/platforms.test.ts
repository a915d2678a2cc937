import { expect, test } from 'vitest';
import { COMMANDS, COMMAND_IDS } from '../../../app/model/commands';
import { keyLabel, matchesKey } from '../../../app/model/keys';
import { menuTemplate } from '../../../main/menu-template';

const press = (key, held = {}) => ({
  key,
  code: '',
  ctrlKey: false,
  metaKey: false,
  altKey: false,
  shiftKey: false,
  ...held,
});

test('the command key is ⌘ on macOS and Ctrl elsewhere', () => {
  const results = [{ metaKey: true }, { ctrlKey: true }].flatMap((held) =>
    [true, false].map((isMac) => matchesKey('CmdOrCtrl+O', press('o', held), isMac)),
  );
  expect(results).toEqual([true, false, false, true]);
  expect([true, false].map((isMac) => keyLabel('CmdOrCtrl+Shift+O', isMac))).toEqual(['⇧⌘O', 'Ctrl+Shift+O']);
});

test('keys work on other layouts', () => {
  expect(matchesKey('Alt+Z', press('Ω', { altKey: true, code: 'KeyZ' }), true)).toBe(true);
  expect(matchesKey('/', press('/', { shiftKey: true }), false)).toBe(true);
  expect(matchesKey('J', press('J', { shiftKey: true }), false)).toBe(false);
});

test('no two commands share a key', () => {
  const keys = Object.values(COMMANDS).flatMap((command) => command.keys);
  expect(keys).toEqual([...new Set(keys)]);
});

test.each([true, false])('every command is in the menu, which follows the platform (macOS: %s)', (isMac) => {
  const menus = menuTemplate(isMac, () => {});
  const items = menus.flatMap((menu) => menu.submenu ?? []);
  expect(items.flatMap((item) => item.id ?? []).toSorted()).toEqual(COMMAND_IDS.toSorted());
  expect(menus[0].role === 'appMenu').toBe(isMac);
  expect(items.some((item) => item.role === 'quit')).toBe(!isMac);
});

test('macOS, which registers every accelerator, gets none that a text field would take', () => {
  const items = menuTemplate(true, () => {}).flatMap((menu) => menu.submenu ?? []);
  expect(items.filter(({ accelerator }) => accelerator && !/^CmdOrCtrl\+|F\d/.test(accelerator))).toEqual([]);
  expect(items.find(({ id }) => id === 'approveUpgrade').label).toMatch(/\(A\)$/);
});
