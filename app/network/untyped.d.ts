// The little that Tare uses of npm's own libraries, which ship no types.
declare module '@npmcli/agent' {
  import type { ClientRequest } from 'node:http';
  export function getAgent(url: string, options: object): { addRequest(request: ClientRequest, options: object): void };
}

declare module '@npmcli/config' {
  export default class Config {
    constructor(options: object);
    load(): Promise<void>;
    find(key: string): string | null;
    flat: Record<string, unknown>;
    data: Map<string, { source: string; loadError?: Error | null }>;
  }
}

declare module '@npmcli/config/lib/definitions/index.js' {
  const npm: { definitions: { registry: { default: string } }; shorthands: object; flatten: unknown };
  export default npm;
}

declare module 'npm-registry-fetch/lib/auth.js' {
  export default function getAuth(
    url: string,
    options: object,
  ): Record<'token' | 'auth' | 'cert' | 'key', string | null>;
}

declare module 'lockfile-lint-api/src/common/constants.js' {
  const constants: { REGISTRY: { yarn: string } };
  export default constants;
}
