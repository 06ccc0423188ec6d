import type { Keywords } from './keywords.ts';

/** Labels of balances. */
export const BALANCE_WORDS = {
  opening: {
    en: "(?:opening|beginning|start(?:ing)?|previous|prior|last|old|initial)(?: month'?s| statement| closing| account| ledger| new| total)* (?:bal(?:ance)?|dues?|outstanding)|balance (?:from |of |on )?(?:your )?(?:last|previous|prior) (?:statement|month|period)|balance at (?:the )?(?:period )?(?:start|beginning)",
    de: '(?:alter|vorheriger|letzter) (?:konto)?(?:stand|saldo)|anfangs(?:saldo|bestand|kontostand)|eroffnungssaldo|saldo (?:der )?(?:vormonat|letzten abrechnung)|vorsaldo',
    fr: "ancien solde|solde (?:initial|precedent|anterieur|d'ouverture|de depart|(?:de|en|au) debut)",
    es: 'saldo (?:anterior|inicial|previo)',
    it: 'saldo (?:contabile )?(?:iniziale|precedente)',
    nl: '(?:begin|start|vorig |oud )saldo',
    pt: '(?:total da )?fatura anterior',
    other: '期初余额|上期余额|承前結餘|saldo awal',
  },
  closing: {
    en: '(?:closing|ending|end|new|final|statement|month.end)(?: statement| account| ledger)* bal(?:ance)?|balance (?:of )?this (?:statement|period)|balance at (?:the )?(?:period )?(?:end|close)',
    de: 'neuer (?:konto)?(?:stand|saldo)|(?:end|schluss|abschluss)(?:saldo|bestand|kontostand)',
    fr: 'nouveau solde|solde (?:final|de (?:cloture|fermeture)|(?:de|en) fin)',
    es: 'saldo (?:final|al corte|nuevo)|nuevo saldo',
    it: 'saldo (?:contabile )?finale|nuovo saldo',
    nl: '(?:eind|nieuw )saldo',
    pt: 'novo saldo',
    other: '期末余额|本期余额|saldo akhir',
  },
  /** The closing balance of a card, if no other is printed. */
  due: {
    en: 'total (?:amount |payment )?dues?|(?:total )?outstanding balance|total (?:outstanding|balance)|current balance',
    de: 'aktueller (?:kontostand|saldo)',
    fr: 'solde actuel',
    es: 'saldo actual|total a pagar',
    it: 'saldo attuale',
    nl: 'huidig saldo',
    pt: 'saldo atual|total (?:da|desta) fatura',
  },
  /** A balance whose role follows from its date or position. */
  neutral: {
    en: '(?:bal(?:ance)? )?(?:(?:brought|carried) (?:forward|fwd|over)|[bc]/f(?:wd)?)|balance(?: forward)?',
    de: 'kontostand|(?:saldo)?(?:ubertrag|vortrag)|saldo',
    fr: 'solde(?: reporte)?|a reporter',
    es: 'suma y sigue',
    it: 'riporto',
    other: '结余|結餘',
  },
} as const satisfies Record<string, Keywords>;

/** Words that may accompany the label of a balance. */
export const BALANCE_FILLER: Keywords = {
  en: 'your|the|and|other|daily|day|end|running|ledger|as|at|on|of|for|from|to|in|is|was|this|next|previous|page|period|statement|dated?|account|total|no|credit|debit|overdrawn|[cd]r',
  de: 'dein|ihr|am|per|vom|zum|von|auf|um|uhr|auszug|nr|blatt|seite|soll|haben',
  fr: 'votre|au|le|du|en|de|periode|crediteur|debiteur',
  es: 'al?|del|fecha|deudor|acreedor',
  it: 'il|contabile|vostro|debito|credito',
  nl: 'op|uw',
  pt: 'em|do|dia|devedor|credor',
};

/** In the label of a balance, says that the holder owes it. */
export const OVERDRAWN: Keywords = {
  en: 'overdrawn',
  de: 'soll',
  fr: 'debiteur',
  es: 'deudor',
  it: 'debito',
  pt: 'devedor',
};

/** Marks a balance as that of something other than the account. */
export const OTHER_BALANCE: Keywords = {
  en: 'points?|rewards?|miles|cash ?back|average|avg|minimum|lowest|available|interest|transfers?|if|pay',
  de: 'punkte|verfugbar',
  fr: 'moyen|disponible',
  es: 'promedio|medio|puntos',
  it: 'liquido|disponibile',
  pt: 'pontos|disponivel',
};

/** Column headings of a list of transactions. `other` comes first, since it contains words of the later topics. */
export const COLUMN_WORDS = {
  other: {
    en: '(?:foreign|original|orig\\.?|fx|intl\\.?|international)(?: currency)?(?: amount| spend)?|(?:reward )?points|(?:exchange )?rate|(?:payment )?due(?: date)?|statement date|minimum(?: payment| amount)?|(?:available )?credit limit|available credit|(?:credit|debit) card|(?:check|cheque|chq|serial|ref(?:erence)?|transaction)\\.? ?(?:number|no\\.?|#|id)|payment (?:type|method)|branch|instances|ref(?:erence)?|fees?',
    de: 'fremdwahrung|kurs',
    fr: 'devise|taux',
    es: 'divisa',
    it: 'cambio',
    nl: 'koers',
    pt: 'documento',
  },
  date: {
    en: 'date(?: paid| credited)?|posted|dt',
    de: '(?:buchungs|beleg)?(?:datum|tag)|buchung|valuta|wert(?:stellung)?',
    fr: 'valeur',
    es: 'fecha|dia',
    it: 'data',
    nl: '(?:boek|rente)datum',
    other: '日期|tanggal',
  },
  description: {
    en: 'descriptions?|details?|particulars|narrati(?:on|ve)|transactions?|remarks|payee|merchant|memo|activity',
    de: 'verwendungszweck|(?:buchungs)?text|vorgang|erlauterung(?:en)?|beschreibung',
    fr: 'libelles?|operations?|nature',
    es: 'concepto|descripcion|detalle',
    it: 'descrizione|causale',
    nl: 'omschrijving',
    pt: 'descricao|historico|lancamentos?',
    other: '摘要|keterangan',
  },
  debit: {
    en: '(?:(?:amounts? )?(?:debit(?:s|ed)?|withdraw(?:als?|n)|subtract(?:ions|ed)|deduct(?:ions|ed)|charges|purchases|(?:paid|money|funds) out|outgoing|outflow|spent|out|dr)(?: amount| amt)?)',
    de: '(?:betrag )?(?:soll|belastung(?:en)?|lastschrift(?:en)?|ausgang|ausgaben|(?:zu ihren )?lasten)',
    fr: 'retraits?',
    es: 'cargos?|debe|retiros?|debitos?',
    it: '(?:movimenti )?(?:dare|uscite|addebiti)',
    nl: '(?:bedrag )?af|debet',
    pt: 'saidas?',
    other: '支出|提取',
  },
  credit: {
    en: '(?:(?:amounts? )?(?:credit(?:s|ed)?|deposit(?:s|ed)?|add(?:itions|ed)|receipts|lodgements?|(?:paid|money|funds) in|incoming|inflow|received|in(?= ?(?:\\t|$|[(£$€]))|cr)(?: amount| amt)?)',
    de: '(?:betrag )?(?:haben|gutschrift(?:en)?|eingang|einnahmen|(?:zu ihren )?gunsten)',
    fr: 'depots?',
    es: 'abonos?|haber|depositos?|ingresos?|creditos?',
    it: '(?:movimenti )?(?:avere|entrate|accrediti)',
    nl: '(?:bedrag )?bij',
    pt: 'entradas?',
    other: '存入|收入',
  },
  /** Money out of a bank account, and money into a card account. */
  payment: { en: 'payments?', fr: 'paiements?', es: 'pagos' },
  balance: {
    en: '(?:bal(?:ance)?|running total)(?: amount)?',
    de: 'saldo|kontostand',
    fr: 'solde',
    other: '余额|結餘',
  },
  amount: {
    en: 'amount|amt',
    de: 'betrag|umsatz',
    fr: 'montant',
    es: 'importe|monto',
    it: 'importo',
    nl: 'bedrag',
    pt: 'valor|montante',
    other: '金额|mutasi',
  },
} as const satisfies Record<string, Keywords>;

/** Words of section headings, and of the descriptions of transactions. */
export const SECTION_WORDS = {
  /** A list of dated amounts that are not transactions of the period. */
  excluded: {
    en: 'daily (?:\\w+ ){0,2}balances?|balances? by date|(?:ending|end of day) balances|balance (?:activity|detail|history)|pending|scheduled|upcoming|reverted|declined|not yet (?:posted|cleared)|(?:check|cheque) images?|images|(?:summary|recap) of (?:checks|cheques|fees)|interest (?:charge calculation|rate (?:summary|changes))|(?:instal?lment|payment) plans?|(?:emi|loan|rewards?|points) summary',
    de: 'vorgemerkte?|tagessald(?:o|en)',
    fr: 'a venir|soldes quotidiens',
    es: 'saldos diarios|pendientes',
    it: 'riassunto scalare|saldi giornalieri|non contabilizzati',
    nl: 'dagsaldi|gereserveerd',
    pt: 'saldos diarios|futuros|proximas faturas',
  },
  /** Contains a word of another topic, but says nothing about the sign. */
  ignored: {
    en: '(?:credit|debit) card|credit union|(?:line of|available) credit|credit (?:limit|line)|interest checking',
    fr: 'carte de (?:credit|debit)',
    es: 'tarjeta de (?:credito|debito)',
    it: 'carta di (?:credito|debito)',
    pt: 'cartao de (?:credito|debito)',
  },
  credit: {
    en: 'deposits?|credits?|additions|money in|paid in|incoming|refunds?|receipts|(?:payments? )?received|payment\\W+thank you|interest (?:earned|paid|payment)|salary|payroll|dividends?|cash ?back|transfers? (?:in|from)',
    de: 'gutschrift(?:en)?|eingange|einzahlung(?:en)?|gehalt|lohn|erstattung',
    fr: 'depots?|versements?|remises?|recus?|salaire|remboursement',
    es: 'abonos?|ingresos?|depositos?|nomina|devolucion',
    it: 'accredit[io]|entrate|versament[io]|stipendio|rimborso',
    nl: 'bijschrijving(?:en)?|storting(?:en)?|salaris',
    pt: 'creditos?|entradas|salario|estorno',
  },
  debit: {
    en: 'withdrawals?|debits?|subtractions|deductions|money out|paid out|outgoing|purchases?|che(?:ck|que)s?|(?:items|drafts) (?:paid|cleared)|fees?|charge[sd]?|(?:cash )?advances?|transfers? (?:out|to)',
    de: 'belastung(?:en)?|lastschrift(?:en)?|ausgange|auszahlung(?:en)?|abbuchung(?:en)?|gebuhr(?:en)?|entgelte?',
    fr: 'retraits?|prelevements?|achats?|frais|emis',
    es: 'cargos?|retiros?|compras?|comision(?:es)?',
    it: 'addebit[io]|uscite|preliev[io]|commissioni|spese',
    nl: 'afschrijving(?:en)?|opnames?|incasso|kosten',
    pt: 'debitos?|saidas|saques?|tarifas?',
  },
  /** Money out of a bank account, and money into a card account. */
  payment: {
    en: 'payments?|autopay',
    de: 'zahlung(?:en)?',
    fr: 'paiements?',
    es: 'pagos?',
    it: 'pagament[io]',
    nl: 'betaling(?:en)?',
    pt: 'pagamentos?',
  },
  /** Money into a bank account, and money out of a card account. */
  interest: {
    en: 'interest',
    de: 'zinsen',
    fr: 'interets',
    es: 'intereses',
    it: 'interessi',
    nl: 'rente',
    pt: 'juros',
  },
  /** A list with both signs. */
  mixed: {
    en: 'transactions?|activity|history',
    de: 'umsatze|buchungen',
    fr: 'operations|mouvements',
    es: 'movimientos',
    it: 'movimenti',
    nl: 'transacties|mutaties',
    pt: 'lancamentos|movimentos',
  },
} as const satisfies Record<string, Keywords>;

export const TOTAL: Keywords = {
  en: '(?:sub-?)?totals?|year.to.date|ytd',
  de: '(?:zwischen|gesamt)?summen?|gesamt(?:umsatze?|betrag)?',
  fr: 'totaux',
  es: 'totales|suma',
  it: 'total[ei]',
  nl: '(?:sub)?totaal',
  other: '合计|總計',
};

/** Labels a date or an amount that is printed near a list, but is no transaction. */
export const NOTICE: Keywords = {
  en: 'due(?: date| by)|minimum (?:payment|amount|due)|(?:statement|closing) date|(?:credit|overdraft) limit|available|amount enclosed',
  de: 'kreditlimit|mindestbetrag',
  fr: "paiement minim(?:um|al)|date d'echeance|limite de credit",
  es: 'pago minimo|limite de credito',
  it: 'pagamento minimo|limite di (?:credito|utilizzo)',
  nl: '(?:krediet|bestedings)limiet|minimaal te betalen',
  pt: 'pagamento minimo|vencimento',
};

/** Words outside the list of transactions that show the kind of document. */
export const DOCUMENT_WORDS = {
  card: {
    en: 'minimum (?:payment|amount|due|repayment)|(?:payment )?due date|payment due|credit (?:limit|line)|available credit|total amount due|(?:credit|corporate|charge|business) card|card (?:statement|services|ending)|card ?(?:holder|member)|billing (?:period|cycle)|cash advances?|purchases and',
    de: 'kreditkarten?(?:abrechnung)?|verfugungsrahmen|kreditlimit|mindestbetrag|karteninhaber',
    fr: 'carte de credit|paiement minim(?:um|al)|limite de credit',
    es: 'tarjeta de credito|pago minimo|limite de credito',
    it: 'carta di credito|pagamento minimo|limite di utilizzo',
    nl: 'creditcard|(?:krediet|bestedings)limiet|minimaal te betalen',
    pt: 'cartao de credito|pagamento minimo|total da fatura',
  },
  bank: {
    en: 'checking|chequing|savings|current account|sort code|ifsc|bsb|overdraft|deposits|withdrawals',
    de: 'girokonto|kontoauszug',
    fr: 'compte (?:courant|cheques?)',
    es: 'cuenta (?:corriente|de ahorros?)',
    it: 'conto corrente',
    nl: '(?:betaal|spaar)rekening|rekeningafschrift',
    pt: 'conta corrente',
  },
  statement: {
    en: 'statements?|account (?:activity|summary|history)|transaction history',
    de: 'auszug|abrechnung|umsatz(?:ubersicht|anzeige)',
    fr: 'releve|extrait de compte',
    es: 'extracto|estado de cuenta',
    it: 'estratto',
    nl: 'afschrift',
    pt: 'extrato',
  },
} as const satisfies Record<string, Keywords>;

/** Precedes the number of an account or a card. */
export const ACCOUNT_LABEL: Keywords = {
  en: '(?:account|acct|a/c|card)\\.?(?: ?(?:number|num|no|#|id|ending(?: in| with)?))?|iban',
  de: 'konto(?:-? ?(?:nummer|nr))?|kartennummer',
  fr: '(?:numero de |n[°o] de )?(?:compte|carte)(?: n[°o])?',
  es: '(?:numero de )?(?:cuenta|tarjeta)',
  it: '(?:numero )?conto(?: corrente)?(?: n)?',
  nl: 'rekening(?:nummer)?',
  pt: 'conta(?: corrente)?',
  other: '戶口號碼|账号',
};

/** Precedes the date of a statement. */
export const STATEMENT_DATE_LABEL: Keywords = {
  en: '(?:statement|closing|billing|issue) date|period end(?:ing|ed)?|(?:statement )?as (?:of|at)',
  de: '(?:auszugs|abrechnungs)datum|erstellt am',
  fr: 'date du releve|arrete au',
  es: 'fecha de (?:corte|emision)',
  it: 'estratto (?:conto )?al',
  nl: 'datum afschrift',
  pt: 'data de emissao',
};

/** Joins the two dates of a period. */
export const PERIOD_LINK: Keywords = {
  en: 'to(?: date)?|through|thru|until|till|and',
  de: 'bis(?: zum)?',
  fr: 'au',
  es: 'al?|hasta',
  nl: 't/m|tot(?: en met)?',
  pt: 'ate',
  other: '至',
};

export const CURRENCY_LABEL: Keywords = {
  en: 'currency',
  de: '[a-z]*wahrung|betrage in',
  fr: 'devise|monnaie',
  es: 'moneda|divisa',
  it: 'valuta',
  nl: 'munteenheid',
  pt: 'moeda',
};
