// The settings that decide where requests go. They have no safe default: a private name would go to a public registry.
import * as z from 'zod';
import { ECOSYSTEMS } from '../ecosystems';
import { TareError } from '../model/errors';
import type { Settings } from '../model/settings';
import { folders } from '../platform/system/folders';
import { storedSettings } from '../platform/store/settings-file';

const address = z.string().refine((text) => text === '' || (/^https?:\/\//i.test(text) && URL.canParse(text)));
const withRegistries = () => ECOSYSTEMS.flatMap(({ id, registry }) => (registry ? id : []));

const networkSchema = z.object({
  registries: z
    .record(
      z.string().refine((id) => withRegistries().includes(id)),
      address,
    )
    .default({}),
  allowedSources: z.record(z.string(), z.array(z.string())).default({}),
  offline: z.boolean().default(false),
  advisories: z.boolean().default(false),
  advisoriesFrom: z.string().default(''),
  advisoryApi: address.default(''),
  advisoryDatabase: address.default(''),
});

/** What cannot be read is an error that names the file. */
export function readNetworkSettings(
  path = folders().settingsFile,
): Pick<Settings, keyof z.infer<typeof networkSchema>> {
  const { data, error } = networkSchema.safeParse(storedSettings(path));
  if (data) return data;
  const [key, ids] = [String(error.issues[0]!.path[0]), withRegistries()];
  const expected: Record<string, string> = {
    registries: `an http or https address for each of ${ids.slice(0, -1).join(', ')} or ${ids.at(-1)}`,
    allowedSources: 'a list of addresses for each ecosystem',
    offline: 'true or false',
    advisories: 'true or false',
    advisoriesFrom: 'a folder or an address',
    advisoryApi: 'an http or https address',
    advisoryDatabase: 'an http or https address',
  };
  throw new TareError(`${path} has a wrong "${key}": it takes ${expected[key]}`);
}
