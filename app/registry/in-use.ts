import { TareError, causeOf } from '../model/errors';
import type { RegistryInUse } from '../model/library';
import { folders } from '../store/folders';
import { readSettings, saveSettings } from '../store/settings-file';
import { addressOf, embeddedAuthorization, urlOf } from '../network/address';
import { registryOf, setupOf } from './catalogue';
import { allRegistries } from './spec';

async function indexesOf(ecosystem: string): Promise<RegistryInUse['indexes']> {
  const setup = await setupOf(ecosystem, null);
  return setup.indexes.map((index) => {
    const url = new URL(addressOf(index));
    const { authorization, cert } = setup.credentialsFor(url);
    const hasCredentials = Boolean(embeddedAuthorization(setup.indexes, url) ?? authorization ?? cert);
    return { address: url.href, reason: index.reason, only: index.only ?? null, hasCredentials };
  });
}

/** Which registries would be asked, and why. Makes no request. */
export async function registriesInUse(): Promise<RegistryInUse[]> {
  return Promise.all(
    (await allRegistries()).map(async ({ id }) => {
      const named = { ecosystem: id, title: (await registryOf(id)).ecosystem.title };
      return indexesOf(id).then(
        (indexes) => ({ ...named, indexes, problem: null }),
        (error: unknown) => ({ ...named, indexes: [], problem: causeOf(error) }),
      );
    }),
  );
}

export function overrideRegistry(ecosystem: string, address: string): Record<string, string> {
  const { [ecosystem]: _, ...registries } = readSettings(folders().settingsFile).registries;
  const index = { url: address.trim(), reason: 'this field' };
  if (index.url !== '') {
    const { username, password } = urlOf(index);
    if (username || password) throw new TareError('Tare stores no credentials; keep them in .npmrc or .netrc');
    registries[ecosystem] = addressOf(index);
  }
  saveSettings(folders().settingsFile, { registries });
  return registries;
}
