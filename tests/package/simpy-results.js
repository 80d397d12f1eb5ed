// The results that SimPy's authors publish for its examples, with a seed of 42 on Python 3:
// https://simpy.readthedocs.io/en/latest/examples/

/** Time, customer, event, and the time spent in the queue. */
export const BANK_EVENTS = [
  [0, 0, 'arrives'],
  [0, 0, 'is served', 0],
  [3.8595, 0, 'leaves'],
  [10.2006, 1, 'arrives'],
  [10.2006, 1, 'is served', 0],
  [12.7265, 2, 'arrives'],
  [13.9003, 2, 'gives up', 1.174],
  [23.7507, 1, 'leaves'],
  [34.9993, 3, 'arrives'],
  [34.9993, 3, 'is served', 0],
  [37.9599, 3, 'leaves'],
  [40.4798, 4, 'arrives'],
  [40.4798, 4, 'is served', 0],
  [43.1401, 4, 'leaves'],
];

/** Time, car, event, and the percentage of dirt. SimPy gives a wash no time: it is that of leaving. */
export const CARWASH_EVENTS = [
  [0, 0, 'arrives'],
  [0, 1, 'arrives'],
  [0, 2, 'arrives'],
  [0, 3, 'arrives'],
  [0, 0, 'enters'],
  [0, 1, 'enters'],
  [5, 4, 'arrives'],
  [5, 0, 'loses', 97],
  [5, 1, 'loses', 67],
  [5, 0, 'leaves'],
  [5, 1, 'leaves'],
  [5, 2, 'enters'],
  [5, 3, 'enters'],
  [10, 5, 'arrives'],
  [10, 2, 'loses', 64],
  [10, 3, 'loses', 58],
  [10, 2, 'leaves'],
  [10, 3, 'leaves'],
  [10, 4, 'enters'],
  [10, 5, 'enters'],
  [15, 4, 'loses', 97],
  [15, 5, 'loses', 56],
  [15, 4, 'leaves'],
  [15, 5, 'leaves'],
  [16, 6, 'arrives'],
  [16, 6, 'enters'],
];

export const PARTS = [3251, 3273, 3242, 3343, 3387, 3244, 3269, 3185, 3302, 3279];

/** Not published: counted by running its machine shop on SimPy 4.1.2. It checks the preemption. */
export const CHORES = 208;
