// Binaryen's passes over one build of the core.
//
// Inlining everything would be a little faster, and twice the size. So a function is inlined if
// it is tiny, has one caller, or is named here for being on the path of every call or change.

import { execFile } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { promisify } from 'node:util';
import binaryen from 'binaryen';

const HOT = [
  /Pool#(at|sized|add|remove|reserve|touch)\b/,
  /Items<\w+>#(?!withRoom)|Entry#(copy|fill|plus|winsTie)|numbers\/|partOf|#[gs]et:|#timer$|Scheduler#target$/,
  /Rung#claim|Ladder#(append|push)|agenda\/(fileAt|fillEntry|reserveFiling|prepareChange)/,
  /settleOneShots|TimerPool#free$|overrunsChain|handles\/is(Current|Live)|exact\/clock\/(dueTime|keyFor|reachOf)|startHandle|createHandle/,
  /WakeTree#(split|cover|coverOf|setTaken)|splitLanes|wakeAt|wakeAfter/,
  /pauses\/(setTimersPaused|followFlags)|Target#/,
  /Rates#of|IdList#(reserve|push|get)|setHandleFlag|Sums#(leave|join|valueOf|share)|Seats#(fill|precedes|isBefore|reserve)|addTwo|listFour/,
];

/** The JavaScript build keeps these apart, as a call costs an interpreter little beside the work. */
const HOT_IN_WASM = [
  /targets\/(detachTimer|freeTimer|placeOf|vacateIfEmpty)|timeline\/(prepareNew|stop)$|TimerPool#(un)?link/,
  /sleep\/(examine|wake)$|wakeNextFrame|cocos\/timers\/file|timeOfReading|readingAt|clockIdOf|agenda\/(list|unfile)$/,
  /mustFollowAtOnce|followIfToggled|target-flags|awaitNextUpdate|parkNow|isForNextUpdate|timePassed|timeSinceLast|exact\/timer\/repeatOf/,
];

/** These are rare, or must keep a frame of their own. */
const COLD = [
  /withRoomFor|grow|allocate|release|#clear|enterWasmFrame|addAndListReached/,
  /renumber$|tidyLane|evictLongerThan|refileAll|settleCalls|addLatecomer|countLink|examineLate/,
  /Sums#(create|remove)|joinLane|createExactTiming|settling\/settle(FromRecord|OnClock)|findFresh|dueOnClock|joinClock|setClock|applyToggledHandles|agenda\/park|beginsChain|sortCalls|pointers\/list(OwnersAt)?$|#listPointers|images\/list(Ids|Entries)|rankOf|tooShortOn/,
];

const TINY = '22';
/** For a profiler. */
export const NAMES = process.env.KEEP_NAMES ? ['--debuginfo'] : [];

export async function runBinaryen(tool: string, ...args: string[]): Promise<string> {
  const command = [`node_modules/binaryen/bin/${tool}`, '--enable-bulk-memory', ...args];
  return (await promisify(execFile)(process.execPath, command, { maxBuffer: 1 << 26 })).stdout;
}

function functionsIn(file: string): string[] {
  const module = binaryen.readBinary(readFileSync(file));
  return Array.from(
    { length: module.getNumFunctions() },
    (_, index) => binaryen.getFunctionInfo(module.getFunctionByIndex(index)).name,
  );
}

/** Rewrites the file, which must have its names. */
export async function optimize(
  file: string,
  features: string[],
  options: string[],
): Promise<Buffer> {
  const names = functionsIn(file);
  const matches = (patterns: RegExp[], name: string): boolean =>
    patterns.some((each) => each.test(name));
  const hot = file.endsWith('js.wasm') ? HOT : [...HOT, ...HOT_IN_WASM];
  const keepApart = (list: string[]): string[] => list.map((name) => `--no-inline=${name}`);
  const inline = (size: string): string[] => ['-aimfs', size, '-fimfs', size];
  const common = [file, '-o', file, '--low-memory-unused', ...features];
  await runBinaryen(
    'wasm-opt',
    ...common,
    ...keepApart(names.filter((name) => !matches(hot, name))),
    ...[...inline('2000'), '--inlining', '--debuginfo'],
  );
  await runBinaryen(
    'wasm-opt',
    ...common,
    ...keepApart(names.filter((name) => matches(COLD, name))),
    ...[...inline(TINY), '-Os', '--converge', '--reorder-functions-by-name', ...options, ...NAMES],
  );
  return readFileSync(file);
}

/** Rewrites the file to need no proposal, as Douyin on iOS has none. It fails if one is left. */
export async function lowerToMvp(file: string): Promise<Buffer> {
  // Later flags win, so this leaves only the feature that the pass removes.
  const features = ['--mvp-features', '--enable-bulk-memory'];
  const lower = '--llvm-memory-copy-fill-lowering';
  await runBinaryen('wasm-opt', file, '-o', file, ...features, lower, ...NAMES);
  return readFileSync(file);
}
