/** Monaco has no light grammar for JSON or TOML, so they borrow their nearest relatives. */
const EXTENSIONS: Record<string, string> = {
  typescript: 'ts tsx mts cts',
  javascript: 'js jsx mjs cjs json jsonc json5 map gyp ipynb flow',
  python: 'py pyi pyw pyx pxd pth',
  ini: 'toml ini cfg conf properties editorconfig',
  markdown: 'md markdown',
  restructuredtext: 'rst',
  html: 'html htm vue svelte',
  xml: 'xml svg xsd xsl pom nuspec plist csproj props targets vsixmanifest',
  css: 'css',
  scss: 'scss',
  less: 'less',
  yaml: 'yaml yml',
  shell: 'sh bash zsh',
  bat: 'bat cmd',
  powershell: 'ps1',
  cpp: 'c h cc cpp cxx hpp hh cu',
  csharp: 'cs',
  rust: 'rs',
  go: 'go',
  java: 'java groovy gradle',
  kotlin: 'kt kts',
  scala: 'scala',
  ruby: 'rb rake gemspec gemfile rakefile',
  php: 'php',
  perl: 'pl pm',
  lua: 'lua',
  swift: 'swift',
  sql: 'sql',
  graphql: 'graphql gql',
  proto: 'proto',
  dockerfile: 'dockerfile',
};

const GRAMMARS = new Map(
  Object.entries(EXTENSIONS).flatMap(([language, list]) => list.split(' ').map((extension) => [extension, language])),
);

/** The id of the grammar that colours a file. */
export function grammarFor(path: string): string {
  return GRAMMARS.get(path.split(/[./]/).at(-1)!.toLowerCase()) ?? 'plaintext';
}
