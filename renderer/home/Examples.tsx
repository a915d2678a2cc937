import { openPackage } from './open-package';

const EXAMPLES = [
  { ecosystem: 'pypi', name: 'django', old: '5.2.6', new: '5.2.7', about: 'A security fix among translations' },
  { ecosystem: 'npm', name: 'express', old: '4.21.2', new: '5.1.0', about: 'A major release that breaks callers' },
  { ecosystem: 'npm', name: 'vite', old: '7.1.5', new: '7.1.11', about: 'Libraries upgraded inside a bundle' },
];

/** Real comparisons for a first try. Nothing is fetched before one is chosen. */
export function Examples() {
  return (
    <div className="examples" role="group" aria-label="Comparisons to try">
      {EXAMPLES.map(({ about, ...versions }) => (
        <button key={versions.name} className="example-comparison" onClick={() => openPackage(versions)}>
          <strong>
            {versions.name} {versions.old} → {versions.new}
          </strong>
          <span className="muted">{about}</span>
        </button>
      ))}
    </div>
  );
}
