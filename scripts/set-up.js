// Installs and builds whatever is missing or stale. Plain JavaScript, as it runs before any install.

import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';

const modified = (path) => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0;
const filesIn = (folder) =>
  readdirSync(folder, { recursive: true }).map((file) => `${folder}/${file}`);

if (modified('node_modules/.package-lock.json') < modified('package-lock.json')) {
  execSync('npm ci --ignore-scripts --include=dev', { stdio: 'inherit' });
}

const sources = ['asconfig.json', ...['assembly', 'scripts', 'src'].flatMap(filesIn)];
const built = Math.min(modified('build/baseline.js'), modified('dist/index.d.ts'));
if (sources.some((source) => modified(source) > built))
  execSync('npm run build', { stdio: 'inherit' });
