// The little that Tare uses of npm's own libraries, which ship no types.
declare module '@npmcli/agent' {
  import type { ClientRequest } from 'node:http';
  export function getAgent(url: string, options: object): { addRequest(request: ClientRequest, options: object): void };
}

declare module '@npmcli/config' {
  export default class Config {
    static typeDefs: { path: { type: unknown } };
    constructor(options: object);
    load(): Promise<void>;
    find(key: string): string | null;
    flat: Record<string, unknown>;
    data: Map<string, { source: string; loadError?: Error | null }>;
  }
}

declare module 'npm-registry-fetch' {
  export function getAuth(url: string, options: object): Record<'token' | 'auth' | 'cert' | 'key', string | null>;
}

declare module 'lockfile-lint-api' {
  export class ValidateHost {
    constructor(lockfile: { packages: Record<string, { resolved: string }> });
    validate(hosts: string[]): { type: 'success' | 'error' };
  }
}
