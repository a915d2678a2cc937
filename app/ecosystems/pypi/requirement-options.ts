const LONG =
  `requirement constraint editable index-url pypi-url extra-index-url no-index find-links trusted-host pre hash
  no-binary only-binary prefer-binary require-hashes use-feature all-releases only-final`.split(/\s+/);
const SHORT: Partial<Record<string, string>> = {
  r: 'requirement',
  c: 'constraint',
  e: 'editable',
  i: 'index-url',
  f: 'find-links',
};

/** pip takes any beginning of an option's name that fits only one. */
function longName(spelling: string): string | undefined {
  const fitting = LONG.filter((name) => name.startsWith(spelling));
  return fitting.length === 1 ? fitting[0] : fitting.find((name) => name === spelling);
}

/** The options on a line of a requirements file. One that pip does not know has no name. */
export function optionsIn(code: string): { name: string | undefined; value: string }[] {
  if (!code.startsWith('-')) return [];
  return code.split(/\s(?=-[-a-z])/).map((option) => {
    const [, long, short = '', value = ''] = /^(?:--([\w-]+)=?|-([a-z]))(.*)/.exec(option) ?? [];
    const name = long ? longName(long) : SHORT[short];
    return { name: name === 'pypi-url' ? 'index-url' : name, value: value.trim().replace(/^(["'])(.*)\1$/, '$2') };
  });
}
