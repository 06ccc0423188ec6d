import * as fc from 'fast-check';
import {
  buildPdf,
  createGap,
  createPage,
  drawHeading,
  drawParagraph,
  drawRuledTable,
  drawTable,
  drawText,
  withPdfLib,
} from '../../pdf-builder/index.ts';

export const REGISTRATION = {
  name: 'registrations',
  kind: 'pairs',
  fields: {
    name: { labels: ['Name', '姓名'], required: true },
    born: { labels: ['Geburtsdatum', '出生日期'], type: 'date', required: true },
    phone: { labels: ['Telefon', '联系电话'] },
    address: { labels: ['Anschrift', '通讯地址'] },
    fee: { labels: ['Beitrag', '报名费'], type: 'number', required: true },
    member: { labels: ['Bereits Mitglied', '是否会员'], type: 'boolean', required: true },
    courses: { labels: ['Kurse', '报名课程'], type: 'choice' },
  },
} as const;

const LANGUAGES = {
  de: {
    index: 0,
    title: 'Anmeldung zum Kurs',
    colon: ': ',
    names: ['Erika Mustermann', 'Max Mustermann', 'Jörg Müller-Beispiel', 'Özlem Muster'],
    addresses: ['Musterweg 3, 01234 Musterstadt', 'Am Markt 12a, 10115 Berlin'],
    courses: ['Töpfern', 'Chor', 'Erste Hilfe'],
    answers: ['Ja', 'Nein'],
    others: [
      ['Beruf', 'Tischlerin'],
      ['Geburtsort', 'Hamburg'],
    ],
    dates: [
      (y, m, d) => `${padTwoDigits(d)}.${padTwoDigits(m)}.${y}`,
      (y, m, d) => `${d}.${m}.${y}`,
      (y, m, d) => `${y}-${padTwoDigits(m)}-${padTwoDigits(d)}`,
    ],
    fees: [
      (fee) => `${formatAmount(fee, 'de')} €`,
      (fee) => formatAmount(fee, 'de'),
      (fee) => `EUR ${formatAmount(fee, 'de')}`,
    ],
    invalid: { born: ['31.02.1990', 'unbekannt'], fee: ['folgt', '12,3,4'] },
  },
  zh: {
    index: 1,
    title: '培训报名登记表',
    colon: '：',
    names: ['张三', '李四', '王小明', '欧阳某某'],
    addresses: ['北京市海淀区示例路8号', '上海市浦东新区样本街120号3室'],
    courses: ['书法', '合唱', '急救'],
    answers: ['是', '否'],
    others: [
      ['民族', '汉族'],
      ['工作单位', '示例公司'],
    ],
    dates: [
      (y, m, d) => `${y}年${m}月${d}日`,
      (y, m, d) => `${y}-${padTwoDigits(m)}-${padTwoDigits(d)}`,
      (y, m, d) => `${y}.${padTwoDigits(m)}.${padTwoDigits(d)}`,
    ],
    fees: [(fee) => `${formatAmount(fee, 'en')}元`, (fee) => `¥${formatAmount(fee, 'en')}`, (fee) => fee.toFixed(2)],
    invalid: { born: ['1990年13月1日', '不详'], fee: ['待定', '1.2.3'] },
  },
};

const padTwoDigits = (number: number) => String(number).padStart(2, '0');
const formatAmount = (amount: number, locale: string) => amount.toLocaleString(locale, { minimumFractionDigits: 2 });

const splitIntoChunks = (items, size) =>
  Array.from({ length: Math.ceil(items.length / size) }, (_, index) => items.slice(index * size, (index + 1) * size));

/** Groups `pairs` into rows of two. A wide pair gets its own row. */
function groupTwoPerRow(pairs) {
  const [wide, narrow] = [pairs.filter((pair) => pair.wide), pairs.filter((pair) => !pair.wide)];
  return [...splitIntoChunks(narrow, 2), ...wide.map((pair) => [pair])];
}

const toLabelValueRows = (pairs, label) => pairs.map((pair) => [label(pair), pair.value]);
const WIDTHS = { widths: [130, 330] };

/** Each function returns the blocks of one or more pages. */
export const LAYOUTS = {
  beside: (pairs, { label }) => [[drawRuledTable(toLabelValueRows(pairs, label), WIDTHS)]],
  twoPairsARow: (pairs, { label }) => [
    [
      drawRuledTable(
        groupTwoPerRow(pairs).map((row) =>
          row.flatMap((pair) => [label(pair), { text: pair.value, colSpan: row.length === 1 ? 3 : 1 }]),
        ),
        { widths: [100, 135, 100, 135] },
      ),
    ],
  ],
  below: (pairs, { label }) => [
    [
      drawRuledTable(
        groupTwoPerRow(pairs).flatMap((row) => [
          row.map((pair) => ({ ...label(pair), colSpan: 3 - row.length })),
          row.map((pair) => ({ text: pair.value, colSpan: 3 - row.length })),
        ]),
        { widths: [230, 230] },
      ),
    ],
  ],
  underAStub: (pairs, { label, title }) => [
    [
      drawRuledTable(
        toLabelValueRows(pairs, label).map((row, index) =>
          index === 0 ? [{ text: title, rowSpan: pairs.length }, ...row] : row,
        ),
        { widths: [90, 110, 270] },
      ),
    ],
  ],
  overAPageBreak: (pairs, { label, cut }) => [
    [createGap(560), drawRuledTable(toLabelValueRows(pairs.slice(0, cut), label), WIDTHS)],
    [drawRuledTable(toLabelValueRows(pairs.slice(cut), label), WIDTHS)],
  ],
  ruledRows: (pairs, { label }) => [[drawTable(toLabelValueRows(pairs, label), { ...WIDTHS, ruling: 'rows' })]],
  borderless: (pairs, { label, colon }) => [
    [
      drawTable(
        toLabelValueRows(pairs, (pair) => ({ ...label(pair), text: pair.label + colon.trim() })),
        WIDTHS,
      ),
    ],
  ],
  lines: (pairs, { colon }) => [pairs.map((pair) => drawParagraph(pair.label + colon + pair.value))],
  twoPairsALine: (pairs, { colon }) => [
    groupTwoPerRow(pairs).flatMap((row, line) =>
      row.map((pair, side) => drawText(pair.label + colon + pair.value, { x: 56 + 240 * side, y: 120 + 22 * line })),
    ),
  ],
  fillable: (pairs) => [
    pairs.flatMap((pair, line) => {
      const y = 120 + 30 * line;
      return [drawText(pair.label, { x: 56, y }), ...createWidgets(pair, `field${line}`, y)];
    }),
  ],
};

function createWidgets({ value, options }, name: string, y: number) {
  if (!options) {
    return [
      withPdfLib((pdfPage, document) => {
        const field = document.getForm().createTextField(name);
        field.addToPage(pdfPage, { x: 170, y: pdfPage.getHeight() - y - 5, width: 300, height: 18 });
        // The standard font cannot draw Chinese, so the value stays without an appearance, as many programs leave it.
        field.setText(value);
        document.getForm().markFieldAsClean(field.ref);
      }),
    ];
  }
  return options.flatMap(([option, ticked], index) => [
    drawText(option, { x: 186 + 100 * index, y }),
    withPdfLib((pdfPage, document) => {
      const box = document.getForm().createCheckBox(`${name}-${index}`);
      box.addToPage(pdfPage, { x: 170 + 100 * index, y: pdfPage.getHeight() - y - 1, width: 10, height: 10 });
      if (ticked) box.check();
    }),
  ]);
}

const EXPECTED_PROBLEMS = {
  badDate: ['born', 'not-a-date'],
  badNumber: ['fee', 'not-a-number'],
  noValue: ['name', 'missing'],
  noLabel: ['fee', 'missing'],
  bothTicked: ['member', 'conflict'],
  noneTicked: ['member', 'missing'],
} as const;

const formSpecArbitrary = fc.record({
  language: fc.constantFrom('de', 'zh'),
  layout: fc.constantFrom(...Object.keys(LAYOUTS)),
  picks: fc.array(fc.nat(11), { minLength: 8, maxLength: 8 }),
  born: fc.tuple(
    fc.integer({ min: 1940, max: 2015 }),
    fc.integer({ min: 1, max: 12 }),
    fc.integer({ min: 1, max: 28 }),
  ),
  cents: fc.integer({ min: 500, max: 300_000 }),
  member: fc.boolean(),
  ticked: fc.array(fc.boolean(), { minLength: 3, maxLength: 3 }),
  boxes: fc.constantFrom('☐☑', '☐☒', '□■', '□☑'),
  order: fc.shuffledSubarray([0, 1, 2, 3, 4, 5, 6, 7, 8], { minLength: 9 }),
  look: fc.constantFrom({}, { bold: true }, { fill: 0xe4e4e4 }),
  problemCode: fc.option(fc.constantFrom(...Object.keys(EXPECTED_PROBLEMS)), { freq: 2, nil: undefined }),
});

/** Generates `count` forms in German and Chinese, each with the expected values and problems of its record. */
export async function generateRegistrationForms(count: number, seed: number) {
  const formSpecs = await fc.sample(fc.noBias(formSpecArbitrary), { numRuns: count, seed });
  return formSpecs.map((spec) => {
    const languageData = LANGUAGES[spec.language];
    const pick = (list, index: number) => list[spec.picks[index] % list.length];
    const values = {
      name: pick(languageData.names, 0),
      born: spec.born.map(padTwoDigits).join('-'),
      phone: `0${spec.cents + 3_000_000}`,
      address: pick(languageData.addresses, 1),
      fee: spec.cents / 100,
      member: spec.member,
      courses: languageData.courses.filter((_, index) => spec.ticked[index]),
    };
    const createCheckboxValue = (texts: string[], ticks: boolean[]) => ({
      options: texts.map((option, index) => [option, ticks[index]]),
      value: texts.map((option, index) => `${spec.boxes[Number(ticks[index])]} ${option}`).join('  '),
    });
    const answers = { bothTicked: [true, true], noneTicked: [false, false] }[spec.problemCode] ?? [
      spec.member,
      !spec.member,
    ];
    const printed = {
      name: { value: spec.problemCode === 'noValue' ? '' : values.name },
      born: {
        value:
          spec.problemCode === 'badDate'
            ? pick(languageData.invalid.born, 2)
            : pick(languageData.dates, 2)(...spec.born),
      },
      phone: { value: values.phone },
      address: { value: values.address, wide: true },
      fee: {
        value:
          spec.problemCode === 'badNumber' ? pick(languageData.invalid.fee, 3) : pick(languageData.fees, 3)(values.fee),
      },
      member: createCheckboxValue(languageData.answers, answers),
      courses: { ...createCheckboxValue(languageData.courses, spec.ticked), wide: true },
    };
    const allPairs = [
      ...Object.entries(printed).map(([field, pair]) => ({
        ...pair,
        field,
        label: REGISTRATION.fields[field].labels[languageData.index],
      })),
      ...languageData.others.map(([label, value]) => ({ label, value, field: undefined })),
    ];
    const pairs = spec.order
      .map((index) => allPairs[index])
      .filter(({ field }) => spec.problemCode !== 'noLabel' || field !== 'fee');
    const style = {
      ...languageData,
      label: (pair) => ({ text: pair.label, ...spec.look }),
      cut: 2 + (spec.picks[4] % 4),
    };
    const [first, ...rest] = LAYOUTS[spec.layout](pairs, style);
    const [field, code] = EXPECTED_PROBLEMS[spec.problemCode] ?? [];
    delete values[field];
    return {
      layout: spec.layout,
      values,
      problems: field ? [{ field, code }] : [],
      printed: field && code !== 'missing' ? printed[field].value : undefined,
      pdf: () =>
        buildPdf(createPage(drawHeading(languageData.title), ...first), ...rest.map((blocks) => createPage(...blocks))),
    };
  });
}
