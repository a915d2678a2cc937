// Which of a project's files are checked together, and with which options.
import { posix } from 'node:path';
import {
  type API,
  type CompilerOptions,
  ModuleKind,
  ModuleResolutionKind,
  JsxEmit,
  type Program,
} from 'typescript-7/async';
import { escapeRegExp } from '../../ecosystems/manifest';
import { isDeclarationFile, isTyped } from '../../languages/javascript/resolve';
import { packageOfTypes } from '../../model/types-packages';
import type { CheckerTask, Gap, Move } from '../checker';
import type { VirtualInstall } from './virtual-install';

export const SOURCES = /\.[cm]?[jt]sx?$/;
const CONFIGS = /(?:^|\/)(?:tsconfig(?:\.[^/]+)?|jsconfig)\.json$/;
/** A tool reads these, and its types are seldom kept in step with its plugins'. */
const TOOL_SETTINGS = /\.config\.[cm]?js$|(?:^|\/)\.[^/]+$|\.min\.js$/;
const UNREADABLE_BASE = new Set([5083, 6053]);

/** Files that one program checks. */
export interface Unit {
  /** Null for the files that no configuration has checked. */
  config: string | null;
  files: string[];
  /** Whether an error in this file fails the project's own build. */
  isBuilt(path: string): boolean;
}

const LOOSE_OPTIONS: CompilerOptions = {
  allowJs: true,
  checkJs: true,
  strict: false,
  module: ModuleKind.Preserve,
  jsx: JsxEmit.Preserve,
  noUncheckedSideEffectImports: false,
  types: ['*'],
};

export function importsMove({ project }: CheckerTask, path: string, { name }: Move): boolean {
  const module = packageOfTypes(name);
  return (
    Boolean(project.bytes(path)?.includes(module)) &&
    new RegExp(`["']${escapeRegExp(module)}["'/]`).test(project.text(path)!)
  );
}

/** TypeScript 6 changed its defaults, and 7 dropped `baseUrl` and Node's old resolution. These mean the same in 7. */
function translated(given: CompilerOptions, isBefore6: boolean): CompilerOptions {
  const { baseUrl, ...options } = given as CompilerOptions & { baseUrl?: string; pathsBasePath?: string };
  const { module = ModuleKind.CommonJS, moduleResolution: stated, paths = {} } = options;
  const isModern = (kind: ModuleResolutionKind) => kind >= ModuleResolutionKind.Node16;
  const ignoresExports = stated ? !isModern(stated) : isBefore6 && module < ModuleKind.Node16;
  return {
    ...(isBefore6 && { strict: false, types: ['*'], noUncheckedSideEffectImports: false }),
    ...Object.fromEntries(Object.entries(options).filter(([, value]) => value !== undefined)),
    ...(ignoresExports && {
      moduleResolution: ModuleResolutionKind.Bundler,
      resolvePackageJsonExports: false,
      resolvePackageJsonImports: false,
    }),
    ...(baseUrl !== undefined && { pathsBasePath: baseUrl, paths: { ...paths, '*': [...(paths['*'] ?? []), './*'] } }),
  };
}

export async function programOf(api: API, install: VirtualInstall, unit: Unit, folder: string): Promise<Program> {
  if (unit.config === null) {
    const configFilePath = install.pathOf(posix.join(folder, 'tsconfig.json')) as CompilerOptions['configFilePath'];
    return api.createProgram(unit.files.map(install.pathOf), { ...LOOSE_OPTIONS, configFilePath });
  }
  const { fileNames, options } = await api.parseConfigFile(install.pathOf(unit.config));
  const compiler = await install.install.find('typescript', posix.dirname(unit.config));
  return api.createProgram(fileNames, translated(options, !/^\D*(?:[6-9]|\d\d)/.test(compiler?.version ?? '')));
}

/** As in an editor, a file belongs to the nearest tsconfig.json that lists it, or to one that this refers to. */
export async function unitsOf(api: API, install: VirtualInstall, task: CheckerTask, gaps: Gap[]): Promise<Unit[]> {
  const { project, serves, moves } = task;
  const isOwn = (path: string) => serves(path) && !project.isIgnored(path);
  const rankOf = (path: string) => (posix.basename(path) === 'tsconfig.json' ? 0 : 1000) - path.split('/').length;
  const configs = project
    .pathsLike(CONFIGS)
    .filter(isOwn)
    .toSorted((a, b) => rankOf(a) - rankOf(b));
  const [units, seen, owned] = [[] as Unit[], new Set<string>(), new Set<string>()];

  async function add(config: string): Promise<void> {
    if (seen.has(config) || !seen.add(config)) return;
    const { fileNames, options, projectReferences = [], errors } = await api.parseConfigFile(install.pathOf(config));
    const hasLostBase = errors.some(({ code }) => UNREADABLE_BASE.has(code));
    if (hasLostBase) gaps.push({ path: config, reason: 'a configuration that it extends is absent', moves: [] });
    for (const { path } of projectReferences) {
      const other = install.projectPathOf(path.endsWith('.json') ? path : `${path}/tsconfig.json`);
      if (other !== null && project.files.has(other) && isOwn(other)) await add(other);
    }
    const isChecked = (path: string) =>
      isTyped(path) ? !(options.skipLibCheck && isDeclarationFile(path)) : options.checkJs && SOURCES.test(path);
    const files = fileNames
      .flatMap((path) => install.projectPathOf(path) ?? [])
      .filter((path) => !owned.has(path) && isChecked(path) && isOwn(path));
    // A file such as tsconfig.base.json lists everything, since only those that extend it say what they hold.
    if (
      files.length === 0 ||
      (!isBuild(config) && units.length > 0 && !/"(?:include|files)"/.test(project.text(config)!))
    )
      return;
    for (const path of files) owned.add(path);
    units.push({ config, files, isBuilt: () => true });
  }
  const isBuild = (config: string) => rankOf(config) < 500;
  for (const config of configs) await add(config);

  const isBuilt = (path: string) => configs.length === 0 && isTyped(path);
  const loose = project
    .pathsLike(SOURCES)
    .filter((path) => !owned.has(path) && !TOOL_SETTINGS.test(path) && isOwn(path))
    .filter(
      (path) =>
        isBuilt(path) ||
        (!isDeclarationFile(path) && moves.some((move) => move.old?.direct !== false && importsMove(task, path, move))),
    );
  return loose.length > 0 ? [...units, { config: null, files: loose, isBuilt }] : units;
}
