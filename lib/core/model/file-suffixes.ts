/** For each format that is one file, what is appended to the name of the PDF. */
export const FILE_SUFFIXES = { xlsx: '.xlsx', json: '.json', 'form-schema': '.schema.json' } as const;
