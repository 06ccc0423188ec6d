import type { JoinWords } from './topics.ts';

/** Languages for which only the page-break vocabulary is defined. */
export const ADDITIONAL_JOIN_WORDS: Record<string, Partial<JoinWords>> = {
  it: {
    continued: ['segue', 'continuazione'],
    otherPage: ['pagina', 'foglio'],
    pageWord: ['pag\\.', 'foglio'],
    pageOf: ['di'],
    carried: ['d?a riportare'],
    maybeCarried: ['riporto'],
    carriedFiller: ['totale', 'precedente'],
  },
  nl: {
    continued: ['vervolg', 'wordt vervolgd'],
    otherPage: ['blad(?:zijde)?'],
    pageWord: ['blad(?:zijde)?', 'blz\\.'],
    pageOf: ['van'],
    carried: ['(?:te )?transporteren'],
    maybeCarried: ['transport'],
    subtotal: ['subtotaal'],
    carriedFiller: ['totaal', 'naar', 'vorige?', 'volgende?'],
  },
  pt: {
    continued: ['continuação'],
    otherPage: ['folha'],
    pageWord: ['folha'],
    carried: ['a transportar'],
    maybeCarried: ['transporte'],
  },
};
