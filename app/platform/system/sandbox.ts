import { existsSync, readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';

const SETUID = 0o4000;

/** The kernel's settings that keep user namespaces from an ordinary program, with the value that does so. */
const RESTRICTIONS = {
  'kernel/apparmor_restrict_unprivileged_userns': '1',
  'kernel/unprivileged_userns_clone': '0',
  'user/max_user_namespaces': '0',
};

/** Chromium refuses to run its sandbox as root. */
export function sandboxSwitches(): string[] {
  return process.getuid?.() === 0 ? ['--no-sandbox'] : [];
}

/**
 * Without user namespaces, Chromium needs its helper to belong to root. Ask this once Electron has aborted: an AppArmor
 * profile may exempt it, so the settings alone do not tell.
 */
export function sandboxRemedy(executable: string, settings = '/proc/sys'): string | null {
  const helper = join(dirname(executable), 'chrome-sandbox');
  const stats = statSync(helper, { throwIfNoEntry: false });
  const isRestricted = Object.entries(RESTRICTIONS).some(
    ([name, value]) => existsSync(join(settings, name)) && readFileSync(join(settings, name), 'utf8').trim() === value,
  );
  if (!isRestricted || !stats || (stats.uid === 0 && stats.mode & SETUID)) return null;
  const quoted = `'${helper.replaceAll("'", String.raw`'\''`)}'`;
  return `this system keeps Chromium's sandbox from starting. Mend that once with: sudo chown root:root ${quoted} && sudo chmod 4755 ${quoted}`;
}
