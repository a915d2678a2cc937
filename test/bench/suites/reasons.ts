// `dev` and `via` of every locked package in public repositories, against what each package manager says.
import { relative } from 'node:path';
import { readLockfile } from '../../../app/installs/lockfile';
import { groupedBy } from '../../../app/model/multimap';
import { workingTreeOf } from '../../../app/installs/working-tree';
import { listedRows, managed, run } from '../lock-tools';
import { check } from '../measure';
import { cloneOf, git } from '../repositories';

function reachedFrom(start, next) {
  const reached = new Set([start]);
  for (const node of reached) for (const each of next(node)) reached.add(each);
  return [...reached];
}

// Each gives `production`, a list of `name version`, and `brought`, a list of [direct dependency, `name version`].

function npm(cwd) {
  const all = JSON.parse(run(cwd, 'npm', 'query', '*', '--package-lock-only'));
  const nodes = new Map(all.map((node) => [node.location, node]));
  const installed = run(cwd, 'npm', 'ls', '--all', '--omit=dev', '--parseable', '--package-lock-only');
  const idOf = (location) =>
    nodes
      .get(location)
      .pkgid.replace(/^.+@npm:/, '')
      .replace(/(?!^)@/, ' ');
  const next = (location) => nodes.get(location).to.filter((each) => nodes.has(each));
  return {
    production: installed
      .trim()
      .split('\n')
      .map((path) => idOf(relative(cwd, path))),
    brought: next('').flatMap((direct) =>
      reachedFrom(direct, next).map((each) => [direct.replace('node_modules/', ''), idOf(each)]),
    ),
  };
}

function pnpm(cwd) {
  const listing = managed('pnpm')(cwd, 'list', '--recursive', '--lockfile-only', '--json', '--depth', 'Infinity');
  // pnpm gives what a package needs once, and marks its other mentions as deduped.
  const needs = new Map();
  const projects = JSON.parse(listing, (_, node) => {
    if (node?.from && !node.deduped) needs.set(node.path, node);
    return node;
  });
  const pathsFrom = ({ path }) =>
    reachedFrom(path, (each) => Object.values(needs.get(each).dependencies ?? {}).map((node) => node.path));
  const brought = (...keys) =>
    projects
      .flatMap((project) => keys.flatMap((key) => Object.entries(project[key] ?? {})))
      .flatMap(([name, node]) =>
        pathsFrom(node).map((path) => [name, `${needs.get(path).from} ${needs.get(path).version}`]),
      );
  const production = brought('dependencies', 'optionalDependencies');
  return { production: production.map(([, id]) => id), brought: [...production, ...brought('devDependencies')] };
}

function uv(cwd) {
  const command = (...args) => managed('uv')(cwd, ...args, '--frozen');
  let direct;
  const lines = command('tree', '--universal', '--all-groups', '--no-dedupe').matchAll(
    /^(.*)── ([\w.-]+)(?:\[\S*)? v(\S+)/gm,
  );
  return {
    production: listedRows(command('export', '--all-extras', '--no-default-groups'), /^([\w.-]+)==([^\s;]+)/gm),
    brought: [...lines].map(([, indent, name, version]) => [
      indent.length === 1 ? (direct = name) : direct,
      `${name} ${version}`,
    ]),
  };
}

function cargo(cwd) {
  const {
    packages,
    resolve,
    workspace_members: members,
  } = JSON.parse(run(cwd, 'cargo', 'metadata', '--format-version=1', '--all-features'));
  const crates = new Map(packages.map((each) => [each.id, each]));
  const edges = new Map(resolve.nodes.map(({ id, deps }) => [id, deps.filter(({ pkg }) => !members.includes(pkg))]));
  const idsFrom = ({ pkg }) =>
    reachedFrom(pkg, (id) => edges.get(id).map((edge) => edge.pkg)).map(
      (id) => `${crates.get(id).name} ${crates.get(id).version}`,
    );
  const direct = members.flatMap((id) => edges.get(id));
  return {
    production: direct.filter((edge) => edge.dep_kinds.some(({ kind }) => kind !== 'dev')).flatMap(idsFrom),
    brought: direct.flatMap((edge) => idsFrom(edge).map((id) => [crates.get(edge.pkg).name, id])),
  };
}

const PROJECTS = [
  ['thedevs-network/kutt', 'package-lock.json', npm],
  ['motdotla/dotenv', 'package-lock.json', npm],
  ['unjs/c12', 'pnpm-lock.yaml', pnpm],
  ['unjs/ofetch', 'pnpm-lock.yaml', pnpm],
  ['pallets/flask', 'uv.lock', uv],
  ['0b01001001/spectree', 'uv.lock', uv],
  ['BurntSushi/ripgrep', 'Cargo.lock', cargo],
  ['sharkdp/hexyl', 'Cargo.lock', cargo],
];

for (const [repository, path, ask] of PROJECTS.filter((each) => each[1].match(process.env.TARE_BENCH_ONLY ?? ''))) {
  const cwd = cloneOf(repository, 'HEAD');
  const { read, subfolders } = workingTreeOf(cwd);
  const { packages } = await readLockfile({ label: path, bytes: read(path), companion: read, subfolders });
  const told = ask(cwd);
  const [production, brought] = [new Set(told.production), groupedBy(told.brought, ([, id]) => id)];
  const locked = packages.filter(({ source }) => source.kind === 'registry');
  const wrong = locked.flatMap(({ name, version, dev, via }) => {
    const id = `${name} ${version}`;
    const own = `dev ${dev}, via ${via}`;
    const tools = `dev ${!production.has(id)}, via ${[...new Set(brought.get(id)?.map(([direct]) => direct))].toSorted()}`;
    return own === tools ? [] : `\n        ${id}: Tare says ${own}; ${ask.name} says ${tools}`;
  });
  const commit = git(cwd, 'rev-parse', '--short', 'HEAD').trim();
  check(
    wrong.length === 0 && locked.length > 0,
    `${repository} ${commit} ${path}: ${locked.length - wrong.length} of ${locked.length} agree with ${ask.name}, ${locked.filter(({ dev }) => dev).length} for development${wrong.slice(0, 8).join('')}`,
  );
}
