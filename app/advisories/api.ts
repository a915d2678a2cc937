// OSV's API. Only a name that came from its ecosystem's public registry may be given to it.
import { setTimeout } from 'node:timers/promises';
import * as z from 'zod';
import { TareError, causeOf } from '../model/errors';
import { MIB } from '../model/limits';
import { onceEach } from '../model/once';
import { textUpTo } from '../platform/network/http';
import { cacheNameFor, cachePath, keptJson, writeWhole } from '../platform/store/cache';
import type { Records } from './database';
import { type Damage, ID, type OsvRecord } from './record';
import { type Service, dayOf, eachInTurns, fetchRecord } from './service';

interface Query {
  package: { ecosystem: string; name: string };
  version: string;
}

const MAX_QUERIES = 1000;
const MAX_PAGES = 100;
/** How long a query waits for others to share its request. */
const GATHER_MS = 20;

const listedSchema = z.object({ id: z.string().regex(ID), modified: z.string().default('') });
type Listed = z.infer<typeof listedSchema>;
const answerSchema = z.object({
  results: z.array(z.object({ vulns: z.array(listedSchema).default([]), next_page_token: z.string().optional() })),
});

function resultsIn(answer: string) {
  try {
    return answerSchema.parse(JSON.parse(answer)).results;
  } catch {
    return null;
  }
}

async function listedFor({ address, http }: Service, queries: Query[]): Promise<Listed[][]> {
  const found = queries.map((): Listed[] => []);
  const waiting = queries.map((query, at) => ({ at, page: 1, query: query as Query & { page_token?: string } }));
  while (waiting.length > 0) {
    const some = waiting.splice(0, MAX_QUERIES);
    const options = { json: { queries: some.map(({ query }) => query) } };
    const answer = await http.get(`${address}v1/querybatch`, options, textUpTo(64 * MIB));
    const results = resultsIn(answer);
    if (results?.length !== some.length)
      throw new TareError(`${new URL(address).host} did not answer as OSV's API does`);
    for (const [index, { vulns, next_page_token: token }] of results.entries()) {
      const { at, page, query } = some[index]!;
      found[at] = found[at]!.concat(vulns);
      if (token && page === MAX_PAGES) throw new TareError(`${new URL(address).host} gives pages without end`);
      if (token) waiting.push({ at, page: page + 1, query: { ...query, page_token: token } });
    }
  }
  return found;
}

/** `ecosystem` is OSV's name. Null where it is offline and was never asked. */
export type Api = (ecosystem: string, name: string, versions: string[]) => Promise<Records | null>;

/** Queries that are made at about the same time go in one request. Each answer is kept, for use offline. */
export function openApi(service: Service): Api {
  const pathOf = (...key: unknown[]) => cachePath('advisories', 'answers', cacheNameFor(service.address, ...key));
  let batch: { queries: Query[]; listed: Promise<Listed[][]> } | undefined;

  async function ask(query: Query): Promise<Listed[]> {
    if (!batch) {
      const queries: Query[] = [];
      batch = { queries, listed: setTimeout(GATHER_MS).then(() => ((batch = undefined), listedFor(service, queries))) };
    }
    const at = batch.queries.push(query) - 1;
    return (await batch.listed)[at]!;
  }

  const keptRecord = (id: string) => keptJson<{ listed: string; record: OsvRecord }>(pathOf(id));
  const recordFor = onceEach(async (key: string): Promise<OsvRecord | Damage> => {
    const { id, modified } = JSON.parse(key) as Listed;
    const kept = keptRecord(id);
    if (kept && modified !== '' && kept.listed === modified) return kept.record;
    const record = await fetchRecord(service, `v1/vulns/${id}`, id);
    if (record && 'id' in record) writeWhole(pathOf(id), JSON.stringify({ listed: modified, record }));
    return record ?? { name: id, cause: 'it is listed, but cannot be had', about: [] };
  });

  async function fresh(queries: Query[], name: string): Promise<Records> {
    const listed = await Promise.all(queries.map(ask));
    const all = await eachInTurns([...new Set(listed.flat().map((each) => JSON.stringify(each)))], recordFor);
    for (const [at, query] of queries.entries())
      writeWhole(pathOf(query), JSON.stringify({ asked: Date.now(), ids: listed[at]!.map(({ id }) => id) }));
    const damaged = all.flatMap((each) => ('cause' in each ? { ...each, about: [name.toLowerCase()] } : []));
    return { records: all.filter((each) => 'id' in each), damaged };
  }

  function earlier(queries: Query[]) {
    const answers = queries.map((query) => keptJson<{ asked: number; ids: string[] }>(pathOf(query)));
    const records = [...new Set(answers.flatMap((answer) => answer?.ids ?? []))].map((id) => keptRecord(id)?.record);
    if (answers.includes(null) || records.includes(undefined)) return null;
    const age = `The advisories are those of ${dayOf(Math.min(...answers.map((answer) => answer!.asked)))}`;
    return { age, known: { records: records as OsvRecord[], damaged: [] } };
  }

  return async (ecosystem, name, versions) => {
    const queries = versions.map((version) => ({ package: { ecosystem, name }, version }));
    if (service.offline) {
      const kept = earlier(queries);
      return kept && { ...kept.known, remark: `${kept.age}, since Tare is offline.` };
    }
    try {
      return await fresh(queries, name);
    } catch (error) {
      const kept = earlier(queries);
      if (!kept || service.signal?.aborted) throw error;
      return { ...kept.known, gap: `${kept.age}: ${causeOf(error)}.` };
    }
  };
}
