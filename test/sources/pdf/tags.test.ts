import { expect, it } from 'vitest';
import { containsCentre } from '../../../lib/core/geometry/box.ts';
import { buildLayout } from '../../../lib/core/layout/build-layout.ts';
import { findTags } from '../../../lib/core/layout/tags.ts';
import {
  buildPdf,
  createPage,
  drawArtifact,
  drawHeading,
  drawParagraph,
  drawRunningFooter,
  drawTable,
  drawTagged,
} from '../../pdf-builder/index.ts';
import { createStream, getPageText, readFirstPage, readRawPage, showString } from './raw-pdf.ts';

const getBoxText = ({ phrases }, box) =>
  phrases
    .filter((phrase) => box && containsCentre(box, phrase))
    .map(({ text }) => text)
    .join(' ');

it.each([0, 90])('reads roles, spans, empty cells and artifacts on a page that is sideways by %i', async (sideways) => {
  const rows = [
    [
      { text: 'Item', rowSpan: 2 },
      { text: 'Price', colSpan: 2 },
    ],
    ['Net', 'Gross'],
    ['Bolt', '', '1.20'],
  ];
  const page = createPage(
    { sideways },
    drawTagged('Sect', drawTagged('H1', drawTagged('Span', drawHeading('Prices')))),
    drawTable(rows, { tagged: true, headerRows: 2 }),
    drawArtifact(drawRunningFooter('Page 1')),
  );
  const layout = buildLayout(await readFirstPage(await buildPdf(page)));
  const formatTag = ({ role, box, rowSpan = 1, colSpan = 1 }) =>
    `${role} ${rowSpan}x${colSpan} ${getBoxText(layout, box)}`;
  expect(layout.tags.map(formatTag)).toEqual(['H1 1x1 Prices', 'Table 1x1 Item Price Net Gross Bolt 1.20']);
  expect(findTags(layout.tags, ({ role }) => role === 'TR').map(({ children }) => children.map(formatTag))).toEqual([
    ['TH 2x1 Item', 'TH 1x2 Price'],
    ['TH 1x1 Net', 'TH 1x1 Gross'],
    ['TD 1x1 Bolt', 'TD 1x1 ', 'TD 1x1 1.20'],
  ]);
  expect(layout.artifacts.map((box) => getBoxText(layout, box))).toEqual(['Page 1']);
});

it('finds no tags in an untagged file', async () => {
  expect(buildLayout(await readFirstPage(await buildPdf(createPage(drawParagraph('Text'))))).tags).toEqual([]);
});

const MARKED_TEXT = `/P << /Lang (en) /MCID 0 >> BDC ${showString('a')} EMC`;

/** `element` is `5 0 R`, and owns MCID 0. `parentTree` is `6 0 R`. */
const readTaggedPage = ({
  content = MARKED_TEXT,
  element = '<< /S /H2 >>',
  parentTree = '/Nums [7 [5 0 R]]',
  root = '',
}) =>
  readRawPage(content, {
    catalog: `/StructTreeRoot << /ParentTree 6 0 R ${root} >>`,
    page: `/StructParents ${content === '/X Do' ? 1 : 7}`,
    resources: '/Properties << /M << /MCID 0 >> >> /XObject << /X 7 0 R >>',
    objects: [element, `<< ${parentTree} >>`, createStream(MARKED_TEXT, '/Subtype /Form /StructParents 7')],
  });

it.each([
  ['a role map', { element: '<< /S /Head >>', root: '/RoleMap << /Head /Sub /Sub /H2 >>' }],
  ['a named property list', { content: `/P /M BDC ${showString('a')} EMC` }],
  ['a form XObject', { content: '/X Do' }],
  [
    'a parent tree of several nodes',
    { parentTree: '/Kids [<< /Limits [0 6] >> << /Limits [7 9] /Nums [7 [5 0 R]] >>]' },
  ],
])('finds a tag through %s', async (_, options) => {
  expect((await readTaggedPage(options)).tags).toMatchObject([{ role: 'H2', box: { left: 20 } }]);
});

it('reads the span of a cell from its class', async () => {
  const { tags } = await readTaggedPage({
    element: '<< /S /TD /C /Wide >>',
    root: '/ClassMap << /Wide << /ColSpan 3 >> >>',
  });
  expect(tags).toMatchObject([{ role: 'TD', colSpan: 3 }]);
});

it.each([
  ['cyclic parents', { element: '<< /S /H2 /P 5 0 R >>' }],
  ['a cyclic role map', { element: '<< /S /A >>', root: '/RoleMap << /A /B /B /A >>' }],
  ['a cyclic parent tree', { parentTree: '/Kids [6 0 R]' }],
  ['a missing element', { parentTree: '/Nums [7 [9 0 R]]' }],
  ['entries of the wrong type', { parentTree: '/Nums (7)' }],
])('reads the text, but no tags, of a tree with %s', async (_, options) => {
  const content = await readTaggedPage(options);
  expect([getPageText(content), content.tags, content.complete]).toEqual(['a', [], true]);
});
