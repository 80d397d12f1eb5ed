import { components } from './components.ts';
import { games } from './games.ts';
import { models } from './models.ts';
import { operations } from './operations.ts';
import { parseRepeating, REPEATING_FORM } from './repeating.ts';
import { rewinding } from './rewinding.ts';
import { shapes } from './shapes.ts';
import type { Workload } from './workload.ts';

export const WORKLOADS = {
  ...games,
  ...components,
  ...models,
  ...rewinding,
  ...shapes,
  ...operations,
};

export const WORKLOAD_NAMES = [...Object.keys(WORKLOADS), 'NAME:frame', REPEATING_FORM];

/** Some schedulers put work off until their next pass over every timer. This counts that too. */
function withFrame(workload: Workload): Workload {
  return {
    ...workload,
    setUp(world, size) {
      const { step } = workload.setUp(world, size);
      return {
        step(dt) {
          step(dt);
          world.driver.update(dt);
        },
      };
    },
  };
}

/** `fromFile` is the workload that was loaded, if the name is a path. */
export function workloadNamed(name: string, fromFile?: Workload): Workload {
  const plain = name.replace(/:frame$/, '');
  const workload =
    fromFile ?? (Object.hasOwn(WORKLOADS, plain) ? WORKLOADS[plain] : parseRepeating(plain));
  if (!workload)
    throw new Error(`--workload ${name} is neither a file nor one of ${WORKLOAD_NAMES.join(', ')}`);
  return plain === name ? workload : withFrame(workload);
}
