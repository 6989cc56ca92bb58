/**
 * The constants of the search. They were tuned on `bench/compare-searches.ts` and in matches. A share is of the shots
 * that its stage may spend, and a value is on the objective's scale, from 0 to 1.
 */
export const PARAMS = {
  /** What a stroke may be. */
  limits: {
    /** m/s */
    minSpeed: 0.1,
    /** Ball radii. A miscue starts at 0.5. */
    maxTipOffset: 0.48,
    /** A goal is not met by a stroke that needs a steeper cue. */
    maxElevationDeg: 80,
  },

  /** How the candidates from geometry are shared out. Straight pots have 1. A `hard` share grows as the best pot gets harder. */
  mix: {
    banks: { always: 0, hard: 0.3 },
    combinations: { always: 0.06, hard: 0.3 },
    contacts: { always: 0.08, hard: 1.3 },
    kicks: { always: 0, hard: 0.15 },
    jumps: { always: 0, hard: 0.15 },
    pushOuts: { always: 0, hard: 0.5 },
    /** When no ball on can be seen, these replace the kicks' and the jumps' shares. */
    snookered: { kicks: 1.5, jumps: 0.6 },
    /** How hard a certain pot still counts, so that there is always a little of everything. */
    leastHardness: 0.08,
  },

  /** How the wide scan is shared out. */
  scanMix: { contacts: 1, kicks: 0.3, combinations: 0.15, anyDirection: 0.45 },

  explore: {
    /** Of a budget up to `smallBudget`, this share goes on exact trials of the candidates from geometry. */
    smallBudget: 2000,
    smallShare: 0.2,
    /** The other shares are of the shots beyond `smallBudget`, up to this many. More would find little that is new. */
    mostExtra: 500_000,
    /** Exact trials: of more candidates from geometry, of the wide scan, and of strokes around its near misses. */
    geometry: 0.06,
    scan: 0.12,
    nearMisses: 0.08,
    /** Noisy trials that tell the robust successes from the flukes. */
    screening: 0.12,
    /** The best then breed. Each generation has a share for exact trials of mutations, and one for screening those. */
    generations: 2,
    /** A game of pots has only one under so many shots, which then do more good in optimising. */
    oneGenerationUnder: 40_000,
    mutations: 0.05,
    mutationScreening: 0.07,
    parents: 24,
    /** Pairs of errors in each round of a screening. */
    screeningPairs: [1, 4, 12],
    /** Near misses this close in aim count as one direction, and each direction gets an equal share of the scan around them. */
    directionDeg: 1.5,
    /** For a goal, the cue is raised if no level stroke keeps this much of its exact value under noise. */
    levelIsEnough: 0.5,
    /** The raised strokes are explored as if with this share of the shots that are left, and must be so many times as good. */
    raisedShare: 0.5,
    raisedPremium: 1.2,
    /** While no stroke has met the goal, exploring starts again if this many shots are left. */
    leastRetry: 200,
  },

  ranking: {
    /** The prior chance that an exact success survives the player's errors, where geometry gives no better guess. */
    successPrior: 0.25,
    /** The same for the value of a stroke that gives up the table, such as a safety. */
    missPrior: 0.6,
    /** The value added for keeping the table. Of equal chances, it prefers the one that gets on with the game. */
    successBonus: 0.002,
    /** The value that a candidate loses if all the places above it are taken by its own family, at a diversity of 1. */
    crowding: 0.1,
    /** The diversity with which each stage selects. In optimising it falls from the first round to the last. */
    diversity: { screening: 0.5, parents: 2, firstRound: 1, lastRound: 0.3, final: 0.6, alternatives: 30 },
    /** Importance sampling: errors of aim are drawn so many times as wide and weighted back, so that rare misses show. */
    widerAim: 1.4,
    /** Fewer pairs of errors than this are drawn at their own width. */
    leastWidenedPairs: 3,
    /** What a stroke loses for each m/s, ball radius and degree. It settles ties between sure shots in favour of the plainer. */
    effort: { speed: 0.0002, side: 0.002, height: 0.001, elevationDeg: 0.0001 },
    /** The same in a game, and what a foul loses beyond its penalty, in standard deviations of the rollouts' values. */
    inGames: { effort: { speed: 0.012, side: 0.04, height: 0.015, elevationDeg: 0.0005 }, foul: 0.2 },
    /**
     * The same for a faultless player, with what a stroke loses at a prior of 0. These are shares of the lesser of the
     * two players' chances, which is held between `least` and `most`.
     */
    faultless: {
      effort: { speed: 0.1, side: 0.4, height: 0.15, elevationDeg: 0.005 },
      indirect: 0.8,
      least: 0.0005,
      most: 0.04,
    },
  },

  /** The size of a usual step in each dimension of a stroke. */
  steps: {
    /** Metres at the first contact. A straight pot's aim is nearly right, a bank's less so, and any other is a guess. */
    aim: { pot: 0.00035, indirect: 0.0014, free: 0.0055 },
    logSpeed: 0.11,
    side: 0.07,
    height: 0.085,
    elevationDeg: 3,
    /** Metres, for a ball in hand. */
    place: 0.03,
    /** A mutation is up to so many usual steps, of which its aim takes this share. */
    mutation: { most: 7, aim: 0.5 },
  },

  optimise: {
    /** There is a round for each doubling of the budget beyond this, and at least `leastRounds`. */
    shotsPerRound: 11.5,
    leastRounds: 2,
    /** Each candidate has `scale` × budget^`power` probes in the first round, and at least `least`. */
    firstProbes: { scale: 0.04, power: 0.4, least: 1.5 },
    /** The last round has `scale` × budget^`power` candidates, and at least `least`. */
    lastField: { scale: 0.45, power: 0.3, least: 2 },
    /** The size of the last round's steps, beside the first's. */
    lastStep: 0.36,
    /** Differences in value that are as likely to be luck: between opposite steps, and between opposite errors. */
    faintGain: 0.003,
    faintLean: 0.02,
    /** The share of the way towards the better errors by which the aim is turned. */
    aimRate: 0.6,
    /** The weight that a candidate's earlier trials keep when it moves. */
    memory: 0.5,
    /** A candidate is credited with this share of what its steps gained, since it is about to take them. */
    optimism: 0.5,
  },

  /** The play-off between the best: its share, and the field of each round. Under `leastShots` it is between two. */
  final: { share: 0.1, fields: [6, 3], leastShots: 400 },

  /** A second stroke ahead, in a game. */
  secondPly: {
    /** From this budget on, it has this share. With less, its searches are too few to tell strokes apart. */
    leastBudget: 250_000,
    share: 0.4,
    /** Of so many of the best, those that leave different tables are compared. Balls within `samePlace` metres lie alike. */
    considered: 60,
    samePlace: 0.25,
    /** The share of its shots on which so many are first compared again, one stroke ahead. */
    heats: { share: 0.2, fields: [8, 5] },
    /** So many are then looked beyond, if they are within `reach` of the best. */
    field: 4,
    reach: 0.04,
    /** The shots of each search, and how many of them measure its stroke. Many small searches tell more than a few large. */
    searches: { budget: 500, measurement: 60 },
    /** A mean of n corrections counts for n / (n + `doubt`) of itself. This is their variance within a stroke over that between strokes. */
    doubt: 11,
  },

  alternatives: {
    /** The most candidates whose routes are traced in looking for different shots. A trace costs some tens of shots. */
    mostTraced: 300,
    /** A round of optimising seldom changes a route, so routes are traced again only after so many. */
    roundsPerTrace: 3,
    /** Two strokes are one shot within this ratio of speeds and these metres of placement, if their aims are close too. */
    speedRatio: 1.5,
    place: 0.02,
    /** Aims are close within the player's error, up to `potAimDeg`. Where nothing drops, they are within `otherAimDeg`. */
    potAimDeg: 1,
    otherAimDeg: 1.5,
    /** A shot is also traced with these shares of that error, to see whether it is a near miss of a better pot. */
    strays: [-1, -0.4, 0.4, 1],
  },

  breaks: {
    /** A break is slow to simulate, so past `leastBudget` it gets one shot in `cost`. */
    cost: 3,
    leastBudget: 20_000,
    /** Shares: the first race, each race of near copies, and the final. */
    first: 0.42,
    copies: [0.22, 0.22],
    final: 0.14,
    /** The most of the first race that is given to breaks already known. */
    known: 0.85,
    /** Pairs of errors in a race's opening round. Copies differ little, so it takes more to tell them apart. */
    firstPairs: 1,
    copyPairs: 4,
    /** Each round has so many times the errors of the one before, and the last has about `lastField` breaks. */
    growth: 3,
    lastField: 36,
    /** How many go on from a race, how many of the best so far are copied, and the mean size of a copy's step. */
    survivors: 8,
    parents: 4,
    copyStep: 0.45,
    diversity: { race: 0.1, parents: 0.3 },
  },

  /** For position in a game whose order is fixed. */
  lookahead: {
    share: 0.25,
    /** How many of the next balls are simulated, and for how many of each one's easiest pockets. */
    balls: 2,
    pockets: 4,
    /** Shots for each place of the cue ball. With fewer than the least, the result would be more noise than knowledge. */
    leastShots: 48,
    mostShots: 2000,
  },

  /** `plan` measures each shot on this share of the budget, on top of it, and draws again at most `mostDraws` times. */
  planMeasurement: { share: 0.02, leastSamples: 100, mostSamples: 100_000, mostDraws: 4 },

  advice: {
    /** The share of the budget that measures the actions listed. */
    measurement: 0.06,
    /** Advice can be stopped, so it runs searches of growing size, each so many times the last, from `smallest` shots up. */
    growth: { toBudget: 8, toTimeLimit: 2.5 },
    smallest: 1500,
  },

  /** For the reasons given with advice. They play no part in the search, and are judgements. */
  why: {
    /** A pot that is less likely than this is not played for. */
    leastChance: 0.2,
    /** Good position: the metres to the ghost ball, and the cut's cosine. The last `approach` metres must be clear. */
    range: 0.4,
    cutCosine: 0.9,
    approach: 0.1,
    /** What a metre of the cue ball's travel costs a run, in the logarithm of its chance, and how many runs are kept. */
    perMetre: 0.1,
    beam: 24,
    /** A zone keeps this share of the pot's chance. It grows by metres and degrees, to `nearest` metres and `mostDeg` of cut. */
    zone: { share: 0.9, step: 0.025, stepDeg: 2, nearest: 0.12, mostDeg: 45 },
  },
};
