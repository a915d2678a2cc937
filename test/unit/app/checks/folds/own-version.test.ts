import { expect, test } from 'vitest';
import { folded } from '../../../../fixtures/folds';

/** The lines in which the step from 1.2.3 to 1.2.4 folds. Each is a file, unless it says its own name. */
async function folding(lines) {
  const named = lines.map(([name, line], at) => [`${'abcdefghijklmnopqrstuvwxyz'[at]}/${name}`, line]);
  const { file } = await folded(
    Object.fromEntries(
      named.map(([path, line]) => [path, ['3', '4'].map((last) => `${line.replaceAll('§', `1.2.${last}`)}\n`)]),
    ),
  );
  return lines.filter((_, at) => file(named[at][0]).folded.version > 0);
}

test("a statement of the package's own version folds", async () => {
  const lines = [
    ['a.py', '__version__ = "§"'],
    ['b.py', "__version__: str = '§'"],
    ['c.js', 'exports.version = "§";'],
    ['d.js', '/*! The fine library v§ | @license MIT */'],
    ['e.js', 'headers["User-Agent"] = `other-name/§ (node)`;'],
    ['f.js', 'send("demo-node/§");'],
    ['g.ts', 'export const SDK_VERSION: string = "v§";'],
    ['h.js', 'define(self, "version", "§");'],
    ['i.rs', 'const VERSION: &str = "§";'],
    ['j.rb', 'VERSION = "§".freeze'],
    ['k.h', '#define DEMO_VERSION "§"'],
    ['l.xml', '<version>§</version>'],
    ['m.js', 'const VERSION$1 = "§";'],
    ['version.js', 'export default "§";'],
    ['README.md', 'This is §.'],
  ];
  expect(await folding(lines)).toEqual(lines);
});

test('the same digits do not fold where they may be about anything else', async () => {
  const lines = [
    ['a.js', 'if (dep === "§") run();'],
    ['b.js', 'if (dep.version === "§") run();'],
    ['c.js', 'const version = "§" === dep;'],
    ['d.js', 'satisfies(version, "§");'],
    ['e.js', 'install("dep@§");'],
    ['f.js', 'const depVersion = "§";'],
    ['g.py', 'MIN_VERSION = "§"'],
    ['h.py', 'ok = version > "§"'],
    ['i.js', 'switch (version) { case "§": run(); }'],
    ['j.sh', '[ "$version" = "§" ] && run'],
    ['k.vue', 'if (dep === "§") run();'],
    ['l.js', 'get("https://example.test/§/a.js");'],
    ['m.js', 'exports.version = "§"; use(dep, "§");'],
  ];
  expect(await folding(lines)).toEqual([]);
});
