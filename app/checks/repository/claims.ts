import hostedGitInfo from 'hosted-git-info';
import { ecosystemOf } from '../../ecosystems';
import type { Shipped, SourceRules } from '../../ecosystems/source-rules';
import type { Snapshot } from '../../core/snapshot';
import type { SourceClaims } from '../../model/repository';

const NO_RULES: SourceRules = { claims: () => ({}), manifestPaths: /^$/, declares: () => false };

export async function rulesFor({ identity }: Snapshot): Promise<SourceRules> {
  return (await ecosystemOf(identity.ecosystem)?.sourceRules?.()) ?? NO_RULES;
}

export function shippedIn({ entries, identity: { name, version }, artifact }: Snapshot): Shipped {
  return { entries, name, version, origin: artifact.origin };
}

/** The https address of a repository that a manifest names in any of the usual ways. Null if it has none. */
export function httpsAddressOf(claimed: string): string | null {
  const address = hostedGitInfo.fromUrl(claimed)?.https({ noCommittish: true, noGitPlus: true }) ?? claimed;
  const url = URL.parse(address.replace(/^git\+/, ''));
  return url?.protocol === 'https:' ? url.origin + url.pathname : null;
}

export async function claimsOf(snapshot: Snapshot): Promise<SourceClaims> {
  const [rules, shipped] = [await rulesFor(snapshot), shippedIn(snapshot)];
  const nothing = {
    name: shipped.name,
    version: shipped.version,
    address: null,
    recorded: null,
    tag: null,
    folder: null,
  };
  try {
    const claims = { ...nothing, ...rules.claims(shipped) };
    return { ...claims, address: claims.address ? httpsAddressOf(claims.address) : null };
  } catch {
    // A malformed manifest claims nothing, and is itself held against the commit.
    return nothing;
  }
}
