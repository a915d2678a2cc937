import { request as forward } from 'node:http';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { npmRegistry } from '../../../../app/ecosystems/npm/registry';
import { pypiRegistry } from '../../../../app/ecosystems/pypi/registry';
import { wheel } from '../../../fixtures/archives';
import { demoRegistry } from '../../../fixtures/published';
import { certificateForLoopback, serve, startRegistry, stopServers } from '../../../fixtures/registry-server';
import { folderOf, saved, scratchFolder } from '../../../fixtures/scratch';

afterAll(stopServers);

const NPM = ['npm:demo@1.0.0', '@1.1.0'];
const PYPI = ['pypi:demo@1.0.0', '@1.1.0'];
const at = (name) => `https://${name}.invalid/simple`;

/** Reads configuration only: nothing is asked of these addresses. */
async function pypiIndexes(env, files = {}, name = 'demo') {
  const cwd = folderOf(files);
  const all = {
    HOME: cwd,
    PIP_CONFIG_FILE: files['pip.conf'] ? join(cwd, 'pip.conf') : process.env.PIP_CONFIG_FILE,
    ...env,
  };
  const { indexes } = await pypiRegistry.setUp(name, { env: all, cwd, override: null });
  return indexes.map(({ url, isPublic }) => (isPublic ? 'public' : url));
}

const PIP_CONF = `; ours\n[global]\nindex-url = ${at('global')}\nextra_index_url:\n    ${at('one')}\n\n    ${at('two')}\n[install]\nIndex-URL=${at('install')}  \n`;

test.each([
  ['as written', PIP_CONF],
  ['from Notepad', `\ufeff${PIP_CONF.replaceAll('\n', '\r\n')}`],
  ['indented', PIP_CONF.replace(/^/gm, '  ')],
])('pip.conf %s', async (_, text) => {
  expect(await pypiIndexes({}, { 'pip.conf': text })).toEqual([at('one'), at('two'), at('install')]);
});

test('variables outrank files, and the public index is asked last or never', async () => {
  const [{ url: official }] = (
    await pypiRegistry.setUp('demo', {
      env: { ...process.env, PIP_INDEX_URL: '' },
      cwd: scratchFolder(),
      override: null,
    })
  ).indexes;
  expect(await pypiIndexes({ PIP_INDEX_URL: at('own'), PIP_EXTRA_INDEX_URL: official })).toEqual([at('own'), 'public']);
  expect(await pypiIndexes({ PIP_INDEX_URL: at('own') }, { 'uv.toml': `index-url = "${at('uv')}"` })).toEqual([
    at('own'),
  ]);
});

test("uv's named, default and explicit indexes", async () => {
  const index = (name, rest = '') => `[[tool.uv.index]]\nname = "${name}"\nurl = "${at(name)}"\n${rest}\n`;
  const pyproject = `${index('base', 'default = true')}${index('my-team')}${index('gpu', 'explicit = true')}[tool.uv.sources]\nTorch = [{ index = "gpu" }]\nother = { path = "x" }`;
  const env = { UV_INDEX_MY_TEAM_USERNAME: 'me', UV_INDEX_MY_TEAM_PASSWORD: 'p@ss' };
  expect(await pypiIndexes(env, { 'pyproject.toml': pyproject })).toEqual([at('me:p%40ss@my-team'), at('base')]);
  expect(await pypiIndexes(env, { 'pyproject.toml': pyproject }, 'torch')).toEqual([at('gpu')]);
});

test.each([
  [{ 'pip.conf': 'index-url = https://me:secret@x.invalid' }, /pip\.conf, line 1: expected/],
  [{ 'pip.conf': Buffer.from(PIP_CONF, 'utf16le') }, /pip\.conf is not UTF-8/],
  [{ 'uv.toml': '\nindex-url = https://me:secret@x.invalid' }, /uv\.toml, line 2: /],
])('a broken file stops the look-up, and is not quoted: %#', async (files, message) => {
  const error = await pypiIndexes({}, files).catch((thrown) => thrown);
  expect(error.message).toMatch(message);
  expect(error.message).not.toContain('secret');
});

test("a project's .npmrc outranks the user's, and Settings moves no scope", async () => {
  const cwd = folderOf({ 'package.json': '{}', '.npmrc': `\ufeffregistry = "${at('project')}"\r\n` });
  const env = {
    ...process.env,
    npm_config_registry: '',
    npm_config_userconfig: saved('.npmrc', `registry=${at('user')}\n@corp:registry=${at('corp')}`),
  };
  const used = async (name, override = null) => (await npmRegistry.setUp(name, { env, cwd, override })).indexes;
  expect(await used('demo')).toMatchObject([{ url: at('project'), reason: join(cwd, '.npmrc') }]);
  expect(await used('@corp/a', { url: at('override') })).toMatchObject([{ url: at('corp') }]);
  env.npm_config_userconfig = saved('.npmrc', `@corp:Registry=${at('corp')}`);
  await expect(used('@corp/a')).rejects.toThrow('npm ignores the key "Registry"');
});

test('only "not found" leads on to the next index', async () => {
  const { registry, diff, report } = await demoRegistry();
  const own = await startRegistry({ authorization: `Basic ${btoa('me:two words')}` });
  for (const version of ['1', '2']) own.publish(wheel('secret', version), 'secret', version);
  const env = { PIP_EXTRA_INDEX_URL: own.env.PIP_INDEX_URL };
  expect((await diff(['pypi:secret@1', '@2'], env)).stderr).toContain('401');
  env.NETRC = saved(
    'netrc',
    `# work\r\nmachine ${new URL(own.origin).host}\r\n  login me\r\n  password "two words"\r\n`,
  );
  expect((await diff(['pypi:secret@1', '@3'], env)).stderr).toContain('no such version');
  expect((await diff(['pypi:secret@1', '@2'], env)).code).toBe(0);
  expect(registry.requests).toEqual([]);
  expect((await report(PYPI, env)).new.origin.registry).toBe(registry.env.PIP_INDEX_URL);
  expect(registry.requests.filter(({ authorization }) => authorization)).toEqual([]);
});

test('a proxy carries the requests, unless the host is exempt', async () => {
  const { registry, diff } = await demoRegistry();
  const proxy = await serve((request, response) => {
    const url = registry.origin + new URL(request.url).pathname;
    forward(url, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))).end();
  });
  expect((await diff(NPM, { HTTP_PROXY: proxy.origin, NO_PROXY: '127.0.0.1', TARE_HOME: scratchFolder() })).code).toBe(
    0,
  );
  expect(proxy.requests).toEqual([]);
  expect((await diff(NPM, { npm_config_proxy: proxy.origin })).code).toBe(0);
  expect((await diff(PYPI, { HTTP_PROXY: proxy.origin })).code).toBe(0);
  expect(proxy.requests).toHaveLength(6);
});

test("a company's certificate is refused until npm's or pip's configuration names it", async () => {
  const { path: cert, tls } = certificateForLoopback();
  const { diff } = await demoRegistry({ tls });
  expect((await diff(NPM)).stderr).toContain('certificate that is not trusted');
  expect(await diff(NPM, { npm_config_cafile: cert })).toMatchObject({ code: 0, stderr: '' });
  expect(await diff(PYPI, { PIP_CERT: cert })).toMatchObject({ code: 0, stderr: '' });
});
