import { signal } from '@preact/signals';
import type { BuiltinName, TemplateOption } from '../../core/model/builtin-templates.ts';
import type { Options } from '../../core/model/options.ts';
import type { ErrorInfo } from '../messages/errors.ts';
import { messages } from '../preferences.ts';
import { formatTemplates, mergeOptions, readOptionFiles } from './option-files.ts';

/** The templates that are being edited in the options dialog: built-in ones by name, and the others as JSON text. */
export class TemplateDraft {
  readonly builtinNames = signal<readonly BuiltinName[]>([]);
  readonly text = signal('');
  readonly error = signal<ErrorInfo>();
  /** The corrections among the added files. They are submitted together with the templates. */
  #loadedOverrides: Options = {};

  constructor(templates: readonly TemplateOption[] | undefined) {
    this.#setTemplates(templates);
  }

  setBuiltin(name: BuiltinName, isSelected: boolean): void {
    const otherNames = this.builtinNames.value.filter((other) => other !== name);
    this.builtinNames.value = isSelected ? [...otherNames, name] : otherNames;
  }

  setText(text: string): void {
    this.text.value = text;
    this.error.value = undefined;
  }

  /** Adds the templates in `files` to the current ones. */
  readonly addFiles = async (files: readonly File[]): Promise<void> => {
    const options = await this.parse(files);
    if (!options) return;
    this.#setTemplates(options.templates);
    if (options.overrides) this.#loadedOverrides = { overrides: options.overrides };
  };

  /** Returns options with the draft's templates and those in `files`. If any is invalid, sets `error` instead. */
  async parse(files: readonly File[] = []): Promise<Options | undefined> {
    const textFiles = this.text.value.trim() ? [new File([this.text.value], messages.value.template)] : [];
    const allFiles = [...textFiles, ...files];
    try {
      const loadedOptions = allFiles.length > 0 ? await readOptionFiles(allFiles) : {};
      return mergeOptions({ ...this.#loadedOverrides, templates: [...this.builtinNames.value] }, loadedOptions);
    } catch (error) {
      this.error.value = error as ErrorInfo;
      return undefined;
    }
  }

  #setTemplates(templates: readonly TemplateOption[] = []): void {
    this.builtinNames.value = templates.filter((template) => typeof template === 'string');
    this.setText(formatTemplates(templates.filter((template) => typeof template !== 'string')));
  }
}
