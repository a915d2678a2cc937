// Builds check.go with the user's `go`, and runs it. `go` itself never sees the project or a package.
import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { TareError } from '../../model/errors';
import { builtPath } from '../../platform/paths';
import { surroundings } from '../../platform/system/surroundings';
import { findTool } from '../../platform/system/find-tool';
import { runTool } from '../process';
import { writeScratchFile } from '../scratch';

/** These mirror the types of check.go, which says what each field means. */
export interface Source {
  Folder: string;
  Own: boolean;
  Moves: boolean;
  Bodies: boolean;
}

export interface Job {
  Sources: Record<string, Source>;
  Check: string[];
  Ask: Record<string, number[]>;
}

export interface Name {
  Package: string;
  Name: string;
  Text: string;
  File: string;
  Line: number;
  Role: 'at' | 'callee' | 'used' | 'type';
}

export interface Problem {
  Package: string;
  File: string;
  Offset: number;
  Line: number;
  Code: string;
  Message: string;
  Import: string;
  Names: Name[] | null;
}

export interface Answer {
  Problems: Problem[];
  Checked: Record<string, boolean>;
  Doubtful: Record<string, boolean>;
}

export interface GoProgram {
  /** The 26 of Go 1.26. */
  minor: number;
  run(job: Job): Promise<Answer>;
}

const LOWEST_MINOR = 21;
/** The rest of the user's environment stays, because a version manager needs it to find `go`, and `go` its build cache. */
const LOCKED_DOWN = {
  GOENV: 'off',
  GOWORK: 'off',
  GOTOOLCHAIN: 'local',
  GOPROXY: 'off',
  GO111MODULE: 'on',
  CGO_ENABLED: '0',
  GOFLAGS: '',
  GOOS: '',
  GOARCH: '',
};

/** A sentence says why there is none. */
export async function goProgram(scratch: string, signal: AbortSignal): Promise<GoProgram | string> {
  const program = await findTool('go');
  if (!program) return 'go is not installed';
  const cwd = join(scratch, 'program');
  mkdirSync(cwd);
  const env = { ...surroundings().env, ...LOCKED_DOWN };
  const go = (args: string[], more = {}) =>
    runTool({ name: 'go', program, args, cwd, env: { ...env, ...more }, signal });
  const [version = '', root, cache] = (await go(['env', 'GOVERSION', 'GOROOT', 'GOCACHE'])).stdout.split(/\r?\n/);
  const minor = Number(/go1\.(\d+)/.exec(version)?.[1]);
  if (!(minor >= LOWEST_MINOR)) return `go is not Go 1.${LOWEST_MINOR} or later`;
  writeScratchFile(cwd, 'go.mod', `module check\n\ngo 1.${minor}\n`);
  writeScratchFile(cwd, 'check.go', readFileSync(builtPath('node', 'check.go')));
  const built = join(cwd, 'check.exe');
  const GOCACHE = cache === 'off' ? join(scratch, 'build-cache') : cache;
  const build = await go(['build', '-buildvcs=false', '-ldflags=-s -w', '-o', built], { GOCACHE });
  if (build.status !== 0)
    throw new TareError(`go could not build Tare's checker: ${build.stderr.trim().split('\n').at(-1)}`);
  return {
    minor,
    async run(job) {
      const input = JSON.stringify({ ...job, Root: root });
      const { status, stdout } = await runTool({
        name: 'go/types',
        program: built,
        args: [],
        cwd,
        env: {},
        input,
        signal,
      });
      if (status !== 0) throw new TareError(`go/types stopped unexpectedly with exit code ${status}`);
      return JSON.parse(stdout) as Answer;
    },
  };
}
