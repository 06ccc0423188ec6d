import type { InputIssue } from '../../core/model/errors.ts';

/** By jsonc-parser's error name or zod's issue code. */
const ISSUE_TEXTS: Readonly<Record<string, string>> = {
  InvalidSymbol: 'Schlüssel und Texte stehen in geraden doppelten Anführungszeichen',
  InvalidEscapeCharacter: 'Ein Rückstrich muss verdoppelt werden',
  UnexpectedEndOfString: 'Das schließende Anführungszeichen fehlt',
  PropertyNameExpected: 'Ein Schlüssel in doppelten Anführungszeichen fehlt',
  ValueExpected: 'Ein Wert fehlt',
  ColonExpected: 'Ein Doppelpunkt fehlt',
  CommaExpected: 'Ein Komma fehlt',
  CloseBraceExpected: 'Eine } fehlt',
  CloseBracketExpected: 'Eine ] fehlt',
  InvalidStructure: 'Ein Schlüssel ist doppelt oder unzulässig, oder die Klammern sind zu tief verschachtelt',
  unrecognized_keys: 'Ein Schlüssel ist unbekannt',
  invalid_type: 'Der Wert fehlt oder hat den falschen Typ',
  invalid_value: 'Der Wert ist keiner der zulässigen',
  too_small: 'Der Wert ist leer oder zu klein',
  too_big: 'Der Wert ist zu lang oder zu groß',
};

export function formatInputIssue({ code, path, position }: InputIssue): string {
  if (position)
    return `Zeile ${position.line}, Spalte ${position.column}: ${ISSUE_TEXTS[code] ?? 'Das ist kein JSON'}.`;
  const text = ISSUE_TEXTS[code] ?? 'Die Angabe fehlt, ist doppelt oder ist hier nicht zulässig';
  return path ? `${path}: ${text}.` : `${text}.`;
}
