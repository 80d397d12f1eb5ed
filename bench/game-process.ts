import type { Adapter } from './driver.ts';
import { playGame } from './game-world.ts';

const adapter: Adapter = (await import(`./subjects/${process.argv[2]}.ts`)).default;
process.send?.(playGame(adapter));
