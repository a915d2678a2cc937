import { type ComponentType, useEffect } from 'react';
import { create } from 'zustand';
import { showError } from './notices';

/** A component whose code is loaded on first use. React's `lazy` holds its first render back for 300 ms. */
export function deferred<Props extends object>(load: () => Promise<ComponentType<Props>>) {
  const useLoaded = create<{ Loaded?: ComponentType<Props> }>(() => ({}));
  const preload = () => void load().then((Loaded) => useLoaded.setState({ Loaded }), showError);

  function Deferred(props: Props) {
    const { Loaded } = useLoaded();
    useEffect(preload, []);
    return Loaded ? <Loaded {...props} /> : null;
  }
  return Object.assign(Deferred, { preload });
}
