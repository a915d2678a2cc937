import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { CLI, NODE } from '../fixtures/cli';
import { scratchFolder } from '../fixtures/scratch';

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];
export const rounded = (value, digits = 2) => Number(value.toFixed(digits));

/** Prints a target with its figure. A miss makes the benchmark exit with 1. */
export function check(met, text) {
  console.log(`${met ? 'met   ' : 'MISSED'}  ${text}`);
  if (!met) process.exitCode = 1;
}

/** Seconds for one new process, with its output thrown away. Infinity past `timeout` seconds. */
export function timed(program, args, { timeout = 600, exitCode = 0, ...options } = {}) {
  const start = performance.now();
  const { status, error, stderr } = spawnSync(program, args, {
    stdio: ['ignore', 'ignore', 'pipe'],
    timeout: timeout * 1000,
    killSignal: 'SIGKILL',
    ...options,
  });
  if (error?.code === 'ETIMEDOUT') return Infinity;
  if (status !== exitCode) throw new Error(`${program} ${args.join(' ')} failed: ${error ?? stderr}`);
  return (performance.now() - start) / 1000;
}

/** A new process with an empty data folder. */
export function timeTare(...args) {
  return timed(NODE, [CLI, ...args], { env: { ...process.env, TARE_HOME: scratchFolder() } });
}

/** Unpacks both sides at once, diffs them with git and removes them. */
export function timeGit([before, after]) {
  const unpack = before.endsWith('.whl')
    ? (from, to) => `unzip -q "${from}" -d ${to}`
    : (from, to) => `tar -xf "${from}" -C ${to}`;
  const script = `mkdir a b; ${unpack('$0', 'a')} & ${unpack('$1', 'b')}; wait; git diff --no-index -M a b; rm -rf a b`;
  return timed('sh', ['-c', script, before, after], { cwd: scratchFolder() });
}

/** The CPU seconds, user and system, of all the processes that this one has started and waited for. */
export function childSeconds() {
  const [user, system] = readFileSync('/proc/self/stat', 'utf8').split(') ')[1].split(' ').slice(13, 15);
  return (Number(user) + Number(system)) / 100;
}

export function cpuOf(run) {
  const before = childSeconds();
  run();
  return childSeconds() - before;
}

/** Runs the contenders in turn, `runs` times over, and returns each one's median. */
export function race(contenders, runs = 5) {
  const times = Array.from({ length: runs }, () => contenders.map((contender) => contender()));
  return contenders.map((_, index) => median(times.map((run) => run[index])));
}

/** Seconds and peak resident megabytes of one run of the command line. `maxRSS` would count this process's too. */
export function profileTare(args, exitCode = 0, home = scratchFolder()) {
  const file = join(scratchFolder(), 'peak');
  const hook = `process.on('exit', () => require('fs').writeFileSync(${JSON.stringify(file)}, require('fs').readFileSync('/proc/self/status'))); process.argv.splice(1, 0, 'tare'); process.execArgv = []; require(${JSON.stringify(CLI)})`;
  const seconds = timed(NODE, ['-e', hook, ...args], { exitCode, env: { ...process.env, TARE_HOME: home } });
  return { seconds, megabytes: Math.round(/VmHWM:\s*(\d+)/.exec(readFileSync(file, 'utf8'))[1] / 1024) };
}
