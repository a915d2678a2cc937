import { expect, test } from 'vitest';
import { proxyFor } from '../../../../../app/platform/network/proxy';

const PROXY = 'http://proxy.example:3128';

test.each([
  ['http://127.0.0.9/', { HTTP_PROXY: PROXY, NO_PROXY: '10.0.0.0/8, 127.0.0.0/8' }, undefined],
  ['http://[::1]/', { HTTP_PROXY: PROXY, NO_PROXY: '::1' }, undefined],
  ['http://127.0.0.9/', { HTTP_PROXY: PROXY, NO_PROXY: '127.0.1.0/24' }, PROXY],
  ['http://a.example/', { HTTPS_PROXY: PROXY }, undefined],
  ['https://a.example/', { https_proxy: 'proxy.example:3128' }, PROXY],
  ['https://b.a.example/', { HTTPS_PROXY: PROXY, no_proxy: '.a.example' }, undefined],
  ['https://ba.example/', { HTTPS_PROXY: PROXY, no_proxy: 'a.example' }, PROXY],
])('%s with %j', (url, env, proxy) => expect(proxyFor(new URL(url), {}, undefined, env)).toBe(proxy));
