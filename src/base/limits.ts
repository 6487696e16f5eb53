/** Input past any of these is refused. `docs/limits.md` lists them for users. */
export const LIMITS = {
  fileBytes: 5_000_000,
  /** The parts of a workbook that are read, once unpacked. Its cells may hold `fileBytes` characters. */
  workbookBytes: 40_000_000,
  /** Words, marks and gaps in a YAML file, which is far slower to read than CSV. */
  yamlPieces: 600_000,
  /** Characters in one rules file. */
  rulesText: 500_000,
  nesting: 64,
  diceCount: 1_000,
  dieSize: 1_000_000,
  /** Characters in one dice expression. */
  diceText: 1_000,
  /** Any number in dice or in a scenario. Whole numbers stay exact well past it. */
  number: 1_000_000_000_000_000,
  /** Different results of dice whose odds are worked out, and the multiplications that this may take. */
  outcomes: 1_000_000,
  oddsSteps: 400_000_000,
  /** For a roll that is written in the rules language: its characters, and its share of `exactEffort`. */
  oddsText: 10_000,
  oddsEffort: 250_000_000,
  /** On one chart. */
  oddsRolls: 16,
  /** On one side, at the most that its counts can roll. */
  members: 5_000,
  rounds: 10_000,
  encounters: 1_000,
  restDays: 10_000,
  /** For which an encounter is postponed while nobody is fit. */
  delayDays: 365,
  cells: 50_000,
  /** In the range that `tune` searches. */
  tunedSettings: 1_000_000_000,
  /** Of a sweep that `tune` searches at each point of. */
  tunedPoints: 5_000,
  /** Kinds of combatant on the sides, added up over all cells. */
  squads: 500_000,
  fights: 2_000_000_000,
  threads: 256,
  shards: 10_000,
  /** Passes through the rules' own loops, in one fight, or in one member's rest. */
  steps: 20_000_000,
  /** Blows declared in one group, for each member of the fight. */
  blows: 100,
  /** Statements and expressions, once every call of a rule has been written out. */
  programSize: 1_000_000,
  /** Statements and expressions inside one another, likewise. */
  programDepth: 200,
  events: 1_000,
  /** In one list. */
  records: 128,
  /** The values of a numbered stat, and the kinds of card in a deck. */
  numbered: 128,
  /** Of one kind of card. */
  cards: 1_000,
  /** In a pool that a track holds. */
  heldPool: 32,
  /** It bounds a measure too. */
  reportedValue: 1_000_000_000,
  measures: 200,
  /** Characters in one measure, and its pieces once those that it reads are written out. */
  measureText: 500,
  /** A timeline follows this many rounds, for this many values. */
  timelineRounds: 30,
  timelineSeries: 40,
  /** For a fight that is solved exactly: its members, the memory of its states, and passes through one loop of dice. */
  exactMembers: 200,
  exactBytes: 400_000_000,
  exactPasses: 10_000,
  /** The steps of its program, with every call inlined. */
  exactSteps: 200_000,
  /** Those steps, times its variables and entries of tables. */
  exactProgram: 100_000_000,
  /** Small pieces of the solver's work, which take a few nanoseconds each. */
  exactEffort: 1_000_000_000,
  /** The chance of the fights that the solver does not follow to their end. */
  exactCutOff: 1e-9,
} as const;
