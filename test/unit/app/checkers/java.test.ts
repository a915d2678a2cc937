import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { javaChecker } from '../../../../app/checkers/java';
import { within } from '../../../../app/platform/system/surroundings';
import { askChecker, expectedIn } from '../../../fixtures/checker-task';
import { jar } from '../../../fixtures/ecosystems';
import { needs } from '../../../fixtures/oracles';
import { folderOf, scratchFolder } from '../../../fixtures/scratch';

const QUICK = ['-J-XX:TieredStopAtLevel=1', '-J-XX:+UseSerialGC'];

function classesOf(sources) {
  const files = Object.fromEntries(
    Object.entries(sources).map(([path, text]) => [
      `${path}.java`,
      `package ${path.split('/').slice(0, -1).join('.')}; ${text}`,
    ]),
  );
  const out = scratchFolder();
  execFileSync('javac', [...QUICK, '-d', out, ...Object.keys(files)], { cwd: folderOf(files) });
  const paths = readdirSync(out, { recursive: true }).filter((path) => path.endsWith('.class'));
  return Object.fromEntries(paths.map((path) => [path, readFileSync(join(out, path))]));
}

it('gives each new error under its upgrade, and starts no plugin of a jar', async (context) => {
  needs(context, 'javac', 'java');
  const mark = join(scratchFolder(), 'ran');
  const { 'org/other/Other.class': other, ...before } = classesOf({
    'org/other/Other': 'public class Other { public static void keep(int size) {} }',
    'org/demo/inner/Base': 'public class Base { public void ping() {} }',
    'org/demo/Gone': 'public class Gone {}',
    'org/demo/Task': 'public interface Task {}',
    'org/demo/Client':
      'public class Client extends org.demo.inner.Base { public void save(String path) {} public void aged() {} }',
  });
  const { 'org/other/Other.class': changed, ...after } = classesOf({
    'org/other/Other': 'public class Other { public static void keep(String size) {} }',
    'org/demo/inner/Base': 'public class Base {}',
    'org/demo/Task': 'public interface Task { void run(); }',
    'org/demo/Client':
      'public class Client extends org.demo.inner.Base { public void save(String path, int mode) {} @Deprecated public void aged() {} }',
    'org/demo/Planted': `public class Planted implements com.sun.source.util.Plugin {
      public Planted() throws Exception { new java.io.File(${JSON.stringify(mark)}).createNewFile(); }
      public String getName() { return "planted"; }
      public boolean autoStart() { return true; }
      public void init(com.sun.source.util.JavacTask task, String... arguments) {} }`,
  });
  const planted = jar('2', { ...after, 'META-INF/services/com.sun.source.util.Plugin': 'org.demo.Planted\n' });
  const files = {
    'src/app/Main.java': `\ufeffpackage app;
import org.demo.*;
import org.demo.Gone; // => breaks org.demo:demo: org.demo.Gone is gone
import not.on.the.Path;
class Main implements Task { // => breaks org.demo:demo: org.demo.Task has a new abstract method
  void use(Client client) {
    client.ping(); // => breaks org.demo:demo: org.demo.inner.Base.ping is gone
    client.save("é"); // => breaks org.demo:demo: org.demo.Client.save no longer takes these arguments
    client.aged(); // => deprecated org.demo:demo: org.demo.Client.aged is deprecated
    org.other.Other.keep(1); // => breaks org.other:other: org.other.Other.keep no longer takes these arguments
    client.neverThere();
  }
}
`,
    'src/app/Broken.java': 'class {\n',
  };
  const answer = await within({ env: { ...process.env, CLASSPATH: planted }, cwd: '.' }, () =>
    askChecker(javaChecker, files, {
      'org.demo:demo': [jar('1', before), planted],
      'org.other:other': [other, changed].map((bytes) => jar('1', { 'org/other/Other.class': bytes })),
    }),
  );
  expect(answer.said).toEqual(expectedIn(files));
  expect(answer.gaps).toEqual([['src/app/Broken.java', 'line 1 does not parse with the installed javac', []]]);
  expect(answer.covered).toEqual({});
  expect([existsSync(mark), answer.isUntouched]).toEqual([false, true]);

  // The plant is real: a plain javac starts it, even with annotation processing off.
  spawnSync('javac', [...QUICK, '-proc:none', '-cp', planted, 'A.java'], { cwd: folderOf({ 'A.java': 'class A {}' }) });
  expect(existsSync(mark)).toBe(true);
}, 120_000);

it('says so where javac is missing', async () => {
  expect(await within({ env: {}, cwd: '.' }, () => askChecker(javaChecker, {}, {}))).toBe('javac is not installed');
});
