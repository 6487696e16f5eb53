import { expect, test } from 'vitest';
import { InputError, Mistakes } from '../../src/base/diagnostics.js';
import { giveUp } from '../../src/scenario/tree.js';

test('giving up is a fault of ours unless a mistake is noted, and then adds nothing to it', () => {
  const mistakes = new Mistakes();
  mistakes.attempt(giveUp);
  expect(() => mistakes.throwIfAny()).toThrow('no mistake was noted');
  mistakes.add({ cause: 'A slip.' });
  expect(() => mistakes.throwIfAny()).toThrow(new InputError([{ cause: 'A slip.' }]));
});
