import type { VNode } from 'preact';
import { BUILTIN_NAMES } from '../../core/model/builtin-templates.ts';
import { ErrorMessage } from '../controls/error-message.tsx';
import { FileButton } from '../controls/file-button.tsx';
import { messages } from '../preferences.ts';
import { OPTION_FILE_TYPES } from './option-files.ts';
import type { TemplateDraft } from './template-draft.ts';

const SAMPLE_TEMPLATE = `{ "name": "bookings", "kind": "rows", "fields": {
    "day": { "labels": ["Date"], "type": "date" },
    "amount": { "labels": ["Amount"], "type": "number" } } }`;

type Props = { readonly draft: TemplateDraft };

export function BuiltinTemplateOptions({ draft }: Props): VNode {
  const { readAsRecords, builtinTemplates, builtinHelp } = messages.value;
  return (
    <fieldset class="option" aria-describedby="builtin-help">
      <legend>{readAsRecords}</legend>
      <div class="actions">
        {BUILTIN_NAMES.map((name) => (
          <label key={name} class="tick">
            <input
              type="checkbox"
              checked={draft.builtinNames.value.includes(name)}
              onChange={({ currentTarget }) => draft.setBuiltin(name, currentTarget.checked)}
            />
            {builtinTemplates[name]}
          </label>
        ))}
      </div>
      <p id="builtin-help">{builtinHelp}</p>
    </fieldset>
  );
}

export function CustomTemplateOptions({ draft }: Props): VNode {
  const { template, loadTemplate, templateHelp } = messages.value;
  const error = draft.error.value;
  return (
    <div class="option">
      <div class="option-head">
        <label for="template">{template}</label>
        <FileButton variant="quiet" icon="file" accept={OPTION_FILE_TYPES} multiple onSelect={draft.addFiles}>
          {loadTemplate}
        </FileButton>
      </div>
      <textarea
        id="template"
        rows={5}
        spellcheck={false}
        placeholder={SAMPLE_TEMPLATE}
        value={draft.text.value}
        aria-invalid={error !== undefined}
        aria-describedby="template-help"
        onInput={({ currentTarget }) => draft.setText(currentTarget.value)}
      />
      <p id="template-help" aria-live="polite">
        {error ? (
          <strong>
            <ErrorMessage error={error} />
          </strong>
        ) : (
          templateHelp
        )}
      </p>
    </div>
  );
}
