import { npmPackage } from '../fixtures/archives';
import { expect, test } from './harness';

const LOCALES = ['lv', 'gl', 'pt_BR'];

function release(version, value) {
  const body = (count) => Array.from({ length: count }, (_, at) => `  step${at}(${value} * ${at * at});\n`).join('');
  const sources = {
    sources: ['src/first.ts', 'src/second.ts'],
    sourcesContent: ['one\n'.repeat(9), `${'two\n'.repeat(9)}${value}\n`],
  };
  const options = Array.from({ length: 29 + value }, (_, at) => `option${at}?: string;`).join(' ');
  const files = {
    'a.js': `${value === 2 ? '// New.\n' : ''}require('./z');\nclass A {\n  get size() {\n${body(1)}  }\n  set size(to) {\n${body(2)}  }\n}\n`,
    'z.js': `exports.z = function () {\n${body(40).replaceAll('step', 'other')}};\n`,
    [`${value}.d.ts`]: ['open', 'shut']
      .map((name) => `export declare function ${name}(options: { ${options} }): void;\n`)
      .join(''),
    'z.js.map': JSON.stringify({ version: 3, mappings: 'AAAA', ...sources }),
    ...Object.fromEntries(
      LOCALES.map((locale) => [
        `framework/contrib/sessions/locale/${locale}/LC_MESSAGES/words.po`,
        `needle ${locale} ${value}\n`,
      ]),
    ),
  };
  return npmPackage('demo', version, files, {
    main: 'a.js',
    exports: { '.': { types: `./${value}.d.ts`, require: './a.js' } },
  });
}

test('the Overview and the names say what differs, once and in the order of the tree', async ({ tare }) => {
  const { page } = tare;
  await tare.drop(release('1.0.0', 1), release('1.0.1', 2));
  await tare.menu('viewOverview');
  await expect(page.locator('.running-file .path')).toContainText(['a.js', 'z.js']);
  await expect(page.locator('[role=treeitem]:not([aria-expanded])').first()).toHaveAttribute('data-path', 'a.js');
  await expect(page.locator('.symbol', { hasText: 'A.size' })).toHaveCount(1);
  await expect(page.getByRole('status', { name: 'Lines to read' })).toHaveText(/, 1 comment$/);
  const diffIn = (name) => page.getByRole('list', { name }).locator('.small-diff code');
  await expect(diffIn('API changes')).toHaveText(['{…}', 'option30?: string']);
  await expect(page.getByRole('list', { name: 'API changes' })).toContainText('as open(options) above');
  await expect(diffIn('Manifest')).toHaveText(['".":', 'types: ./1.d.ts', 'types: ./2.d.ts']);

  await tare.menu('search');
  await page.getByLabel('Search all files', { exact: true }).fill('needle');
  for (const locale of LOCALES)
    await expect(page.locator('.hits .path', { hasText: `/${locale}/` })).toHaveAttribute(
      'data-short',
      RegExp(`\\b${locale}\\b.*words`),
    );

  await tare.menu('viewFile');
  await tare.menu('goToFile');
  await page.getByRole('option', { name: 'z.js.map' }).click();
  await expect(page.locator('.editor-host .fold-label')).toHaveText(/in.src\/second\.ts/);
  await tare.menu('toggleFolding');
  await tare.menu('viewChanges');
  await expect(page.locator('[data-file="z.js.map"] .page-gap').first()).toContainText('@@ src/second.ts');
});

test('a file opens at its top, in a panel that its tab names', async ({ tare }) => {
  const { page } = tare;
  await tare.drop(release('1.0.0', 1), release('1.0.1', 2));
  await tare.row('z.js').waitFor();
  await page.getByRole('status', { name: 'Files viewed' }).getByText('folded').waitFor();
  await tare.menu('viewChanges');
  await tare.row('z.js').click();
  await expect(page.locator('[data-file="z.js"] > .cursor')).toContainText('other0');
  const [header, gap] = await Promise.all(
    ['.section-header', '.page-gap'].map((part) => page.locator(`[data-file="z.js"] > ${part}`).first().boundingBox()),
  );
  expect(gap.y).toBeGreaterThanOrEqual(header.y + header.height - 1);
  const panel = await page.getByRole('tab', { selected: true }).getAttribute('aria-controls');
  await expect(page.getByRole('tabpanel')).toHaveAttribute('id', panel);
});
