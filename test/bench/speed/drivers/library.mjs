// usage: library.mjs PDF...: converts the files sequentially through the library API.
import { convert } from 'sheetlift';

for (const path of process.argv.slice(2)) await convert(path, { ocr: 'off' });
