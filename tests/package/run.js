import { spawnSync } from 'node:child_process';

/** Returns what the command printed, or throws that if it fails. */
export function run(command, args, options) {
  const { status, stdout, stderr, error } = spawnSync(command, args, {
    encoding: 'utf8',
    timeout: 500_000,
    ...options,
  });
  if (status !== 0)
    throw new Error(`${command} ${args.join(' ')}: ${error ?? status}\n${stdout}${stderr}`);
  return stdout.trim();
}

export const runNode = (args, options) => run(process.execPath, args, options);

export const runModule = (source, flags = [], options = {}) =>
  runNode([...flags, '--input-type=module'], { input: source, ...options });
