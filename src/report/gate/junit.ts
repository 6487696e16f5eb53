import { positionOf, printable } from '../../base/diagnostics.js';
import type { Broken, Checked, GateResult } from '../../gate/result.js';
import { type Content, type Html, html as xml } from '../html.js';
import { type Finding, findingsOf } from './findings.js';

/** XML 1.0 has no way to write control characters, half of a surrogate pair or a noncharacter. */
function legal(text: string): string {
  return printable(text).replace(/[\p{Cs}\ufffe\uffff]/gu, '\ufffd');
}

interface TestCase {
  readonly name: string;
  readonly file: string;
  readonly line: number;
  readonly kind: 'failure' | 'error' | 'system-out';
  readonly lines: readonly string[];
}

function findingCase({ status, name, summary, details, at }: Finding): TestCase {
  const kind = status === 'failed' ? 'failure' : 'system-out';
  return { name, file: at.source.path, line: positionOf(at).line, kind, lines: [summary, ...details] };
}

function casesOf(entry: Checked | Broken): TestCase[] {
  if ('passed' in entry) return findingsOf(entry).map(findingCase);
  return [{ name: 'can be checked', file: entry.path, line: 1, kind: 'error', lines: entry.error.message.split('\n') }];
}

function caseElement({ name, file, line, kind, lines }: TestCase, suite: string): Html {
  const message = kind !== 'system-out' && xml` message="${legal(lines[0]!)}"`;
  return xml`    <testcase classname="${legal(suite)}" name="${legal(name)}" file="${legal(file)}" line="${line}">
      <${kind}${message}>${lines.map(legal).join('\n')}</${kind}>
    </testcase>\n`;
}

function totals(cases: readonly TestCase[]): Content {
  const count = (wanted: TestCase['kind']): number => cases.filter(({ kind }) => kind === wanted).length;
  return xml`tests="${cases.length}" failures="${count('failure')}" errors="${count('error')}"`;
}

/** A suite for each scenario, with a case for each check on each cell, and for each cell against the baseline. */
export function junitText({ entries }: GateResult): string {
  const suites = entries.map((entry) => ({ path: entry.path, cases: casesOf(entry) }));
  const elements = suites.map(
    ({ path, cases }) =>
      xml`  <testsuite name="${legal(path)}" ${totals(cases)}>\n${cases.map((each) => caseElement(each, path))}  </testsuite>\n`,
  );
  return xml`<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="woundlab check" ${totals(suites.flatMap(({ cases }) => cases))}>
${elements}</testsuites>
`.text;
}
