import type { VNode } from 'preact';
import type { Options } from '../../core/model/options.ts';
import { Button } from '../controls/button.tsx';
import { areOptionsEqual, describeOptions } from '../options/describe-options.ts';
import { messages } from '../preferences.ts';
import type { Conversion } from './conversion.ts';
import { conversions, INITIAL_OPTIONS, newFileOptions } from './conversions.ts';

/** Returns the options for new files, with those of `conversion` that apply to its file alone. */
function getUpdatedOptions(conversion: Conversion): Options {
  const { password, overrides } = conversion.options.value;
  return { password, overrides, ...newFileOptions.value };
}

/** Lists the options that are set for new files, with buttons to reset them and to apply them to the listed files. */
export function NewFileOptions(): VNode | null {
  const { optionsInEffect, reset, applyToFiles } = messages.value;
  const descriptions = describeOptions(newFileOptions.value, messages.value);
  const outdatedConversions = conversions.value.filter(
    (conversion) => !areOptionsEqual(conversion.options.value, getUpdatedOptions(conversion)),
  );
  // After a reset, the defaults can be applied too. Before any option was set, there is nothing to offer.
  const canApply = outdatedConversions.length > 0 && newFileOptions.value !== INITIAL_OPTIONS;
  if (descriptions.length === 0 && !canApply) return null;
  return (
    <fieldset class="option-summary" aria-label={optionsInEffect}>
      <span class="badges">
        {descriptions.map((text) => (
          <span key={text}>{text}</span>
        ))}
      </span>
      {descriptions.length > 0 && (
        <Button variant="quiet" icon="close" onClick={() => (newFileOptions.value = {})}>
          {reset}
        </Button>
      )}
      {canApply && (
        <Button
          variant="quiet"
          icon="rotate"
          onClick={() => outdatedConversions.map((conversion) => conversion.run(getUpdatedOptions(conversion)))}
        >
          {applyToFiles(outdatedConversions.length)}
        </Button>
      )}
    </fieldset>
  );
}
