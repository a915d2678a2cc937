import type { FilePair } from '../../app/model/report';

const LETTERS: Record<FilePair['status'], string> = {
  added: 'A',
  removed: 'D',
  changed: 'M',
  renamed: 'R',
  unchanged: '·',
};

export function StatusLetter({ status }: Pick<FilePair, 'status'>) {
  return (
    <span className={`status letter ${status}`} role="img" aria-label={status} title={status}>
      {LETTERS[status]}
    </span>
  );
}

export function StatusBadge({ status }: Pick<FilePair, 'status'>) {
  return <span className={`status word ${status}`}>{status.toUpperCase()}</span>;
}
