let format: Intl.DateTimeFormat | undefined;

/** Empty for a date that is missing, or that a registry has garbled. */
export function formatDate(iso: string | null): string {
  const time = Date.parse(iso ?? '');
  format ??= new Intl.DateTimeFormat(undefined, { dateStyle: 'medium' });
  return Number.isNaN(time) ? '' : format.format(time);
}
