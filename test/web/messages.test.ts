import { describe, expect, it } from 'vitest';
import { ERROR_CODES } from '../../lib/core/model/errors.ts';
import { PROBLEMS } from '../../lib/core/records/problems.ts';
import { de } from '../../lib/web/messages/de.ts';
import { en } from '../../lib/web/messages/en.ts';
import { describeError } from '../../lib/web/messages/errors.ts';
import { getProblemText } from '../../lib/web/views/finding-text.ts';

describe.each([en, de])('in the language $lang', (messages) => {
  it('each error code has a message', () => {
    expect(Object.keys(messages.errors)).toEqual(expect.arrayContaining([...ERROR_CODES]));
  });

  it('no problem and no error names a command-line flag', () => {
    const message = 'Set --pages.';
    const texts = [
      ...Object.keys(PROBLEMS).map((code) => getProblemText({ code, field: 'amount', message }, messages)),
      ...ERROR_CODES.map((code) => describeError({ code, message }, messages)),
    ];
    expect(texts.filter((text) => text.includes('--'))).toEqual([]);
  });
});

it("shows the service's English message only on the English page", () => {
  const error = { code: 'bad-options', message: 'a.pdf ends with page 1.' };
  expect(describeError(error, en)).toContain(error.message);
  expect(describeError(error, de)).not.toContain(error.message);
});
