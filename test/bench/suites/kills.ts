// The app is killed 200 times, and must lose nothing that it had confirmed.
import { killRepeatedly } from '../../fixtures/kills';
import { check } from '../measure';

const { losses, saved, moments } = await killRepeatedly(200);
const when = Object.entries(moments).map(([moment, count]) => `${count} during ${moment}`);
check(
  losses.length === 0,
  `200 kills (${when.join(', ')}): ${losses.length} losses among ${saved} confirmed writes ${losses.slice(0, 5).join('; ')}`,
);
