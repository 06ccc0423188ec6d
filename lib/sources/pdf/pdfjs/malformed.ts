// pdf.js skips a token that does not belong in a dictionary, and only logs that. This records where it happened.
import { core } from './core.ts';
import { toDict, toStream } from './objects.ts';
import { isPartOfDamagedStream } from './streams.ts';
import type { Dict, Parser } from './types.ts';

const malformedDicts = new WeakSet<Dict>();
let errorCount = 0;
/** The parser whose last token was `obj`. */
let parserAtObjectStart: Parser | undefined;

core.setInfoListener((message) => {
  if (message.startsWith('Malformed dictionary')) errorCount++;
});

const { getObj } = core.Parser.prototype;

core.Parser.prototype.getObj = function (cipher): unknown {
  const isIndirectObject = parserAtObjectStart === this;
  parserAtObjectStart = undefined;
  const previousErrorCount = errorCount;
  const object = getObj.call(this, cipher);
  if (object instanceof core.Cmd) {
    // Any other keyword is misplaced, if it is an item of an enclosing array or dictionary.
    if (object.cmd === 'obj') parserAtObjectStart = this;
    else errorCount++;
  }
  const dict = toDict(object) ?? toStream(object)?.dict;
  const hasEndedEarly =
    isIndirectObject && (this.buf1 instanceof core.Name || (this.buf1 instanceof core.Cmd && this.buf1.cmd === '>>'));
  if (dict && (errorCount !== previousErrorCount || hasEndedEarly || isPartOfDamagedStream(this.lexer.stream)))
    malformedDicts.add(dict);
  return object;
};

/** Returns true if `dict` has a misplaced token at any depth, or was recovered from a damaged object stream. */
export const isMalformed = (dict: Dict): boolean => malformedDicts.has(dict);
