/** Matches an instruction that several options of a choice may be selected. */
export const MULTIPLE_CHOICE = new RegExp(
  [
    'mehrfach(?:nennung|auswahl|antwort|angabe)|mehrere (?:antwort|nennung|angabe|kreuz)|alles zutreffende',
    '(?:all|any|each)(?: \\p{L}+){0,3} (?:that|which) appl|all (?:applicable|relevant)|one or more|box\\(es\\)',
    '(?:check|tick|select|choose|mark) (?:as many|more than one)',
    'plusieurs (?:choix|réponses|cases)|(?:la|une) ou (?:les|plusieurs) cases',
    'todas? l[ao]s que|varias (?:opciones|respuestas|casillas)',
    'una o più|più (?:risposte|opzioni|caselle)',
    'meerdere (?:antwoorden|opties|hokjes|vakjes)',
    'uma ou mais|várias opções',
    '多选',
  ].join('|'),
  'iu',
);
