// The shape of a scenario. Values are checked by their own readers, since what they may be depends on the rule set.
import * as z from 'zod/mini';
import { INITIATIVES } from '../language/rule-set.js';

export const value = z.union([z.string(), z.number(), z.boolean()], { error: 'one value, such as 3 or 1d6' });

/** `null` deletes a key in a patch, and is the same as leaving it out anywhere else. */
function key<Schema extends z.ZodMiniType>(schema: Schema, description: string, examples?: readonly unknown[]) {
  return z.optional(z.nullable(schema)).check(z.meta({ description, ...(examples && { examples }) }));
}

function named<Schema extends z.ZodMiniType>(schema: Schema, example: string) {
  return z.record(z.string(), z.nullable(schema), { error: `names with their values, such as ${example}` });
}

function keyed<Shape extends z.core.$ZodLooseShape>(shape: Shape, example: string) {
  return z.strictObject(shape, { error: `keys with their values, such as ${example}` });
}

const oneOrMore = (example: string) =>
  z.union([value, z.array(value)], { error: `a value or a list, such as ${example}` });

const squad = z.union(
  [
    value,
    z
      .strictObject({
        count: key(value, 'How many there are.'),
        arrives: key(value, 'The round that they enter just before, dice, or called to wait for a rule.', [
          3,
          '1d4',
          'called',
        ]),
        counted: key(value, "Whether they are in their side's figures. The default is yes.", [false]),
      })
      .check(z.refine((keys) => Object.keys(keys).length > 0, 'one value, such as 3 or 1d6')),
  ],
  { error: 'a count, such as 3 or 1d6, or { count: 1, arrives: 3 }' },
);

const squads = named(squad, '{ goblin: 3 }');

/** A list or a mapping is for records, a numbered stat or a deck, which the rule set says. */
const setting = z.union([value, z.array(z.unknown()), z.record(z.string(), z.unknown())]);

const records = named(named(setting, '{ damage: 1d8 }'), '{ sword: { damage: 1d8 } }');

export const combatantsSchema = named(named(setting, '{ hp: 12, damage: 1d8 }'), '{ goblin: { hp: 4 } }');

const encounters = z.union([value, z.array(squads)], {
  error: 'a number, or a list such as [{ goblin: 3 }, { ogre: 1 }]',
});

const campaign = keyed(
  {
    encounters: key(encounters, 'How many fights, or the second side of each in turn.'),
    rest_days: key(value, 'Days of rest between encounters. The default is 0.'),
  },
  '{ encounters: 10, rest_days: 1 }',
);

/** The keys that a variant or a sweep may change. */
export const FIGHT_KEYS = {
  rules: key(value, 'A bundled rule set, or the path of a .rules file.', ['hit-points', './my-hack.rules']),
  with: key(
    oneOrMore('[finishing-off, ./shields.rules]'),
    'House rules and parts of the library, added to `rules` in order.',
  ),
  variables: key(
    named(value, '{ tier: 1 }'),
    'Your own numbers, for formulas such as =6*tier + 4 and lists such as { by tier: [2, 3, 6] }.',
  ),
  initiative: key(value, "Who acts when. The default is the rule set's own.", INITIATIVES),
  options: key(named(setting, '{ ganging_up: 1 }'), "The rule set's switches."),
  max_rounds: key(value, 'A fight still going after this many rounds is a stalemate. The default is 100.'),
  combatants: key(combatantsSchema, 'The stats of each kind of combatant. `like: NAME` starts from another.'),
  catalog: key(records, 'Named records, for the stats that hold them. `like: NAME` starts from another.'),
  sides: key(named(squads, '{ party: { fighter: 1 } }'), 'Exactly two sides, with the count of each combatant.'),
  campaign: key(campaign, 'Carries the first side through a run of fights.'),
  measures: key(
    named(value, '{ clean win: party.wins and party.any_dead == 0 }'),
    "Your own metrics, as formulas over one fight's figures.",
  ),
  timeline: key(oneOrMore('[hp]'), 'Reported values to follow round by round.'),
};

const tolerance = z.union(
  [
    value,
    z.strictObject({
      share: key(value, 'How far a share may move. The default is 0.5 points.'),
      mean: key(value, 'How far a mean may move, as a part of itself. The default is 2%.'),
    }),
  ],
  { error: 'a value such as 1%, or { share: 1%, mean: 5% }' },
);

/** The keys that hold for every cell. */
export const RUN_KEYS = {
  title: key(value, "The report's heading. The default is the file's name."),
  show: key(oneOrMore('[party.wins, rounds]'), 'The metrics that the summary and the page lead with.'),
  fights: key(value, 'Fights for each cell. The default is a million, or fewer in a large sweep.'),
  precision: key(value, 'Instead of `fights`: run until every share is known this well.', ['0.1%']),
  exact: key(value, 'Work the odds out exactly, instead of sampling.', [true]),
  seed: key(value, 'Any text or number. The same seed gives the same dice.'),
  tolerance: key(tolerance, 'How far a metric may move from its baseline.'),
};

const check = keyed(
  {
    metric: key(value, 'The figure to check.', ['party.dead', 'rounds']),
    below: key(value, 'It must be under this.'),
    above: key(value, 'It must be over this.'),
    between: key(oneOrMore('[2, 12]'), 'It must lie between these two.'),
    variant: key(oneOrMore('as played'), 'Checks only these variants.'),
    at: key(named(oneOrMore('3'), '{ sides.goblins.goblin: 1 }'), 'Checks only these points of the sweep.'),
    against: key(value, 'Puts the bound on the difference from this variant.'),
  },
  '{ metric: party.dead, below: 10% }',
);

export const bestiaryFileSchema = keyed(
  {
    file: z
      .string({ error: 'the path of a file' })
      .check(z.meta({ description: 'An .xlsx, .csv, .tsv, .txt, .json or .yaml file.' })),
    sheet: key(oneOrMore('Level 1'), 'Which sheets of a workbook, or which lists of JSON or YAML.'),
    columns: key(named(value, '{ hp: =hit_dice(HD) }'), 'For each stat, its heading, a path into JSON, or a formula.'),
  },
  '{ file: monsters.xlsx, sheet: Level 1 }',
);

const bestiary = z.union([value, bestiaryFileSchema, z.array(z.union([value, bestiaryFileSchema]))], {
  error: 'a file, or a list such as [{ file: monsters.xlsx, sheet: Level 1 }]',
});

export const scenarioSchema = keyed(
  {
    ...RUN_KEYS,
    ...FIGHT_KEYS,
    catalog: key(
      z.union([value, z.array(z.unknown()), bestiaryFileSchema, records], {
        error: 'a file, or records such as { sword: { damage: 1d8 } }',
      }),
      'Named records, for the stats that hold them: written here, in files like those of a bestiary, or a list of both.',
    ),
    bestiary: key(bestiary, 'Files of combatants: spreadsheets, JSON or YAML.'),
    variants: key(
      named(keyed(FIGHT_KEYS, '{ initiative: listed }'), '{ as played: {} }'),
      'Patches over this file. The others are compared with the first.',
    ),
    sweep: key(
      named(setting, '{ sides.goblins.goblin: 1..6 }'),
      'Paths, each with a range or a list. A whole side takes a list of sides, or each monster.',
    ),
    checks: key(
      z.array(check, { error: 'a list, with a dash before each check' }),
      'What `woundlab check` holds it to.',
    ),
  },
  'rules: hit-points',
);

/** Top-level keys that are ignored: the editor's own, and places to keep YAML anchors. */
export const IGNORED_KEYS = /^(\$schema$|x[-_])/;
