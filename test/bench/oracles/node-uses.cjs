// Writes uses of what a package exports at run time, and says which of them Node refuses. No export is called.
//   node-uses.cjs generate NAME   prints the uses
//   node-uses.cjs judge           reads uses, and prints the indexes of those that are refused
const { existsSync, readFileSync, readdirSync } = require('node:fs');
const { createRequire } = require('node:module');
const { resolve } = require('node:path');

const load = createRequire(resolve('client.cjs'));
const isPublic = (name) => /^[a-z$][\w$]*$/i.test(name) && name !== 'constructor';
const isClass = (value) => /^class\b/.test(Function.prototype.toString.call(value));

/** What `exports` lists, or else the modules at the package's top. */
function entriesOf(name) {
  const folder = resolve('node_modules', name);
  const { exports } = JSON.parse(readFileSync(`${folder}/package.json`, 'utf8'));
  const isModule = (file) => file.endsWith('.js') || existsSync(`${folder}/${file}/index.js`);
  const subpaths = exports
    ? Object.keys(exports).flatMap((key) => /^\.\/([\w/-]+)$/.exec(key)?.[1] ?? [])
    : readdirSync(folder).flatMap((file) => (isModule(file) ? file.replace(/\.js$/, '') : []));
  const offered = subpaths.filter((subpath) => !/^_|\.|^bin\b|^(?:index|cli|test|lib|dist|src|esm)$/.test(subpath));
  return [name, ...offered.map((subpath) => `${name}/${subpath}`)];
}

function* usesOf(entry, value, path) {
  const code = [`require('${entry}')`, ...path].join('.');
  const isFunction = typeof value === 'function';
  const methods = isFunction && value.prototype ? Object.getOwnPropertyNames(value.prototype).filter(isPublic) : [];
  const isCalled = isFunction && methods.length === 0 && !isClass(value);
  yield { entry, path, isCalled, code: isCalled ? `${code}(${Array(value.length).fill('a').join(', ')})` : code };
  if (path.length > 1 || Object(value) !== value || Array.isArray(value)) return;
  for (const method of methods)
    yield { entry, path: [...path, 'prototype', method], code: `new (${code})().${method}` };
  for (const [key, { value: inner, get }] of Object.entries(Object.getOwnPropertyDescriptors(value)))
    if (isPublic(key) && Object.prototype.propertyIsEnumerable.call(value, key))
      yield* usesOf(entry, get && path.length === 0 ? value[key] : inner, [...path, key]);
}

function generate(name) {
  return entriesOf(name).flatMap((entry) => {
    try {
      return [...usesOf(entry, load(entry), [])];
    } catch {
      return [];
    }
  });
}

function isRefused({ entry, path, isCalled }) {
  try {
    if (path.length === 0 && !isCalled) return void load(entry);
    const holder = path.slice(0, -1).reduce((value, key) => value[key], load(entry));
    if (!isCalled) return !(path.at(-1) in holder);
    const called = path.length === 0 ? holder : holder[path.at(-1)];
    return typeof called !== 'function' || isClass(called);
  } catch {
    return true;
  }
}

const [command, name] = process.argv.slice(2);
const judged = () => JSON.parse(readFileSync(0, 'utf8')).flatMap((use, index) => (isRefused(use) ? index : []));
console.log(JSON.stringify(command === 'generate' ? generate(name) : judged()));
