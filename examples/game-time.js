// Timeouts and waits on a running director, at ten times real speed. Stopping it ends the process.

import { clearInterval, Director, setInterval } from 'tickwork';

const director = Director.getInstance();
const scheduler = director.getScheduler();
scheduler.setTimeScale(10);
director.start();

const beat = setInterval((sound) => console.log(sound), 1000, 'tick');
await scheduler.wait(3);
clearInterval(beat);

console.log(`${scheduler.now.toFixed(1)} s of game time have passed`);
director.stop();
