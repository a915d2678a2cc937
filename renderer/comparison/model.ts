// All that the page knows of a comparison belongs to one object, and goes with it.
import { type StoreApi, create, createStore, useStore } from 'zustand';
import type { ArgumentOf, ResultOf } from '../../app/model/ipc/call';
import type { MainCalls, Queries } from '../../app/model/ipc/contract';
import { call } from '../bridge';
import { unlessAborted } from '../shell/unless-aborted';

type Calls = MainCalls & Queries;

export class ComparisonModel {
  /** The main process knows the comparison by this number. */
  readonly id: number;
  /** A store for each `comparisonPart` that has been used. */
  readonly parts = new Map<object, unknown>();
  private readonly closing = new AbortController();

  constructor(id: number) {
    this.id = id;
  }

  get signal(): AbortSignal {
    return this.closing.signal;
  }

  close(): void {
    this.closing.abort();
  }

  /** Drops the answer if the comparison is closed first. */
  whileOpen<Value>(answer: Promise<Value>): Promise<Value> {
    return unlessAborted(answer, this.signal);
  }

  ask<Name extends keyof Calls>(
    name: Name,
    question: Omit<ArgumentOf<Calls[Name]>, 'comparison'>,
  ): Promise<ResultOf<Calls[Name]>> {
    return this.whileOpen(call(name, { ...question, comparison: this.id } as never));
  }
}

/** Where no comparison is open, it is one without sides. */
export const useModel = create(() => new ComparisonModel(0));

export const openModel = () => useModel.getState();

/** Closes the open model. `fill` prepares the next before anything is drawn from it. */
export function replaceModel(fill?: (model: ComparisonModel) => void): ComparisonModel {
  const model = new ComparisonModel(openModel().id + 1);
  fill?.(model);
  openModel().close();
  useModel.setState(model, true);
  return model;
}

/**
 * Declares a part of every comparison's model. The result is a hook, with `getState`, `setState` and `subscribe`, for
 * the open comparison's part. `of` gives that of any model. `start` runs when a model's part is first used.
 */
export function comparisonPart<State>(start: (model: ComparisonModel, set: (state: Partial<State>) => void) => State) {
  function of(model: ComparisonModel): StoreApi<State> {
    if (!model.parts.has(of))
      model.parts.set(
        of,
        createStore<State>((set) => start(model, set)),
      );
    return model.parts.get(of) as StoreApi<State>;
  }
  function usePart<Picked = State>(pick = (state: State) => state as unknown as Picked): Picked {
    return useStore(of(useModel()), pick);
  }
  return Object.assign(usePart, {
    of,
    getState: () => of(openModel()).getState(),
    setState: (change: Partial<State> | ((state: State) => Partial<State>)) => of(openModel()).setState(change),
    subscribe: (listener: (now: State, before: State) => void) => of(openModel()).subscribe(listener),
  });
}

const savers: (() => () => void)[] = [];

/** Declares a part that Back brings back, once the same files are listed again. It must hold no texts. */
export function keepForBack<State>(
  part: { getState(): State; setState(state: NoInfer<State>): void },
  restore: (left: State) => unknown = part.setState,
): void {
  savers.push(() => {
    const left = part.getState();
    return () => restore(left);
  });
}

/** Returns a function that gives the comparison which is open by then what this one has now. */
export function saveForBack(): () => void {
  const restorers = savers.map((save) => save());
  return () => restorers.forEach((restore) => restore());
}
