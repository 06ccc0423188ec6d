import { showErrorNotice, showNotice } from '../controls/notice.tsx';
import { isOptionFile, mergeOptions, readOptionFiles } from '../options/option-files.ts';
import { messages } from '../preferences.ts';
import { fetchExample } from '../service/api.ts';
import type { Conversion } from './conversion.ts';
import { addConversions, newFileOptions, reviewedConversion, showList, showReview } from './conversions.ts';
import type { FileWithPath } from './dropped-files.ts';

/**
 * Converts the PDFs among `files`. JSON files are loaded into the options first: those of the reviewed file if there is
 * one and no PDF is given, and otherwise those for new files.
 */
export async function addFiles(files: readonly FileWithPath[]): Promise<void> {
  const optionFiles = files.map(({ file }) => file).filter(isOptionFile);
  const pdfs = files.filter(({ file }) => !isOptionFile(file));
  if (optionFiles.length > 0) {
    const loadedOptions = await readOptionFiles(optionFiles).catch(showErrorNotice);
    if (!loadedOptions) return;
    const conversion = pdfs.length === 0 && reviewedConversion.value;
    if (conversion) return conversion.run(mergeOptions(conversion.options.value, loadedOptions));
    newFileOptions.value = mergeOptions(newFileOptions.value, loadedOptions);
    showNotice(messages.value.optionsLoaded);
  }
  for (const conversion of addConversions(pdfs)) void conversion.run(newFileOptions.value);
  showList();
}

/** Converts the example `pdf` and opens its review. `template` applies unless the user has set templates. */
export async function convertExample(pdf: string, template: string): Promise<void> {
  const [file, templateFile] = await Promise.all([fetchExample(pdf), fetchExample(template)]);
  const templates = newFileOptions.value.templates ?? [JSON.parse(await templateFile.text())];
  const [conversion] = addConversions([{ file, path: pdf }]) as [Conversion];
  await conversion.run({ ...newFileOptions.value, templates });
  if (conversion.completedJob.value && !reviewedConversion.value) showReview(conversion);
}
