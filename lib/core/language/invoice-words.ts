import type { Keywords } from './keywords.ts';

/** Names an invoice or a credit note. */
export const INVOICE_TITLE: Keywords = {
  en: '(?:tax |commercial |pro ?forma )?invoice|credit (?:note|memo)|(?:tax )?receipt|bill(?! to| of)|i n v o i c e',
  de: '(?![a-z]*(?:ab|be|ver)rechnung)[a-z]*rechnung|gutschrift|(?:[a-z] )*r e c h n u n g',
  fr: "facture|avoir|note d'honoraires|f a c t u r e",
  es: 'factura|nota de credito|f a c t u r a',
  it: 'fattura|parcella',
  nl: 'factuur|creditnota',
  pt: 'fatura|nota fiscal',
  other: 'faktura|lasku|фактура|发票',
};

const NUMBER = '(?:number|numb?er|numero|nummer|num|nbr|nro?|no|n ?[°º]|n|id|#|№)';

/** Labels of the values in an invoice's head. `other` comes first, since it contains words of the later topics. */
export const HEAD_WORDS = {
  otherDate: {
    en: '(?:delivery|delv\\.?|order|ship(?:ping|ped)?|service|supply|po|print|start|end|payment) date|date of (?:delivery|supply|service|order)|tax point|period',
    de: '(?:liefer|leistungs|bestell|auftrags?|lieferschein)[a-z]*-?(?:datum|zeitraum)',
    fr: 'date de (?:livraison|commande|prestation)',
    es: 'fecha (?:de )?(?:entrega|pedido|impresion)',
    it: 'data (?:di )?(?:consegna|ordine)',
    nl: '(?:lever|bestel|order)datum',
    pt: 'data de entrega',
  },
  dueDate: {
    en: '(?:payment )?due(?: date| by| on)?|date due|pay(?:able)? (?:by|on or before|before)|(?:remit|pay) until',
    de: 'fallig(?:keit(?:sdatum)?| am| bis)?|zahlbar bis(?: zum)?|zahlungsziel|netto bis',
    fr: "(?:date d')?echeance|date limite(?: de (?:paiement|reglement))?|(?:payer|regler) (?:avant|d'ici) le",
    es: '(?:fecha (?:de )?)?vencimiento',
    it: '(?:data (?:di )?)?scadenza',
    nl: 'verval(?:datum|dag)|betalen voor',
    pt: '(?:data (?:de )?)?vencimento',
    other: 'forfallodatum|forfaldsdato|forfallsdato|erapaiva|termin płatnosci',
  },
  date: {
    en: '(?:invoice|issue|bill(?:ing)?|document|receipt) date|date (?:of )?(?:issue|invoice)d?|issued(?: on| at)?|dated',
    de: '(?:rechnungs|beleg|ausstellungs)-?datum',
    fr: "date (?:de (?:la )?)?factur(?:e|ation)|date d'emission|emise le",
    es: 'fecha (?:de )?(?:la )?(?:factura|emision|expedicion)',
    it: 'data (?:di )?(?:fattura|emissione|documento)',
    nl: 'factuurdatum',
    pt: 'data (?:d[ae] )?(?:fatura|emissao)',
    other: 'fakturadat(?:um|o)|laskun (?:paivays|paiva|pvm)|data wystawienia',
  },
  anyDate: { en: 'date', de: 'datum|vom', es: 'fecha', it: 'data', other: 'dato' },
  number: {
    en: `(?:invoice|inv|bill|credit note|receipt|document)\\.? ?${NUMBER}|invoice ref(?:erence)?`,
    de: `(?:rechnungs?|beleg|gutschrifts?)[- ]{0,2}${NUMBER}`,
    fr: `${NUMBER}\\.? (?:de (?:la )?)?facture|facture ${NUMBER}`,
    es: `${NUMBER}\\.? (?:de )?factura|factura ${NUMBER}`,
    it: `${NUMBER}\\.? (?:fattura|documento)|fattura ${NUMBER}`,
    nl: `factuur ?${NUMBER}`,
    pt: `${NUMBER}\\.? (?:d[ae] )?fatura|fatura ${NUMBER}`,
    other: `faktura ?${NUMBER}|laskun ?${NUMBER}`,
  },
  title: INVOICE_TITLE,
  anyNumber: { en: NUMBER },
  seller: {
    en: '(?:bill(?:ed)? )?from|seller|supplier|vendor|issued by|sold by|payable to',
    de: 'verkaufer|lieferant|rechnungs(?:er)?steller',
    fr: 'emetteur|vendeur|fournisseur',
    es: 'emisor|proveedor',
    it: 'fornitore|cedente',
    nl: 'leverancier',
    pt: 'fornecedor|emitente',
  },
  buyer: {
    en: '(?:bill(?:ed)?|ship|sold|invoice) to|to|customer|client|buyer',
    de: 'kunde|kaufer|rechnungsempfanger',
    fr: 'destinataire',
    es: 'cliente',
    nl: 'klant|aan',
  },
} as const satisfies Record<string, Keywords>;

/** Ends the name of a company. */
export const LEGAL_FORM =
  'ltd|limited|llc|llp|inc|corp(?:oration)?|plc|pty|gmbh|ag|kg|ug|sarl|sas|eurl|s\\.?a|s\\.?l|s\\.?r\\.?l|s\\.?p\\.?a|b\\.?v|n\\.?v|lda|ltda|oy|ab';

/** Column headings of a list of items. */
export const ITEM_COLUMN_WORDS = {
  unitPrice: {
    en: 'unit (?:price|cost|rate)|price(?: each| per unit)?|rate|each',
    de: '(?:einzel|stuck|netto|e-)?preis',
    fr: 'prix(?: unit(?:aire)?)?|p\\.? ?u|tarif',
    es: 'prec(?:io)?',
    it: 'prezzo',
    nl: '(?:stuks?)?prijs',
    pt: 'preco|valor unit(?:ario)?',
    other: 'a-pris|a-hinta|pris|cena',
  },
  amount: {
    en: 'amount|(?:line |sub-?)?total(?: price)?|ext(?:ended|ension|\\.)?(?: price)?|value|net|cost|charges?',
    de: '[a-z]*(?:betrag|wert)|gesamt(?:preis)?|summe|entgelt|g-preis|netto',
    fr: 'montant',
    es: 'importe|monto',
    it: 'importo|totale',
    nl: 'bedrag|(?:sub)?totaal',
    pt: 'valor',
    other: 'belopp|beløb|summa|yhteensa|veroton|wartosc|金额',
  },
  quantity: {
    en: 'qty|quantity|hours|hrs|units|days',
    de: 'menge|anzahl|anz|stunden',
    fr: 'quantite|qte',
    es: 'cant(?:idad)?|uds|unidades',
    it: 'quantita|q\\.?ta',
    nl: 'aantal|uren',
    pt: 'quantidade|qtde?',
    other: 'antal|maara|ilosc|数量',
  },
  tax: { en: 'tax|vat|[cis]?gst', de: 'mwst|ust|steuer(?:satz)?', fr: 'tva', es: 'iva', nl: 'btw', other: 'moms|alv' },
  description: {
    en: 'desc(?:ription)?s?|items?|products?|services?|details|particulars|activity',
    de: '[a-z]*(?:bezeichnung|beschreibung)|artikel|leistung(?:en)?',
    fr: 'designation|libelle|produits?|prestations?|articles?',
    es: 'descrip(?:cion)?|concepto|designacion|producto',
    it: 'descrizione|prodotto',
    nl: 'omschrijving|beschrijving',
    pt: 'descricao|produto|designacao',
    other: 'benamning|beskrivning|beskrivelse|kuvaus|nazwa',
  },
} as const satisfies Record<string, Keywords>;

/** Labels of the amounts that are not items. Where two start at the same word, the earlier topic wins. */
export const TOTAL_WORDS = {
  net: {
    en: '(?:sub-?total|total|amount)(?: amount)?,? \\(?(?:before|excl(?:uding|\\.)?|ex\\.?|without|net(?: of)?)(?: (?:tax(?:es)?|vat|gst))?|net(?! (?:payable|a payer|due))(?: total| amount| value)?|taxable(?: amount| value)?|untaxed amount|tax basis',
    de: '(?:[a-z]*(?:summe|betrag)|gesamt|total),? \\(?(?:netto|(?:ohne|exkl\\.?) (?:ust|mwst))|netto(?:betrag|summe|wert)?',
    fr: '(?:(?:sous-)?total|montant|base)(?: net)? (?:h\\.?t|hors taxes?)',
    es: 'base imponible|total (?:sin iva|neto)',
    it: '(?:totale )?imponibile',
    nl: '(?:sub)?totaal,? \\(?excl(?:usief|\\.)?(?: btw)?',
    pt: 'total (?:sem iva|liquido|iliquido)|incidencia',
    other: 'veroton',
  },
  gross: {
    en: '(?:grand|invoice|gross) total|(?:total|amount)(?: amount| due)?,? \\(?(?:incl(?:uding|\\.)?|inc\\.?|with|after) (?:tax(?:es)?|vat|gst)|(?:total )?invoice (?:amount|value)|total gross',
    de: '(?:[a-z]*(?:summe|betrag)|gesamt|total),? \\(?(?:brutto|inkl\\.?[ \\d,.%]*(?:ust|mwst))|brutto(?:betrag|summe)?|(?:rechnungs|end)(?:betrag|summe|total)',
    fr: '(?:total|montant) t\\.?t\\.?c',
    es: 'total (?:factura|con iva)',
    it: 'totale (?:fattura|documento)',
    nl: 'totaal,? \\(?incl(?:usief|\\.)?(?: btw)?|factuurbedrag',
    pt: 'total (?:com iva|da fatura|do documento)',
  },
  due: {
    en: '(?:(?:total )?amount|balance|total|net|payment) (?:due|payable|to pay)|due|payable|balance',
    de: 'zahlbetrag|(?:offener|falliger) betrag|zu zahlen(?:der betrag)?|restbetrag',
    fr: '(?:(?:net|solde|total|reste|montant) )?a (?:payer|regler)|montant du',
    es: '(?:total )?a pagar',
    it: '(?:totale |netto )?(?:da|a) pagare',
    nl: '(?:totaal )?te (?:betalen|voldoen)',
    other: 'att betala|maksettava[a-z]*|do zapłaty',
  },
  /** An amount that is neither part of this invoice nor its total. */
  payment: {
    en: '(?:amount |total )?(?:pre)?paid|prepayments?|deposit|payments?(?: received| made)?|previous(?: [a-z]+)? balance|(?:carried|brought) forward|withholding',
    de: '(?:bereits )?(?:be|ge)zahlt|anzahlung(?:en)?|ubertrag|skonto',
    fr: 'acomptes?|deja (?:paye|regle)|a reporter',
    es: 'pagado|suma y sigue',
    it: 'acconto|pagato|riporto',
    nl: '(?:reeds )?betaald|aanbetaling',
    pt: 'pago|adiantamento|a transportar',
  },
  tax: {
    en: '(?:total )?(?:sales )?(?:tax(?:es)?|vat|[cis]?gst|hst|pst|qst)(?: total| amount)?',
    de: '(?:summe |gesamt ?)?(?:[a-z]*steuer(?:betrag)?|mwst|ust)',
    fr: '(?:total |montant )?(?:t\\.?v\\.?a|tps|tvq)',
    es: '(?:total |cuota )?(?:i\\.?v\\.?a|igic|impuestos?)',
    it: '(?:totale )?(?:iva|impost[ae])',
    nl: '(?:totaal )?btw',
    pt: 'impostos?',
    other: 'moms|alv|mva',
  },
  subtotal: {
    en: 'sub[- ]?total',
    de: 'zwischensumme|positionssumme|warenwert',
    fr: 'sous[- ]total',
    it: 'subtotale',
    nl: 'subtotaal',
  },
  rounding: {
    en: 'round(?:ing|ed)?(?: off)?',
    de: 'rundung[a-z]*',
    fr: 'arrondi',
    es: 'redondeo',
    it: 'arrotondamento',
    nl: 'afronding',
    pt: 'arredondamento',
    other: 'oresavrundning',
  },
  total: {
    en: 'totals?',
    de: 'gesamt[a-z]*|summe',
    es: 'suma',
    it: 'totale',
    nl: 'totaal(?:bedrag)?',
    other: 'summa|yhteensa|razem|合计',
  },
} as const satisfies Record<string, Keywords>;
