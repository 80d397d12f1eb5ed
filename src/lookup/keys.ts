// What a target is known by.

const MOST_HASHED_CHARACTERS = 8;
/** Separators such as `.` and `-` come before this one. */
const FIRST_ALPHANUMERIC = 48;
const FNV_PRIME = 0x01000193;

export function defaultTargetKey(target: { uuid?: unknown; _id?: unknown }): unknown {
  return target.uuid || target._id || target;
}

export function isPlainKey(key: unknown): key is string | number {
  return typeof key === 'string' || typeof key === 'number';
}

/** Ids differ at their end, as in `Node.123`, so the last word and the first letter are enough. */
export function hashOf(key: string | number): number {
  if (typeof key === 'number') return key & 0x3fffffff;
  let hash = key.charCodeAt(0);
  for (let at = key.length - 1; at > 0 && at >= key.length - MOST_HASHED_CHARACTERS; at--) {
    const code = key.charCodeAt(at);
    if (code < FIRST_ALPHANUMERIC) break;
    hash = Math.imul(hash, FNV_PRIME) ^ code;
  }
  return hash & 0x3fffffff;
}
