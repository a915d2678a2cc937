import { expect, test } from 'vitest';
import { httpsAddressOf } from '../../../../../app/checks/repository/claims';
import { tagsOfRelease } from '../../../../../app/checks/repository/tags';

test.each([
  ['demo', '1.2.0', 'v1.2.0 v1.2.0-rc.1 v11.2.0 v0.1.2.0 other@1.2.0', 'v1.2.0'],
  ['@scope/demo', '1.2.0', 'v1.2.0 @scope/demo@1.2.0 @scope/other@1.2.0', '@scope/demo@1.2.0'],
  ['demo-core', '1.2.0', 'demo-v1.2.0 demo-core-v1.2.0', 'demo-core-v1.2.0'],
  ['demo-core', '1.2.0', 'demo-1.2.0 demo-cli-1.2.0', 'demo-1.2.0'],
  ['demo', '1.2.0', 'demo-core@1.2.0', ''],
  ['demo', '2024.7.4', '2024.07.04', '2024.07.04'],
  ['demo', '1.0.0rc1', 'v1.0.0 v1.0.0-rc.1', 'v1.0.0-rc.1'],
  ['demo3', '2.0.7', 'demo3-2.0.7', 'demo3-2.0.7'],
  ['org.demo:demo', '2.11.0', 'rel/demo-parent-2_11_0', 'rel/demo-parent-2_11_0'],
  ['code.example/team/demo/sub/v2', 'v2.1.0', 'v2.1.0 sub/v2.1.0 other/v2.1.0', 'sub/v2.1.0'],
  ['code.example/team/demo', 'v2.1.0+incompatible', 'v2.1.0', 'v2.1.0'],
  ['demo', '', 'v1.0.0 demo', ''],
])('%s %s, among %s', (name, version, tags, expected) => {
  expect(tagsOfRelease(tags.split(' '), name, version).join(' ')).toBe(expected);
});

test.each([
  ['git+https://code.example/team/demo.git#main', 'https://code.example/team/demo.git'],
  ['https://user:secret@code.example/demo?x=1', 'https://code.example/demo'],
  ['gitlab:team/demo', 'https://gitlab.com/team/demo.git'],
  ['http://code.example/demo', null],
  ['ext::sh -c anything', null],
  ['file:///somewhere', null],
  ['--upload-pack=anything', null],
])("a manifest's address %s", (claimed, expected) => {
  expect(httpsAddressOf(claimed)).toBe(expected);
});
