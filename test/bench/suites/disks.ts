// A data folder on a disk that is really full, and on one that is really read-only. Mounting needs root on Linux.
import { execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { npmPackage } from '../../fixtures/archives';
import { tare } from '../../fixtures/cli';
import { startRegistry } from '../../fixtures/registry-server';
import { scratchFolder } from '../../fixtures/scratch';
import { launchTare } from '../../fixtures/window';
import { check } from '../measure';

const registry = await startRegistry();
const sides = ['1.0.0', '2.0.0'].map((version) =>
  registry.publish(npmPackage('demo', version, { data: randomBytes(1 << 20) }), 'demo', version),
);

const FAULTS = {
  full(home) {
    try {
      writeFileSync(join(home, 'filler'), Buffer.alloc(32 << 20));
    } catch {
      // It is meant to run out of room.
    }
  },
  'read-only': (home) => execFileSync('mount', ['-o', 'remount,ro', home]),
};

for (const [fault, cause] of Object.entries(FAULTS)) {
  for (const when of fault === 'full' ? ['before it starts', 'while it runs'] : ['before it starts']) {
    const home = scratchFolder();
    execFileSync('mount', ['-t', 'tmpfs', '-o', 'size=24m', 'none', home]);
    try {
      if (when === 'before it starts') cause(home);
      const window = await launchTare({ home });
      if (when === 'while it runs') cause(home);
      await window.drop(...sides);
      const totals = await window.totals.innerText();
      const message = await window.page
        .getByRole('alert')
        .filter({ hasText: `disk is ${fault}` })
        .first()
        .innerText()
        .catch(() => '');
      await window.app.close();
      check(
        message !== '' && totals.includes('2 files'),
        `the disk is ${fault} ${when}: the window compares, and says "${message.trim()}"`,
      );
      const { code, stderr } = await tare(['diff', 'npm:demo@1.0.0', '@2.0.0'], {
        env: { ...registry.env, TARE_HOME: home },
      });
      check(code === 2 && stderr.includes(`disk is ${fault}`), `the command line says "${stderr.trim()}"`);
    } finally {
      execFileSync('umount', ['--lazy', home]);
    }
  }
}
await registry.stop();
