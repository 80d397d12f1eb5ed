// A stack overflow in the middle of a change would leave it half made. So a change starts by
// asking for as much stack as it can need, which fails cleanly.
//
// No instruction does that, but entering a function with a large frame does, in constant time. This
// one's frame is large because a branch that is never taken keeps many values alive across a call.

import { IS_JAVASCRIPT } from './build';

/** The JavaScript build's own large frame, which wasm2js would fill with zeros on each entry. */
declare function enterLargeFrame(never: usize): void;

const never = memory.data(sizeof<usize>());

interface Summable {
  sum(): f64;
}

@unmanaged
class Call {
  @inline sum(): f64 {
    enterWasmFrame();
    return 0;
  }
}

@unmanaged
class Keep<Rest extends Summable> {
  @inline sum(): f64 {
    const address = changetype<usize>(this);
    return load<f64>(address) + changetype<Rest>(address + sizeof<f64>()).sum();
  }
}

type Keep4<Rest extends Summable> = Keep<Keep<Keep<Keep<Rest>>>>;
type Keep16<Rest extends Summable> = Keep4<Keep4<Keep4<Keep4<Rest>>>>;
type Keep64<Rest extends Summable> = Keep16<Keep16<Keep16<Keep16<Rest>>>>;

function enterWasmFrame(): void {
  if (load<usize>(never)) store<f64>(never, changetype<Keep64<Keep64<Call>>>(never).sum());
}

export function checkStack(): void {
  if (IS_JAVASCRIPT) enterLargeFrame(load<usize>(never));
  else enterWasmFrame();
}
