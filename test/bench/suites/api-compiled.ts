// The API rows of Go, Java and Rust against apidiff, japicmp and rustdoc's JSON. Needs go, mvn, java and cargo.
import { apiOf } from '../../../app/checks/api';
import { comparing } from '../../fixtures/engine';
import { check, rounded } from '../measure';
import { askApidiff } from '../oracles/apidiff';
import { askJapicmp } from '../oracles/japicmp';
import { askRustdoc } from '../oracles/rustdoc';

const GO = `github.com/sirupsen/logrus v1.0.6 v1.9.3, github.com/spf13/cobra v0.0.3 v1.8.0, github.com/gorilla/websocket v1.0.0 v1.5.3,
  github.com/miekg/dns v1.0.15 v1.1.58, github.com/rs/zerolog v1.15.0 v1.33.0, github.com/yuin/goldmark v1.1.0 v1.7.1,
  github.com/urfave/cli v1.18.0 v1.22.14, github.com/BurntSushi/toml v0.3.1 v1.4.0, github.com/tetratelabs/wazero v1.0.0-pre.4 v1.0.0,
  github.com/valyala/fasthttp v1.0.0 v1.51.0`;
const JAVA = `com.google.guava:guava 20.0 28.0-jre, com.google.code.gson:gson 2.2.4 2.11.0, org.jsoup:jsoup 1.10.3 1.17.2,
  commons-io:commons-io 2.4 2.16.1, com.fasterxml.jackson.core:jackson-core 2.6.7 2.17.1, org.yaml:snakeyaml 1.26 2.2,
  org.slf4j:slf4j-api 1.7.36 2.0.13, com.zaxxer:HikariCP 2.7.9 5.1.0, junit:junit 4.8.2 4.13.2, redis.clients:jedis 3.10.0 4.4.8`;
const RUST = `semver 0.11.0 1.0.23, base64 0.13.1 0.22.1, bytes 0.5.6 1.6.1, http 0.2.12 1.1.0, indexmap 1.9.3 2.2.6, nom 6.2.2 7.1.3,
  toml 0.5.11 0.8.14, itertools 0.8.2 0.13.0, mio 0.6.23 0.8.11, url 1.7.2 2.2.2`;

const ORACLES = [
  ['apidiff', GO, askApidiff],
  ['japicmp', JAVA, askJapicmp],
  ['rustdoc', RUST, askRustdoc],
].filter(([name]) => (process.env.TARE_ORACLES ?? name).includes(name));

const isWithin = (symbol, holder) => symbol.startsWith(holder) && /^(?:$|[.:(])/.test(symbol.slice(holder.length));
const listed = (symbols) => symbols.slice(0, 12).join('; ') || 'none';

for (const [oracle, pairs, ask] of ORACLES) {
  const totals = { incompatible: 0, found: 0, breaking: 0, wrong: 0 };
  for (const pair of pairs.split(/,\s+/)) {
    const [name, ...versions] = pair.split(' ');
    const { files, incompatible, changed = [] } = await ask(name, versions);
    const { api } = await comparing(...files, apiOf);
    // The oracles know nothing of a raised minimum, or of Cargo's features.
    const rows = api
      .filter(({ symbol, grade }) => grade !== 'none' && !/^(?:Go|Java|Rust)$|\]$/.test(symbol))
      .map((row) => ({ ...row, symbol: oracle === 'rustdoc' ? row.symbol.replace(/\(.*|!/, '') : row.symbol }));
    // japicmp reports some changes of a member on its class alone, and a removed class stands for its members.
    const isAbout = ({ symbol, side }, theirs) =>
      symbol === theirs ||
      (side === 'old' && isWithin(theirs, symbol)) ||
      (oracle !== 'rustdoc' && isWithin(symbol, theirs));
    const missed = incompatible.filter((theirs) => !rows.some((row) => isAbout(row, theirs)));
    const breaking = rows.filter((row) => row.breaking);
    const wrong = breaking.filter(
      (row) => !changed.includes(row.symbol) && !incompatible.some((theirs) => isAbout(row, theirs)),
    );
    console.log(
      `        ${pair}: ${incompatible.length - missed.length} of ${incompatible.length}, missed: ${listed(missed)}`,
    );
    if (wrong.length > 0)
      console.log(
        `          ${wrong.length} of ${breaking.length} not confirmed: ${listed(wrong.map(({ symbol, detail, change }) => `${symbol} ${detail ?? change}`))}`,
      );
    totals.incompatible += incompatible.length;
    totals.found += incompatible.length - missed.length;
    totals.breaking += breaking.length;
    totals.wrong += wrong.length;
  }
  const { incompatible, found, breaking, wrong } = totals;
  check(
    found >= 0.9 * incompatible,
    `Tare finds ${found} of ${oracle}'s ${incompatible} changes: ${rounded((100 * found) / incompatible, 1)}% (at least 90%)`,
  );
  check(
    wrong <= 0.02 * breaking,
    `${oracle === 'japicmp' ? 'japicmp, with javac,' : oracle} does not confirm ${wrong} of ${breaking} breaking rows: ${rounded((100 * wrong) / breaking, 1)}% (at most 2%)`,
  );
}
