// What a bundle does when its process or page is given a job.

import type { Adapter, Variant } from './driver.ts';
import { adapterIn, workloadIn } from './loading.ts';
import { type Job, type Measurement, measure, type Platform } from './measure.ts';
import { runTrial, type Trial } from './trial.ts';
import { workloadNamed } from './workloads/index.ts';

export interface TrialJob {
  isTrial: true;
  workload: string;
  variant: Variant;
}

export interface Bundled {
  adapterModule: object;
  workloadModule: object | undefined;
  platform: Platform;
  /** Chooses tickwork's build, which counts as part of starting up. */
  beforeFirstDriver(): void;
}

export async function runJob(
  job: Job | TrialJob,
  { adapterModule, workloadModule, platform, beforeFirstDriver }: Bundled,
): Promise<Measurement | Trial | undefined> {
  const create = adapterIn(adapterModule);
  const workload = workloadNamed(job.workload, workloadModule && workloadIn(workloadModule));
  let isReady = false;
  const adapter: Adapter = (variant) => {
    if (!isReady) beforeFirstDriver();
    isReady = true;
    return create(variant);
  };
  return 'isTrial' in job
    ? runTrial(adapter, workload, job.variant)
    : measure(adapter, workload, job, platform);
}
