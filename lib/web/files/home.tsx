import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button, ignoreRepeatedClicks } from '../controls/button.tsx';
import { FileButton } from '../controls/file-button.tsx';
import { Icon } from '../controls/icon.tsx';
import { showErrorNotice } from '../controls/notice.tsx';
import { PreferenceMenu } from '../controls/preference-menu.tsx';
import { ScreenTitle } from '../controls/screen-title.tsx';
import { OptionsDialog } from '../options/options-dialog.tsx';
import { messages } from '../preferences.ts';
import { addFiles, convertExample } from './add-files.ts';
import { conversions, newFileOptions } from './conversions.ts';
import { toFileWithPath } from './dropped-files.ts';
import { FileList } from './file-list.tsx';
import { NewFileOptions } from './new-file-options.tsx';

const EXAMPLES = [
  { name: 'statement', file: 'statement.pdf', template: 'bookings.template.json', icon: 'table' },
  { name: 'form', file: 'antrag.pdf', template: 'antrag.template.json', icon: 'form' },
] as const;

export function Home(): VNode {
  const { headline, tagline } = messages.value;
  return (
    <>
      <header class="bar">
        <p class="brand">
          <img src="icon.svg" alt="" />
          sheetlift
        </p>
        <PreferenceMenu />
      </header>
      <main class="home">
        <ScreenTitle>{headline}</ScreenTitle>
        <p class="pitch">{tagline}</p>
        <DropZone />
        {conversions.value.length > 0 && <FileList />}
        <Examples />
      </main>
    </>
  );
}

function DropZone(): VNode {
  const { dropHere, chooseFiles, options, apply, optionsForNew: title } = messages.value;
  const [isEditing, setIsEditing] = useState(false);
  return (
    <div class="drop-zone">
      <Icon name="upload" />
      <p>{dropHere}</p>
      <div class="actions">
        <FileButton
          variant="primary"
          accept=".pdf,application/pdf"
          multiple
          onSelect={(files) => addFiles(files.map(toFileWithPath))}
        >
          {chooseFiles}
        </FileButton>
        <Button icon="options" onClick={() => setIsEditing(true)}>
          {options}
        </Button>
      </div>
      <NewFileOptions />
      {isEditing && (
        <OptionsDialog
          title={title}
          submitLabel={apply}
          options={newFileOptions.value}
          onSubmit={(newOptions) => (newFileOptions.value = newOptions)}
          onClose={() => setIsEditing(false)}
        />
      )}
    </div>
  );
}

function Examples(): VNode {
  const { examples, tryExample: title } = messages.value;
  return (
    <section>
      <h2>{title}</h2>
      <div class="examples">
        {EXAMPLES.map(({ name, file, template, icon }) => (
          <button
            key={name}
            type="button"
            onClick={ignoreRepeatedClicks(() => convertExample(file, template).catch(showErrorNotice))}
          >
            <span class="emblem">
              <Icon name={icon} />
            </span>
            <strong>{examples[name].title}</strong>
            <span>{examples[name].summary}</span>
          </button>
        ))}
      </div>
    </section>
  );
}
