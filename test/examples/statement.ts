import {
  buildPdf,
  createGap,
  createPage,
  drawColumns,
  drawHeading,
  drawParagraph,
  drawRectangle,
  drawRunningFooter,
  drawTable,
  drawText,
} from '../pdf-builder/index.ts';

const NAVY = 0x173a5e;
const GREY = 0x555555;
const OPENING_CENTS = 1_842_075;

/** Each booking's description and typical amount in cents. `#` is a placeholder for a sequence number. */
const BOOKING_KINDS = [
  ['Card takings, shop terminal', 64_000],
  ['Direct debit, paper and packaging', -21_500],
  ['Customer payment, invoice #', 238_000],
  ['Card payment, fuel', -7_400],
  ['Transfer to supplier, order #\nTimber, fittings and varnish', -171_000],
  ['Online shop payout', 92_000],
  ['Direct debit, parcel service', -13_800],
  ['Transfer, wages', -142_000],
  ['Customer deposit, order #\nOak dining table, made to measure', 85_000],
  ['Direct debit, electricity', -31_200],
  ['Card payment, tools', -11_900],
] as const;

const formatCents = (cents: number): string => (cents / 100).toLocaleString('en-GB', { minimumFractionDigits: 2 });

function createBookings(count: number) {
  let balance = OPENING_CENTS;
  return Array.from({ length: count }, (_, index) => {
    const [purpose, typicalCents] = BOOKING_KINDS[(index * 4 + Math.floor(index / 9)) % BOOKING_KINDS.length];
    const cents = Math.round(typicalCents * (0.7 + ((index * 7919) % 601) / 1000));
    balance += cents;
    return {
      day: 2 + Math.floor((index * 30) / count),
      purpose: purpose.replace('#', String(2610 + index)),
      reference: String(48_210 + index * 37).padStart(8, '0'),
      cents,
      balance,
    };
  });
}

export const BOOKINGS = createBookings(72);

type Bookings = typeof BOOKINGS;

const HEADER = ['Date', 'Description', 'Reference', 'Withdrawal', 'Deposit', 'Balance'];

const createCarryRow = (label: string, { balance }: Bookings[number]) =>
  ['', label, '', '', '', formatCents(balance)].map((text) => ({ text, italic: true }));

function drawBookingsTable(from: number, to: number) {
  const rows = BOOKINGS.slice(from, to).map(({ day, purpose, reference, cents, balance }) => [
    `${String(day).padStart(2, '0')} Mar 2026`,
    purpose,
    reference,
    cents < 0 ? formatCents(-cents) : '',
    cents > 0 ? formatCents(cents) : '',
    formatCents(balance),
  ]);
  return drawTable(
    [
      HEADER.map((text) => ({ text, fill: NAVY, colour: 0xffffff })),
      ...(from > 0 ? [createCarryRow('Balance brought forward', BOOKINGS[from - 1])] : []),
      ...rows,
      ...(to < BOOKINGS.length ? [createCarryRow('Balance carried forward', BOOKINGS[to - 1])] : []),
    ],
    {
      ruling: 'rows',
      stroke: { colour: 0xb8c2cc },
      headerRows: 1,
      size: 9,
      padding: [5, 4],
      widths: [68, 170, 58, 63, 60, 64],
      align: ['left', 'left', 'left', 'right', 'right', 'right'],
    },
  );
}

const drawLetterhead = (pageNumber: number) => [
  drawRectangle({ x: 0, y: 0, width: 595, height: 10, fill: NAVY }),
  drawText('Specimen Bank', { x: 56, y: 44, size: 14, bold: true, colour: NAVY }),
  drawText('Business current account 00123456', { x: 539, y: 44, size: 8, align: 'right', colour: GREY }),
  drawRunningFooter(`A specimen: this bank and this account do not exist. Page ${pageNumber} of 3`, { colour: GREY }),
  createGap(8),
];

const formatTotal = (sign: number): string =>
  formatCents(BOOKINGS.reduce((sum, { cents }) => sum + Math.max(0, sign * cents), 0));

/** Builds a bank statement whose bookings span three pages, with repeated headers and carried balances. */
export function buildStatementPdf(): Promise<Uint8Array> {
  const summary = [
    ['Opening balance', formatCents(OPENING_CENTS)],
    ['Deposits', formatTotal(1)],
    ['Withdrawals', formatTotal(-1)],
    ['Closing balance', formatCents(BOOKINGS.at(-1).balance)].map((text) => ({ text, bold: true })),
  ];
  return buildPdf(
    createPage(
      ...drawLetterhead(1),
      drawHeading('Account statement', { size: 20, colour: NAVY }),
      drawParagraph('Specimen Joinery Ltd\nStatement period: 1 March 2026 to 31 March 2026\nCurrency: GBP'),
      drawHeading('Summary', { size: 12, colour: NAVY }),
      drawColumns(
        [drawTable(summary, { ruling: 'shading', size: 9, widths: [150, 78], align: ['left', 'right'] })],
        [],
      ),
      drawHeading('Transactions', { size: 12, colour: NAVY }),
      drawBookingsTable(0, 21),
    ),
    createPage(...drawLetterhead(2), drawBookingsTable(21, 53)),
    createPage(
      ...drawLetterhead(3),
      drawBookingsTable(53, BOOKINGS.length),
      createGap(4),
      drawHeading('About this statement', { size: 12, colour: NAVY }),
      drawParagraph(
        'Please check each entry, and tell us within 30 days if one seems wrong. Card payments are shown on the day ' +
          'on which they reached your account, which may be later than the day of the purchase.',
        { size: 9 },
      ),
    ),
  );
}
