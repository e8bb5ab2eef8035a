// The reader takes the line above a grid as its title. In a forum's post or a mail, that line is seldom one.

const FURNITURE = [
  /^\W*(code|quote|spoiler|pre|text|select all|copy|copied|top|reply|share|edit|hidden text|show|hide)\b\W*(select all|code)?\W*$/i,
  /^(re|fwd?|aw|from|to|sent|date|subject|posts?|joined|location)\s*:/i,
  /^(posted|postby|post by|by \S+ »|last edited|edited by|originally posted|sent from)/i,
  /\b(wrote|said|writes)\W*$/i,
];
const TALK =
  /^(hi|hello|hey|dear|thanks|thank you|please|here|try this|this is|can|could|does|any(one|body))\b|\b(I|I'm|I've)\s+[a-z]/i;
const MOST_WORDS = 10;

/** Whether a line of free text names a puzzle, and does not just stand above it. */
export function isATitle(line: string): boolean {
  const isTalk = TALK.test(line) || /[?,:=]$/.test(line) || line.split(/\s+/).length > MOST_WORDS;
  return !isTalk && !FURNITURE.some((pattern) => pattern.test(line));
}

/** Whether a text's titles are lines that stood near its grids. JSON, XML and links state theirs. */
export function isFreeText(start: string): boolean {
  return !/^\s*([{<]|\[\s*\{|https?:\S+\s*$)/.test(start);
}
