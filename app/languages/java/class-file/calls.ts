// The calls of a class file that have a capability. All that a method names is taken to reach each of its calls.
import { type CapableCall, isLoadedAsCode } from '../../calls';
import { capabilityOf } from '../../calls/table';
import { type Evidence, traitsOf } from '../../calls/traits';
import { lastPartOf } from '../../definitions';
import { JAVA_CAPABILITIES } from '../capabilities';
import type { ClassFile, MemberReference, MethodCode } from './model';

/** In a longer method, a decoder and a call may well have nothing to do with each other. */
const MAX_DIRECT_INSTRUCTIONS = 80;
const MAX_HELPERS = 8;
const MAX_NAMED = 200;

const RUNS_LAMBDA = /^Thread\.|\.(?:submit|execute|runAsync|doPrivileged|forEach|run|call)$/;

const nameOf = ({ owner, name }: MemberReference) => `${lastPartOf(owner)}.${name}`;

function kindOf(call: MemberReference) {
  const isOwnClass = !/^(?:javax?|okhttp3|groovy)\./.test(call.owner);
  const name = isOwnClass ? undefined : capabilityOf(nameOf(call), JAVA_CAPABILITIES);
  return name ?? capabilityOf(`.${call.name}`, JAVA_CAPABILITIES);
}

function evidenceOf(own: MethodCode, helpers: MethodCode[]): Evidence {
  const stringsOf = ({ constants }: MethodCode) =>
    constants.slice(0, MAX_NAMED).flatMap(({ type, value }) => (type === 'string' ? value.slice(0, 3000) : []));
  const codeOf = (code: MethodCode) =>
    [
      ...code.calls.slice(0, MAX_NAMED).map((call) => `${nameOf(call)}(${call.descriptor[1] === ')' ? ')' : ''}`),
      ...stringsOf(code).map((string) => `"${string.slice(0, 40)}"`),
    ].join(' ');
  const isShort = own.instructions <= MAX_DIRECT_INSTRUCTIONS;
  return {
    code: [own, ...helpers].map(codeOf).join('\n'),
    direct: isShort ? codeOf(own) : '',
    strings: [own, ...helpers].flatMap(stringsOf),
    runs: [],
    subject: stringsOf(own)[0] ?? '',
    isDropped: false,
    isDownloaded: isShort && own.calls.some((call) => kindOf(call) === 'network'),
  };
}

export function callsOfClass({ name, methods }: ClassFile): CapableCall[] {
  const codes = new Map(methods.flatMap(({ code, ...each }) => (code ? [[each.name + each.descriptor, code]] : [])));
  const calledBy = (code: MethodCode) =>
    code.calls.flatMap((call) => (call.owner === name && codes.get(call.name + call.descriptor)) || []);
  const starter = codes.get('<clinit>()V');
  const onLoad = new Set(starter ? [starter] : []);
  // A method only makes its lambdas, unless it hands them to something that runs them.
  const lambdas = new Set([...codes].flatMap(([method, code]) => (method.startsWith('lambda$') ? code : [])));
  for (const code of onLoad) {
    const runsLambdas = code.calls.some((call) => RUNS_LAMBDA.test(nameOf(call)));
    for (const called of calledBy(code)) if (runsLambdas || !lambdas.has(called)) onLoad.add(called);
  }

  return [...codes.values()].flatMap((code) => {
    const capable = new Map(code.calls.filter(kindOf).map((call) => [nameOf(call), kindOf(call)!]));
    if (capable.size === 0) return [];
    const usesField = code.fields.some(({ owner }) => owner === name);
    const helpers = [...calledBy(code).slice(0, MAX_HELPERS), ...(starter && usesField ? [starter] : [])];
    const evidence = evidenceOf(code, helpers);
    return [...capable].slice(0, MAX_HELPERS).flatMap(([callee, kind]): CapableCall[] => {
      const capability = kind === 'loader' ? 'eval' : kind;
      const traits = traitsOf(evidence, capability, JAVA_CAPABILITIES);
      const call = {
        capability,
        name: callee,
        start: 0,
        end: 0,
        line: null,
        onLoad: onLoad.has(code),
        within: [],
        shape: '',
        ...traits,
      };
      return kind === 'loader' && !isLoadedAsCode(traits, call.onLoad) ? [] : [call];
    });
  });
}
