import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import type { Options } from '../../core/model/options.ts';
import { Button } from '../controls/button.tsx';
import { Dialog } from '../controls/dialog.tsx';
import type { Conversion } from '../files/conversion.ts';
import { messages } from '../preferences.ts';
import { ReadingOptions, readFormOptions } from './reading-options.tsx';
import { TemplateDraft } from './template-draft.ts';
import { BuiltinTemplateOptions, CustomTemplateOptions } from './template-options.tsx';

interface Props {
  readonly title: string;
  /** Label of the submit button. */
  readonly submitLabel: string;
  readonly options: Options;
  readonly onSubmit: (options: Options) => void;
  readonly onClose: () => void;
}

export function RunAgainDialog({ conversion, onClose }: { conversion: Conversion; onClose: () => void }): VNode {
  const { options, runAgain } = messages.value;
  const runConversion = (newOptions: Options): void => void conversion.run(newOptions);
  return (
    <OptionsDialog
      title={options}
      submitLabel={runAgain}
      options={conversion.options.value}
      onSubmit={runConversion}
      onClose={onClose}
    />
  );
}

export function OptionsDialog({ title, submitLabel, options, onSubmit, onClose }: Props): VNode {
  const [draft] = useState(() => new TemplateDraft(options.templates));

  async function submitOptions(form: FormData, close: () => void): Promise<void> {
    const templateOptions = await draft.parse();
    if (!templateOptions) return;
    onSubmit({ ...options, ...readFormOptions(form), ...templateOptions });
    close();
  }

  return (
    <Dialog title={title} onClose={onClose} onDropFiles={draft.addFiles}>
      {(close) => (
        <form
          onSubmit={(event) => {
            event.preventDefault();
            void submitOptions(new FormData(event.currentTarget), close);
          }}
        >
          <BuiltinTemplateOptions draft={draft} />
          <ReadingOptions options={options} />
          <CustomTemplateOptions draft={draft} />
          <div class="actions">
            <Button onClick={close}>{messages.value.cancel}</Button>
            <Button type="submit" variant="primary">
              {submitLabel}
            </Button>
          </div>
        </form>
      )}
    </Dialog>
  );
}
