import { TareError, causeOf } from '../model/errors';
import type { RegistryInUse } from '../model/library';
import { shownAddress } from '../model/shown-address';
import { folders } from '../platform/system/folders';
import { saveSettings } from '../platform/store/settings-file';
import { readNetworkSettings } from './settings';
import { addressOf, embeddedAuthorization, sourceId, urlOf } from '../platform/network/address';
import { registryOf } from './catalogue';
import { configurationOf } from './sources';
import { allRegistries } from './spec';

async function indexesOf(ecosystem: string): Promise<RegistryInUse['indexes']> {
  const { own: setup, allowed } = await configurationOf(ecosystem, (await registryOf(ecosystem)).registry, null);
  const agreed = allowed
    .filter((url) => /^https?:/.test(url) && URL.canParse(url))
    .map((url) => ({ url, reason: 'your answer about a lockfile', only: 'packages locked to it' }));
  return [...setup.indexes, ...agreed].map((index) => {
    const url = new URL(addressOf(index));
    const { authorization, cert, headers = {} } = setup.credentialsFor(url);
    const hasCredentials = Boolean(
      embeddedAuthorization(setup.indexes, url) ?? authorization ?? cert ?? Object.keys(headers)[0],
    );
    return { address: shownAddress(url.href), reason: index.reason, only: index.only ?? null, hasCredentials };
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
  const { [ecosystem]: _, ...registries } = readNetworkSettings().registries;
  const index = { url: address.trim(), reason: 'this field' };
  if (index.url !== '') {
    const { username, password } = urlOf(index);
    if (username || password) throw new TareError('Tare stores no credentials; keep them in .npmrc or .netrc');
    registries[ecosystem] = addressOf(index);
  }
  saveSettings(folders().settingsFile, { registries });
  return registries;
}

/** Remembers that these may be asked for the packages that a lockfile or its project ties to them. */
export function allowSources(ecosystem: string, addresses: string[]): void {
  const { allowedSources } = readNetworkSettings();
  allowedSources[ecosystem] = [...new Set([...(allowedSources[ecosystem] ?? []), ...addresses.map(sourceId)])];
  saveSettings(folders().settingsFile, { allowedSources });
}
