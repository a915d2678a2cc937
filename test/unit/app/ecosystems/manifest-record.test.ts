import { expect, test } from 'vitest';
import { parseRecord } from '../../../../app/ecosystems/pypi/manifest-record';

test.each(['\n', '\r\n'])('a row of RECORD has the line that it ends on (%j)', (ending) => {
  const text = ['a.py,sha256=x,1', '', '"b,c.py",sha256=y,2', '"d\ne.py",,', 'RECORD,,', ''].join(ending);
  expect(parseRecord(text)).toEqual([
    { path: 'a.py', hash: 'sha256=x', size: '1', line: 1 },
    { path: 'b,c.py', hash: 'sha256=y', size: '2', line: 3 },
    { path: 'd\ne.py', hash: '', size: '', line: 5 },
    { path: 'RECORD', hash: '', size: '', line: 6 },
  ]);
});
