import './binary-summary.css';
import { type BinaryChange, binaryFacts, binarySentence } from '../../app/model/binaries';
import { formatCount, visible } from '../../app/model/wording';

interface Props {
  binary: BinaryChange;
  /** How many names to list of each kind. */
  most: number;
  /** How many of its new strings to quote. */
  strings?: number;
}

/** The versions, libraries, imports and strings that came to a binary or left it. */
export function BinarySummary({ binary, most, strings = 0 }: Props) {
  return (
    <dl className="binary-summary selectable">
      {binaryFacts(binary, most).map(({ label, items, more }) => (
        <div key={label}>
          <dt>{label}</dt>
          <dd>
            {items.map((item, index) => (
              <code key={index}>{visible(item)}</code>
            ))}
            {more > 0 && <span className="muted">and {formatCount(more)} more</span>}
          </dd>
        </div>
      ))}
      <div>
        <dt>Strings</dt>
        <dd>
          {binarySentence(binary)}
          {binary.strings.added.slice(0, strings).map((text, index) => (
            <code key={index} className="quoted truncate">
              + {visible(text)}
            </code>
          ))}
        </dd>
      </div>
    </dl>
  );
}
