import { readFileSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { beforeEach, expect, test } from 'vitest';
import { readClassFile } from '../../../../../app/languages/java/class-file';
import { TareError } from '../../../../../app/model/errors';
import { fileViewOf } from '../../../../../app/output/views/file-view';
import { comparing } from '../../../../fixtures/engine';
import { compileJava, javapFacts, readerFacts } from '../../../../fixtures/java-classes';
import { folderOf } from '../../../../fixtures/scratch';

const CROWD = Array.from({ length: 200 }, (_, index) => `"s${index}"`).join();
const SOURCE = `
import java.util.*;
public abstract class Demo<T extends Comparable<T> & Cloneable> extends AbstractList<T> implements Runnable {
  public static final long BIG = 9007199254740993L;
  static final String TEXT = "é\\0😀\\n";
  static final boolean YES = true;
  static final float TENTH = 0.1f;
  private volatile Map<String, ? super int[]>[] maps;
  @Deprecated(since = "9", forRemoval = true)
  protected abstract <E extends Exception> void risky(T first, String... rest) throws E, java.io.IOException;
  public void run() { try { new ProcessBuilder("sh").start(); } catch (java.io.IOException e) { maps = null; } }
  int branch(int n) {
    n += 1000;
    switch (n) { case 1: case 2: case 3: return 4; }
    switch (n) { case 10: case 100000: return new int[n][n].length; }
    return List.of().stream().map(Object::toString).map(each -> each + "!").toArray().length;
  }
  protected static sealed interface Shape permits Dot {}
  record Dot(double x) implements Shape {}
  @interface Tag { int[] value() default {1, 2}; }
  enum Colour { RED }
}
class Plain { Object a() { return null; } Object b(int n) { return n < 5 ? "x" : "y"; } }
class Crowded { Object a() { return new String[] {${CROWD}}; } Object b(int n) { return n < 5 ? "x" : "y"; } }
class Edited { Object a() { return null; } Object b(int n) { return n <= 5 ? "x" : "y"; } }`;

let classes;
beforeEach(() => void (classes ??= compileJava({ 'Demo.java': SOURCE })));
const bytesOf = (name) => readFileSync(join(classes, `${name}.class`));
const read = (name) => readClassFile(bytesOf(name));
const viewOf = (before, after) =>
  comparing(folderOf({ 'A.class': before }), folderOf({ 'A.class': after }), ({ pairs }) =>
    fileViewOf(pairs[0], { as: 'best', ignoreWhitespace: false }),
  );

test('members, flags, signatures, instructions and calls are those that javap prints', () => {
  const paths = readdirSync(classes).map((name) => join(classes, name));
  expect(paths).toHaveLength(8);
  expect(paths.map(readerFacts)).toEqual(javapFacts(paths));
});

test('constants are exact, and a nested class has the flags of its source', () => {
  expect(read('Demo').fields.map(({ constant }) => constant?.value)).toEqual([
    '9007199254740993',
    'é\0😀\n',
    '1',
    '0.1',
    undefined,
  ]);
  expect(read('Demo$Shape')).toMatchObject({
    flags: ['protected', 'static', 'interface', 'abstract'],
    nesting: { outer: 'Demo' },
    permittedSubclasses: ['Demo$Dot'],
  });
  expect(read('Demo$Tag').methods[0].defaultValue).toBe('{1, 2}');
});

test('a digest changes with an instruction, and not with the layout of the pool', () => {
  const digest = (name) => read(name).methods.at(-1).code.digest;
  expect(digest('Crowded')).toBe(digest('Plain'));
  expect(digest('Edited')).not.toBe(digest('Plain'));
});

test('a class is shown as an outline with its constants and calls', async () => {
  const view = await viewOf(bytesOf('Plain'), bytesOf('Demo'));
  expect(view.text.new.split('\n').map((line) => line.trim())).toEqual(
    expect.arrayContaining([
      'public abstract class Demo<T extends java.lang.Comparable<T> & java.lang.Cloneable> extends java.util.AbstractList<T> implements java.lang.Runnable {',
      'static final boolean YES = true;',
      'private volatile java.util.Map<java.lang.String, ? super int[]>[] maps;',
      '@java.lang.Deprecated(since="9", forRemoval=true)',
      'protected abstract <E extends java.lang.Exception> void risky(T, java.lang.String...) throws E, java.io.IOException;',
      'constant "sh"',
      'calls new java.lang.ProcessBuilder(java.lang.String[])',
      'calls java.lang.Object.toString()',
      'uses Demo.maps',
    ]),
  );
});

test('a damaged class is shown as a binary, with the cause', async () => {
  const view = await viewOf(bytesOf('Demo'), bytesOf('Demo').subarray(0, 500));
  expect([view.kind, view.statements[0]]).toEqual(['binary', expect.stringContaining('the class file is cut short')]);
});

test('whatever bytes are changed, a class is read or refused with a reason', () => {
  const whole = bytesOf('Demo');
  const edits = fc.array(fc.tuple(fc.nat(whole.length - 1), fc.nat(255)), { minLength: 1, maxLength: 4 });
  const errors = fc.sample(fc.noBias(edits), { seed: 15, numRuns: 1000 }).flatMap((each) => {
    const bytes = Buffer.from(whole);
    for (const [at, byte] of each) bytes[at] = byte;
    try {
      readClassFile(bytes);
      return [];
    } catch (error) {
      return [error];
    }
  });
  expect(errors.length).toBeGreaterThan(100);
  expect(errors.filter((error) => !(error instanceof TareError))).toEqual([]);
});

test('a class that names one long text thousands of times is refused', () => {
  const hex = `cafebabe00000034 0003 01ffff${'61'.repeat(0xffff)} 070001 0001 0002 0000 ffff${'0002'.repeat(0xffff)}`;
  expect(() => readClassFile(Buffer.from(hex.replaceAll(' ', ''), 'hex'))).toThrow('times its size');
});
