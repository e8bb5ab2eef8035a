// The difference between two texts. An edit changes little of a sheet, so a thousand steps take little room.

/** How much of the start and of the end stays, and what comes between. */
export type Patch = [start: number, end: number, middle: string];

export function patchBetween(from: string, to: string): Patch {
  const shorter = Math.min(from.length, to.length);
  let [start, end] = [0, 0];
  while (start < shorter && from[start] === to[start]) start++;
  while (start + end < shorter && from.at(-1 - end) === to.at(-1 - end)) end++;
  return [start, end, to.slice(start, to.length - end)];
}

export function patched(from: string, [start, end, middle]: Patch): string {
  return from.slice(0, start) + middle + from.slice(from.length - end);
}
