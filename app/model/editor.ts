// The command that opens a line of the user's project. It is a list of arguments, and none is read as shell syntax.

export const KNOWN_EDITORS: Record<string, string> = {
  'Visual Studio Code': 'code --goto {file}:{line}',
  Cursor: 'cursor --goto {file}:{line}',
  Zed: 'zed {file}:{line}',
  'Sublime Text': 'subl {file}:{line}',
  'IntelliJ IDEA': 'idea --line {line} {file}',
  Emacs: 'emacsclient -n +{line} {file}',
};

/** Spaces part the arguments, except within quotes. A backslash is an ordinary character, as in a Windows path. */
export function splitCommand(text: string): string[] {
  const words = text.match(/(?:"[^"]*"|'[^']*'|[^\s"'])+/g) ?? [];
  return words.map((word) => word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'));
}

export const commandText = (command: readonly string[]): string =>
  command.map((word) => (word.includes('"') ? `'${word}'` : /[\s']|^$/.test(word) ? `"${word}"` : word)).join(' ');

/** A command that does not say where the file goes gets it last. */
export function commandFor(command: readonly string[], file: string, line: number): string[] {
  const [program = '', ...given] = command;
  const all = given.some((word) => word.includes('{file}')) ? given : [...given, '{file}'];
  return [
    program,
    ...all.map((word) => word.replace(/\{(?:file|line)\}/g, (name) => (name === '{file}' ? file : String(line)))),
  ];
}
