// How the definitions of one file lead to others, for the walk from a project's uses into a package.
import { addTo } from '../model/multimap';

/** `a.b.c`, as its parts. The first is a name that the file binds. */
export type Chain = string[];

/** What a unit does outside the functions that it only stores or returns. */
export interface Eager {
  /** It is an object, a list or a constant, and cannot be called itself. */
  isData: boolean;
  called: Chain[];
  /** What it gives to a call. */
  passed: Chain[];
  /** All that it names. */
  named: Chain[];
  /** The methods that it calls, and all the members that it reads. */
  methods: Set<string>;
  members: Set<string>;
  /** It calls a variable or a computed member, which may hold anything that it names. */
  callsValues: boolean;
}

/** A part of a file that runs as a whole: a function, a method, a class, a constant, or the rest of the module. */
export class Unit {
  /** A method's class. */
  holder?: Unit;
  /** By name: its methods. Each is reached once the class is, and any reached code spells that name. */
  methods = new Map<string, Unit[]>();
  /** What can run with it, though nothing names it: a constructor, an operator, a function that a decorator keeps. */
  implied: Unit[] = [];
  bases: Chain[] = [];
  chains: Chain[] = [];
  /** The modules that it imports. */
  loads: string[] = [];
  /** The members that it takes of `this` or `self`. */
  own = new Set<string>();
  /** The members that it takes of anything else, and its strings that may name one. */
  members = new Set<string>();
  /** The starts of names that it puts together. */
  prefixes = new Set<string>();
  /** Its strings that may name a module, each with its line. With `followed`, it is taken to import that module. */
  moduleNames: { name: string; line: number; followed: boolean }[] = [];
  /** Where it loads a module by a computed name. */
  dynamic: number[] = [];

  /** What running it sets off, where the language tells that from what it only keeps for later. */
  eager?: Eager;

  /** It crosses threads, so it can have no methods. By default it is the module. */
  constructor(
    /** With the name of its class. Empty for the module. */
    readonly name = '',
    /** Lines count from 0, and the end is the first line after it. */
    readonly start = 0,
    readonly end = Infinity,
  ) {}
}

/** What a name stands for. `path` leads on from the module. */
export type Referent = { unit: Unit } | { module: string; path: string[] } | { alias: Chain };

export interface FileLinks {
  /** The module comes first, and a class before its methods. */
  units: Unit[];
  bindings: Map<string, Referent[]>;
  /** What importers get, by name. */
  exports: Map<string, Referent[]>;
  /** The modules of which it passes on every name. */
  stars: string[];
}

export function addMethod(holder: Unit, name: string, method: Unit): void {
  method.holder = holder;
  addTo(holder.methods, name, method);
}

const MAX_NAME = 80;

/** Notes a string that may be a member's name, or, if more is joined to it, the start of one. */
export function noteString(unit: Unit, text: string, isJoined: boolean): void {
  const [, name, rest] = (text.length <= MAX_NAME && /^([A-Za-z_$][\w$]*)([%{].*)?$/.exec(text)) || [];
  if (name === undefined) return;
  if (rest === undefined) unit.members.add(name);
  if ((isJoined || rest !== undefined) && name.length > 2) unit.prefixes.add(name);
}
