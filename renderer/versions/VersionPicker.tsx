import { useMemo } from 'react';
import type { VersionRow } from '../../app/model/releases';
import type { Side } from '../../app/model/report';
import { formatBytes, visible } from '../../app/model/wording';
import { useCall } from '../shell/use-call';
import { type Option, OptionList, PickerButton } from './PickerButton';
import { formatDate } from './dates';
import type { PackageName } from './steps';

interface Props {
  side: Side;
  pkg: PackageName;
  version: string | null;
  onPick(choice: string): void;
}

const SIDE_NAMES = { old: 'Old', new: 'New' };

function Waiting({ error }: { error: string | undefined }) {
  return error ? <p className="problem">{visible(error)}.</p> : <p className="muted">Asking the registry…</p>;
}

function optionOf(row: VersionRow, lastApproved: string | null): Option {
  const states = (['prerelease', 'yanked', 'deprecated', 'cached'] as const).filter((state) => row[state]);
  const marks = [
    ...row.tags.map((text) => ({ text, tone: 'accent' })),
    ...(row.version === lastApproved ? [{ text: 'last approved', tone: 'approved' }] : []),
    ...states.filter((state) => !row.tags.includes(state)).map((text) => ({ text, tone: text })),
  ];
  return { value: row.version, label: row.version, marks, detail: () => formatDate(row.published) };
}

function Versions({ pkg: { ecosystem, name }, version, onPick }: Props) {
  const { value, error } = useCall('versions', { ecosystem, name });
  const options = useMemo(() => value?.rows.map((row) => optionOf(row, value.lastApproved)).reverse(), [value]);
  if (!value || !options) return <Waiting error={error} />;
  return (
    <>
      <OptionList options={options} current={version} onPick={onPick} />
      {value.offline !== null && (
        <p className="muted">Offline, so these are the cached versions: {visible(value.offline)}.</p>
      )}
    </>
  );
}

export function VersionPicker(props: Props) {
  return (
    <PickerButton name={`${SIDE_NAMES[props.side]} version`} text={props.version ?? 'nothing'}>
      <Versions {...props} />
    </PickerButton>
  );
}

type FileProps = Props & { version: string; file: string; variant: string };

function Files({ pkg: { ecosystem, name }, version, file, onPick }: FileProps) {
  const { value, error } = useCall('releaseFiles', { ecosystem, name, version });
  const options = value?.map(({ name: fileName, variant, size, yanked }) => ({
    value: fileName,
    label: variant ?? fileName,
    marks: yanked === null ? [] : [{ text: 'yanked', tone: 'yanked' }],
    detail: () => (size === null ? '' : formatBytes(size)),
  }));
  return options ? <OptionList options={options} current={file} onPick={onPick} /> : <Waiting error={error} />;
}

/** Chooses among the files of one release. */
export function FilePicker(props: FileProps) {
  return (
    <PickerButton name={`${SIDE_NAMES[props.side]} file`} text={props.variant}>
      <Files {...props} />
    </PickerButton>
  );
}
