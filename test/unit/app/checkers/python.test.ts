import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, expect, it } from 'vitest';
import { pythonChecker } from '../../../../app/checkers/python';
import { confinedText } from '../../../../app/checkers/python/source';
import { within } from '../../../../app/platform/system/surroundings';
import { sdist, wheel } from '../../../fixtures/archives';
import { askChecker, expectedIn } from '../../../fixtures/checker-task';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';

const mark = join(scratchFolder(), 'ran');
const outside = folderOf({ 'elsewhere.py': 'value = 1\n', 'demo/old.py': '' });
const hostile = {
  'demo.pth': `import os; open(${JSON.stringify(mark)}, 'w')\n${outside}\n`,
  'sitecustomize.py': `open(${JSON.stringify(mark)}, 'w')\n`,
  '../escape.py': '',
};
const typed = (version, files) =>
  wheel('demo', version, { 'demo/py.typed': '', ...hostile, ...files }, { headers: 'Requires-Dist: base-kit\n' });

const demo = [
  typed('1.0', {
    'demo/old.py': 'x = 1\n',
    'demo/lazy.py': 'class Refused: ...\nclass Warned: ...\nclass Unsure: ...\nclass Served: ...\n',
    'demo/__init__.py': `from abc import ABC
from kit import Base
def gone() -> None: ...
def load(path: str, strict: bool = False) -> str: ...
def save(path: str) -> None: ...
def size(of: int) -> int: ...
def aged() -> None: ...
class Plugin(ABC): ...
class Client(Base):
    def close(self) -> None: ...
`,
  }),
  typed('2.0', {
    'demo/lazy.py': `import warnings
REMOVED = {'Refused'}
def __getattr__(name):
    if name in REMOVED:
        raise ImportError(name)
    if name == 'Warned':
        warnings.warn(name)
        return object
    if name == 'Served':
        return object
    return lookup(name)
`,
    'demo/__init__.py': `from abc import ABC, abstractmethod
from typing_extensions import deprecated
from kit import Base
def load(path: str) -> str | None: ...
def save(path: str, mode: str) -> None: ...
def size(of: str) -> int: ...
@deprecated('no')
def aged() -> None: ...
class Plugin(ABC):
    @abstractmethod
    def run(self) -> None: ...
class Client(Base): ...
`,
  }),
];
const kit = ['def ping(self) -> None: ...', 'pass'].map((body, at) =>
  wheel('base-kit', `${at}.0`, { 'kit/__init__.py': `class Base:\n    ${body}\n` }),
);
const archives = {
  demo,
  'base-kit': kit,
  'from-source': ['def run(): ...\n', ''].map((text, at) =>
    sdist('from-source', `${at}.0`, { 'src/from_source/__init__.py': text }),
  ),
  dropped: [wheel('dropped', '1.0', { 'dropped.py': '' }), null],
  offline: [wheel('offline', '1.0', { 'offline.py': 'x = 1\n' }), 'unfetchable'],
  // These stubs would hide every change.
  'types-demo': wheel('types-demo', '1.0', { 'demo-stubs/__init__.pyi': 'def __getattr__(name: str): ...\n' }),
  unused: wheel('unused', '1.0', { 'unused.py': '' }),
};

const files = {
  'pyrightconfig.json': JSON.stringify({ extraPaths: [outside], venvPath: '.', venv: '.venv', exclude: ['**'] }),
  'src/app/__init__.py': '',
  'src/space/own/part.py': 'value = 1\n',
  'src/app/made.py': 'import demo\nclient = demo.Client()\n',
  'src/app/main.py': `# pyright: basic, reportAttributeAccessIssue=false
from typing import TYPE_CHECKING
import demo
import demo.old  # => breaks demo: The module demo.old is gone
import dropped  # => breaks dropped: The module dropped is gone
from demo import gone  # type: ignore  # => breaks demo: demo.gone is gone
from demo.lazy import Refused  # => breaks demo: demo.lazy.Refused is gone
from demo.lazy import Warned  # => deprecated demo: demo.lazy.Warned is deprecated
from demo.lazy import Unsure  # => may-break demo: demo.lazy.Unsure is no longer declared
from demo.lazy import Served
from space.own.part import value
from from_source import run  # => breaks from-source: from_source.run is gone
from app.made import client
demo.load('a', strict=True)  # => breaks demo: demo.load no longer takes strict
demo.load('a').upper()  # => may-break demo: demo.load may now give None
demo.save('é😀')  # => breaks demo: demo.save now requires mode
demo.size(1)  # => may-break demo: The types of demo.size no longer allow this call
demo.aged()  # => deprecated demo: demo.aged is deprecated
client.close()  # => breaks demo: demo.Client.close is gone
client.ping()  # => breaks base-kit: kit.Base.ping is gone
client.never_there()
class Secret(demo.Plugin): ...
Secret()  # => breaks demo: A base class has a new abstract method
try:
    from demo import gone as maybe  # => may-break demo: demo.gone is gone
except ImportError:
    maybe = None
try:
    demo.gone()  # => breaks demo: demo.gone is gone
except KeyError:
    pass
if TYPE_CHECKING:
    from demo import gone as typed  # => may-break demo: demo.gone is gone
`,
  '.hidden/saved.py': '\ufeffimport demo; demo.gone  # => breaks demo: demo.gone is gone\r\n',
  'broken.py': 'import demo\ndef (:\n',
  'examples/shop/start.py': 'import shop\n',
  'examples/shop/src/shop/__init__.py': '',
  'blind.py': 'import offline\nimport elsewhere\noffline.x\n',
};

let answer;
beforeAll(async () => {
  const python = { content: `#!/bin/sh\n: > '${mark}'\n`, executable: true };
  const PATH = folderOf({ python, python3: python });
  const own = process.env.PATH;
  process.env.PATH = PATH;
  const project = { ...files, '.venv/bin/python': python };
  answer = await within({ env: process.env, cwd: '.' }, () => askChecker(pythonChecker, project, archives)).finally(
    () => (process.env.PATH = own),
  );
}, 120_000);

it('gives each new error its effect, its upgrade and its cause, and no error that was there before', () => {
  expect(answer.said).toEqual(expectedIn(files));
});

it('points at the declaration in the package, and keeps the words of the project out of its own sentences', () => {
  expect(answer.errors.find(({ symbol }) => symbol === 'demo.save')).toMatchObject({
    code: 'reportCallIssue',
    declared: { old: { path: 'demo/__init__.py', line: 5 }, new: { path: 'demo/__init__.py', line: 5 } },
  });
  const own = answer.errors.filter(({ message }) => message.includes('Secret'));
  expect(own.map(({ cause, symbol }) => `${cause} ${symbol}`.includes('Secret'))).toEqual([false]);
});

it('names what went unchecked, and clears only a typed package in files that parse', () => {
  expect(answer.gaps).toEqual([
    [null, 'pyright did not have both versions of offline', ['offline']],
    ['blind.py', 'no package was found for its import of elsewhere', []],
    ['broken.py', 'line 2 does not parse', ['demo']],
  ]);
  expect(Object.keys(answer.covered)).toEqual(['demo']);
  expect(answer.covered.demo).toContain('src/app/main.py');
  expect(answer.covered.demo).not.toContain('broken.py');
  expect(answer.opened).not.toContain('unused');
});

it('starts no Python, writes no .pth file, and leaves the project as it was', () => {
  expect(existsSync(mark)).toBe(false);
  expect(readdirSync(answer.scratch, { recursive: true }).filter((path) => /\.pth$|\bescape\.py$/.test(path))).toEqual(
    [],
  );
  expect(answer.isUntouched).toBe(true);
});

it('takes the dots off a relative import that would lead out of the scratch folder', () => {
  const confined = (text) => confinedText(Buffer.from(text), 'a/b.py');
  expect(confined('from ..c import d')).toBe('from ..c import d');
  expect(confined('from .. \\\n..etc import d')).toBe('from    \\\n  etc import d');
});

it('ends pyright when it is cancelled', async () => {
  await expect(askChecker(pythonChecker, files, archives, AbortSignal.timeout(300))).rejects.toThrow(/timeout/);
});
