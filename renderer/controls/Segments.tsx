interface Props<Value> {
  label: string;
  choices: readonly (readonly [value: Value, label: string])[];
  value: Value;
  onChange(value: Value): void;
}

/** A few buttons in a row, of which one is pressed. */
export function Segments<Value>({ label, choices, value, onChange }: Props<Value>) {
  return (
    <div className="segments" role="group" aria-label={label}>
      {choices.map(([choice, name]) => (
        <button key={name} className="button" aria-pressed={choice === value} onClick={() => onChange(choice)}>
          {name}
        </button>
      ))}
    </div>
  );
}
