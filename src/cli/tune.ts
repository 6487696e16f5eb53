import { tuningPage, tuningText } from '../report/tune.js';
import { tuningTableCsv, tuningTablePage, tuningTableText } from '../report/tune-each.js';
import { type TuneQuestion, tune, tuneEach } from '../run/tune.js';
import { answer, type QuestionFlags } from './question.js';

export default function tuneCommand(
  path: string,
  flags: QuestionFlags & TuneQuestion & { readonly each?: boolean },
): Promise<void> {
  if (flags.each) {
    return answer(path, flags, {
      name: 'tune-each',
      ask: (scenario, options) => tuneEach(scenario, flags, options),
      text: tuningTableText,
      page: tuningTablePage,
      csv: tuningTableCsv,
    });
  }
  return answer(path, flags, {
    name: 'tune',
    ask: (scenario, options) => tune(scenario, flags, options),
    text: tuningText,
    page: tuningPage,
  });
}
