// What each command's help ends with. The spellings work in sh, cmd and PowerShell alike.
const EXAMPLES: Record<string, [command: string, purpose: string][]> = {
  diff: [
    ['npm:express@5.0.0 5.1.0', 'the answer, then the running code'],
    ['pypi:django@5.2.6 latest --brief', 'the answer alone'],
    ['npm:zod@3.25.76 4.0.0 --project .', 'what breaks in your code'],
    ['old.whl new.whl --text --role tests', 'the changed tests of two files'],
    ['old.tgz new.tgz --fail-on high', 'a gate for CI'],
  ],
  upgrades: [
    ['--base main', 'what this branch changes'],
    ['old/uv.lock new/uv.lock --brief', 'two lockfiles, the answer alone'],
    ['--base main --fail-on "high,breaking"', 'a gate for CI'],
    ['--base main --approve react', 'record one approval'],
    ['--base main --approve "*"', 'approve, unread, all that do not stand out'],
  ],
  outdated: [
    ['--brief', 'what can be taken, and what breaks'],
    ['react react-dom', 'only these'],
    ['--fail-on vulnerable', 'a gate on open advisories'],
  ],
  log: [
    ['npm:axios@1.6.0 latest', 'each release since 1.6.0'],
    ['pypi:requests@2.28.0 2.32.0 -S netrc', 'which release changed this text'],
  ],
  source: [['npm:express@5.1.0 --repo ../express', 'the package against a clone']],
  mcp: [
    ['', 'serve the current folder'],
    ['--project my-app --advisories', 'serve another, and look advisories up'],
  ],
};

export function examplesOf(name: string): string {
  const rows = EXAMPLES[name]!.map(([rest, purpose]) => `  # ${purpose}\n  ${`tare ${name} ${rest}`.trimEnd()}`);
  return `\nExamples:\n${rows.join('\n')}`;
}
