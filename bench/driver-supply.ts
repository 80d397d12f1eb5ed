// Workloads ask for a new driver in the middle of a round, where nothing can be awaited.

import type { Driver } from './driver.ts';

export interface DriverSupply {
  take(): Driver;
  /** Only an asynchronous adapter has it. To be awaited before each round's `prepare`. */
  restock?(): Promise<void>;
}

/** `first` is what `create` has returned once already. */
export function supplyAtOnce(first: Driver, create: () => Driver): DriverSupply {
  const ready = [first];
  return { take: () => ready.pop() ?? create() };
}

/** Keeps `spares` drivers ready. The newest is used first, in case they share a scheduler. */
export async function supplyAhead(
  first: Driver,
  create: () => Driver | Promise<Driver>,
  spares: number,
): Promise<DriverSupply> {
  const ready = [first];
  const fillTo = async (count: number): Promise<void> => {
    while (ready.length < count) ready.push(await create());
  };
  await fillTo(1 + spares);
  return {
    take() {
      const driver = ready.pop();
      if (!driver)
        throw new Error('with an asynchronous adapter, `startOver` works once in each `prepare`');
      return driver;
    },
    restock: () => fillTo(spares),
  };
}
