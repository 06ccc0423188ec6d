import { expect, it } from 'vitest';
import { mergeFieldsAndSections } from '../../../lib/core/sheets/fields-sheet.ts';

it('lists a section of a form if it has a help text or no field of its own', () => {
  const sections = [
    { page: 1, title: 'Applicant' },
    { page: 1, title: 'Address' },
    { page: 1, title: 'Bank', hint: 'Only for refunds.' },
    { page: 2, title: 'Notes' },
  ];
  const fields = [
    { page: 1, label: 'Date' },
    { page: 1, label: 'Street', section: 1 },
    { page: 1, label: 'IBAN', section: 2 },
  ];
  const rows = mergeFieldsAndSections(fields, sections);
  expect(rows.map((row) => row.label ?? row.title)).toEqual(['Date', 'Applicant', 'Street', 'Bank', 'IBAN']);
});
