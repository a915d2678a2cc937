import { type Language, declaredEncoding, foreignShebang, otherEncoding } from '../language';
import { CODE_TOKEN } from '../tokens';
import { PYTHON_CAPABILITIES } from './capabilities';
import { PYTHON_LOADING } from './loading';

/** In these, an ASCII byte is always that character. Under UTF-7, for one, a comment can hold a line of code. */
const LIKE_ASCII =
  /^(?:(?:us[-_])?ascii|utf[-_]?8[-\w]*|(?:iso[-_]?)?latin[-_]?\d+|iso[-_]?8859[-\w]*|(?:cp|windows[-_])125\d|koi8[-_]\w|euc[-_]?\w\w)$/i;

const interpreter = /python|pypy|\buv /;

const dialect = (id: string, paths: RegExp, isStub: boolean): Language => ({
  id,
  family: 'Python',
  paths,
  declarative: isStub,
  read: async (text, lineOf, withLinks) => (await import('./read')).readPython(text, lineOf, isStub, withLinks),
  directives:
    /^#!|coding[:=]|#\s*(?:(?:type|pragma|pyright|mypy|pylint|ruff|flake8|fmt|isort|cython|distutils|doctest)\s*:|noqa|nosec)|\.\. deprecated::/,
  token: CODE_TOKEN,
  misread: (text) => otherEncoding(text) ?? foreignShebang(text, interpreter),
  undecodable: (text) => (LIKE_ASCII.test(declaredEncoding(text) ?? 'ascii') ? null : otherEncoding(text)),
  // Where a break matters, the next line's indentation is a token.
  breakMatters: () => false,
  loading: PYTHON_LOADING,
  capabilities: PYTHON_CAPABILITIES,
});

export const python: Language = {
  ...dialect('python', /\.(?:pyw?|pth)$/i, false),
  interpreter,
  api: {
    ecosystem: 'pypi',
    files: /\.(?:pyi?|pyx|so|pyd)$/,
    surfaces: async (sources) => (await import('./api')).pythonSurfaces(sources),
    clients: async () => (await import('./clients/usage')).PYTHON_CLIENTS,
  },
};
export const stubs = dialect('stubs', /\.pyi$/, true);
