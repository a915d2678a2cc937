import type { FileRow } from '../../app/model/comparison-events';
import { visible } from '../../app/model/wording';
import { useOddities } from '../comparison/oddities';
import { Banner } from '../controls/Banner';
import { FileMarks } from '../insights/FileMarks';

/** What is odd about a file, and what a drawing of it would not show. */
export function Statements({ file, statements }: { file: FileRow; statements: string[] }) {
  const oddities = useOddities(file).slice(0, 4);
  return (
    <>
      <FileMarks file={file} />
      {oddities.map(({ side, message }, index) => (
        <Banner key={index} warning>
          {side === 'old' ? 'Old' : 'New'}: {visible(message)}
        </Banner>
      ))}
      {statements.length > 0 && <Banner>{visible(statements.join(' '))}</Banner>}
    </>
  );
}
