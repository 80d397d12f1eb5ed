import { games } from './games.ts';
import { operations } from './operations.ts';
import { shapes } from './shapes.ts';

export const WORKLOADS = { ...games, ...shapes, ...operations };
