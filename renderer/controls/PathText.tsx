import { visible } from '../../app/model/wording';

const KEPT_OF_A_NAME = 10;

/** A path or a name that loses its middle, not its end, when there is too little room. */
export function PathText({ path }: { path: string }) {
  const text = visible(path);
  const slash = text.lastIndexOf('/');
  const cut = slash > 0 ? slash : Math.max(0, text.length - KEPT_OF_A_NAME);
  return (
    <span className="path" title={text}>
      <span className="start">{text.slice(0, cut)}</span>
      <span className="end">{text.slice(cut)}</span>
    </span>
  );
}
