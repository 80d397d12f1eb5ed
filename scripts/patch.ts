/** Edits another tool's code, and fails the build if an upgrade has changed what it expects. */
export function replaceAll(text: string, pattern: RegExp, replacement: string): string {
  if (text.search(pattern) < 0) throw new Error(`Nothing matches ${pattern} any more`);
  return text.replace(pattern, replacement);
}
