/** Edits that turn `a` into `b`, where swapping two neighbors is one edit. */
function distance(a: string, b: string): number {
  const rows = [Array.from({ length: b.length + 1 }, (_, j) => j)];
  for (let i = 1; i <= a.length; i++) {
    const above = rows[i - 1]!;
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const change = above[j - 1]! + Number(a[i - 1] !== b[j - 1]);
      row[j] = Math.min(above[j]! + 1, row[j - 1]! + 1, change, swapped ? rows[i - 2]![j - 2]! + 1 : Infinity);
    }
    rows.push(row);
  }
  return rows[a.length]![b.length]!;
}

const LONGEST_COMPARED = 100;
const MOST_COMPARED = 1_000;

/** The known name that `name` is most likely a slip for, if any is near. */
export function nearest(name: string, known: Iterable<string>): string | undefined {
  if (name.length > LONGEST_COMPARED) return undefined;
  let best: string | undefined;
  let room = Math.max(1, Math.floor(name.length / 3));
  let compared = 0;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) > room) continue;
    if (++compared > MOST_COMPARED) break;
    const edits = distance(name.toLowerCase(), candidate.toLowerCase());
    if (edits <= room) [best, room] = [candidate, edits - 1];
  }
  return best;
}

const MOST_LISTED = 24;

/** A mend for an unknown name: the nearest known one, or else the list. */
export function suggest(name: string, known: Iterable<string>): string | undefined {
  const names = [...known];
  const near = nearest(name, names);
  if (near !== undefined) return `Did you mean "${near}"?`;
  if (names.length === 0) return undefined;
  return `Choose from: ${names.slice(0, MOST_LISTED).join(', ')}${names.length > MOST_LISTED ? ', …' : '.'}`;
}
