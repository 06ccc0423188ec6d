import { parse, printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, SheetliftError } from './errors.ts';
import { MAX_OPTIONS_BYTES } from './limits.ts';
import { truncateMiddle } from './truncate-middle.ts';

const LENIENT_PARSE_OPTIONS = { allowTrailingComma: true };

/** Far more than any options need, and far less than would overflow the parser's stack. */
const MAX_NESTING_DEPTH = 64;

const MAX_QUOTED_KEY_CHARACTERS = 100;

const SYNTAX_ERROR_MESSAGES: Readonly<Record<string, string>> = {
  InvalidSymbol: 'keys and texts go in straight double quotes, and true, false and null in lower case',
  InvalidEscapeCharacter: 'a backslash must be doubled; in a path, / will do',
  InvalidUnicode: 'a backslash must be doubled; in a path, / will do',
  InvalidCharacter: 'a text may not hold a tab or a line break',
  UnexpectedEndOfString: 'the closing quote is missing',
  PropertyNameExpected: 'a key in double quotes is expected',
  ValueExpected: 'a value is expected',
  ColonExpected: 'a colon is missing',
  CommaExpected: 'a comma is missing',
  CloseBraceExpected: 'a } is missing',
  CloseBracketExpected: 'a ] is missing',
  EndOfFileExpected: 'the file goes on after its end',
};

/**
 * Parses `bytes` as JSON, allowing comments and trailing commas. `origin` names the file in error messages. No message
 * quotes a value, which may be a password.
 */
export function parseJson(bytes: Uint8Array, origin: string): unknown {
  if (bytes.length > MAX_OPTIONS_BYTES)
    throw new SheetliftError('bad-options', `${origin} is larger than 1 MiB. Keep only options in it.`);
  const text = decodeUtf8(bytes, origin);
  const throwSyntaxError = (line: number, column: number, message: string, code = 'InvalidStructure'): never => {
    const position = { line: line + 1, column: column + 1 };
    throw new InputError(`${origin}, line ${position.line}, column ${position.column}: ${message}.`, {
      code,
      position,
    });
  };
  const keySetStack: Set<string>[] = [];
  const onContainerBegin = (_offset: number, _length: number, line: number, column: number): void => {
    if (keySetStack.push(new Set()) > MAX_NESTING_DEPTH)
      throwSyntaxError(line, column, 'the brackets are nested too deeply');
  };
  const onContainerEnd = (): void => void keySetStack.pop();
  visit(
    text,
    {
      onError: (errorCode, _offset, _length, line, column) => {
        const code = printParseErrorCode(errorCode);
        throwSyntaxError(line, column, SYNTAX_ERROR_MESSAGES[code] ?? 'this is not JSON', code);
      },
      onObjectBegin: onContainerBegin,
      onArrayBegin: onContainerBegin,
      onObjectEnd: onContainerEnd,
      onArrayEnd: onContainerEnd,
      onObjectProperty: (key, _offset, _length, line, column) => {
        if (keySetStack.at(-1)?.has(key))
          throwSyntaxError(
            line,
            column,
            `the key ${JSON.stringify(truncateMiddle(key, MAX_QUOTED_KEY_CHARACTERS))} is given twice`,
          );
        if (key === '__proto__') throwSyntaxError(line, column, '"__proto__" cannot be a key');
        keySetStack.at(-1)?.add(key);
      },
    },
    LENIENT_PARSE_OPTIONS,
  );
  return parse(text, [], LENIENT_PARSE_OPTIONS);
}

function decodeUtf8(bytes: Uint8Array, origin: string): string {
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new SheetliftError('bad-options', `${origin} is not UTF-8 text. Save it with the encoding UTF-8.`, { cause });
  }
}
