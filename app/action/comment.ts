// Keeps one comment on a pull request up to date, through GitHub's REST API.
import { createHash } from 'node:crypto';
import fetch from 'make-fetch-happen';
import { z } from 'zod';
import { version } from '../../package.json';
import { TareError } from '../model/errors';
import { variable } from './workflow';

const PAGE_SIZE = 100;
const TIMEOUT_MS = 30_000;

const USER = z.object({ login: z.string(), type: z.string() });
const COMMENTS = z.array(z.object({ id: z.int(), body: z.string().nullish(), user: USER.nullable() }));

export interface Comment {
  token: string;
  pull: number;
  /** The project's path in the repository. Each project has a comment of its own. */
  project: string;
  text: string;
  /** Without news, an earlier comment is corrected, but none is started. */
  isNews: boolean;
}

export async function keepComment({ token, pull, project, text, isNews }: Comment): Promise<void> {
  const request = (method: string, path: string, body?: string) =>
    fetch(variable('GITHUB_API_URL') + path, {
      method,
      headers: {
        authorization: `Bearer ${token}`,
        accept: 'application/vnd.github+json',
        'content-type': 'application/json',
        'user-agent': `tare/${version}`,
      },
      timeout: TIMEOUT_MS,
      ...(body !== undefined && { body: JSON.stringify({ body }) }),
    });
  async function ask(...call: Parameters<typeof request>): Promise<unknown> {
    const response = await request(...call);
    if (response.ok) return response.json();
    const advice = [403, 404].includes(response.status) ? '. The job needs the permission pull-requests: write' : '';
    throw new TareError(`GitHub answered ${response.status}${advice}`);
  }

  const issues = `/repos/${variable('GITHUB_REPOSITORY')}/issues`;
  const marker = `<!-- tare ${createHash('sha256').update(project).digest('hex').slice(0, 12)} -->\n`;
  // Anyone can write the marker, and could then rewrite the report. A job's or an app's token has no user, and writes as a bot.
  const self = await request('GET', '/user');
  const login = self.ok ? USER.parse(await self.json()).login : null;
  const isOwn = ({ body, user }: z.infer<typeof COMMENTS>[number]) =>
    body?.startsWith(marker) && (login === null ? user?.type === 'Bot' : user?.login === login);

  const body = marker + text;
  for (let page = 1; ; page++) {
    const comments = COMMENTS.parse(await ask('GET', `${issues}/${pull}/comments?per_page=${PAGE_SIZE}&page=${page}`));
    const own = comments.find(isOwn);
    if (own) return void (await ask('PATCH', `${issues}/comments/${own.id}`, body));
    if (comments.length < PAGE_SIZE) break;
  }
  if (isNews) await ask('POST', `${issues}/${pull}/comments`, body);
}
