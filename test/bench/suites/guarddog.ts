// What GuardDog's source-code rules say of the ordinary upgrades on which `findings` measures Tare.
import { guarddogVerdicts } from '../oracles/guarddog';
import { fetchPair } from '../packages';
import { SECOND_SAMPLE } from '../upgrade-samples';

const upgrades = [];
for (const pair of SECOND_SAMPLE) upgrades.push(await fetchPair(pair));
const verdicts = await guarddogVerdicts(upgrades);
const having = (key) => SECOND_SAMPLE.filter((_, at) => verdicts[at][key]);
for (const pair of having('isSuspicious')) console.log(`        suspicious: ${pair}`);
console.log(
  `        of ${upgrades.length} upgrades, GuardDog reports a risk in ${having('hasRisk').length}, a new one in ${having('hasNewRisk').length}, and calls ${having('isSuspicious').length} suspicious`,
);
