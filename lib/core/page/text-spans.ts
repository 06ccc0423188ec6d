import { DECLARATION } from '../detect/forms/block-features.ts';
import type { Block, FieldCandidate } from '../detect/forms/elements.ts';
import { countLabelWords } from '../detect/forms/explanations.ts';
import type { Form } from '../detect/forms/read-form.ts';
import { isNumberOnly } from '../detect/forms/segments.ts';
import type { Word } from '../model/layout.ts';
import type { LineReason } from '../model/line-reasons.ts';
import { WHITE } from '../model/page-content.ts';
import { FOOTNOTE, INSTRUCTION } from '../text/prompts.ts';
import { compareProminence } from '../text/text-style.ts';
import { type LineRole, PLAIN_TEXT_ROLE } from './lines.ts';

/** Words with one role that form one text. */
export interface TextSpan {
  readonly role: LineRole;
  readonly words: Word[];
  readonly number?: string;
  /** The text block that contains the words. */
  readonly block?: Block;
  readonly field?: FieldCandidate;
}

const createInputRole = (reason: LineReason): LineRole => ({ class: 'input', reason });
const EXPLANATION_ROLE: LineRole = { class: 'hint', reason: 'explanation' };

/** Assigns every word of a form page to exactly one span. */
export function buildTextSpans(form: Form): TextSpan[] {
  const { page, fields, roles, values } = form;
  const spans: TextSpan[] = [];
  const spansByWord = new Map<Word | undefined, TextSpan>();
  const addSpan = (words: readonly Word[], attributes: Omit<TextSpan, 'words'>): void => {
    const span = { ...attributes, words: words.filter((word) => !spansByWord.has(word)) };
    for (const word of span.words) spansByWord.set(word, span);
    if (span.words.length > 0 || (attributes.field && attributes.role.class === 'input')) spans.push(span);
  };
  const addLabel = (block: Block, attributes: Omit<TextSpan, 'words'>): void => {
    const wordCount = countLabelWords(block);
    addSpan(block.words.slice(0, wordCount), { ...attributes, block });
    addSpan(block.words.slice(wordCount), { role: EXPLANATION_ROLE, block, field: attributes.field });
  };

  const labels = new Set(fields.map((field) => field.label));
  for (const field of fields) {
    const { label, options, number, group } = field;
    addLabel(label, { role: createInputRole(options.some(({ text }) => text) ? 'question' : 'label'), number, field });
    for (const { text } of options) if (text) addLabel(text, { role: createInputRole('option'), field });
    if (group && roles.get(group) !== 'hint' && !labels.has(group))
      addLabel(group, { role: createInputRole('question'), number: group.number });
    for (const input of field.inputs) {
      if (values.has(input)) addSpan(values.get(input) ?? [], { role: createInputRole('value'), field });
      if (input.appearance === 'comb') addSpan(input.words, { role: createInputRole('input-mark'), field });
    }
  }
  const title = findTitle(form);
  for (const block of page.blocks.filter(({ words }) => !spansByWord.has(words[0]))) {
    const role: LineRole = block === title ? { class: 'other', reason: 'title' } : getLineRole(block, form);
    if (role.class === 'section') addLabel(block, { role, number: block.number });
    else addSpan(block.words, { role, block, number: block.number });
  }
  for (const value of page.values) addSpan(value.words, { role: PLAIN_TEXT_ROLE });

  // Checkboxes, leaders and arrows join an adjacent span: a checkbox the next one, the others the previous one.
  for (const { words } of page.phrases) {
    for (const [i, word] of words.entries()) {
      if (spansByWord.has(word)) continue;
      const [previous, next] = [spansByWord.get(words[i - 1]), spansByWord.get(words[i + 1])];
      const owner = word.kind !== 'leader' && next?.role.reason === 'option' ? next : (previous ?? next);
      if (owner) {
        owner.words.push(word);
        spansByWord.set(word, owner);
      } else {
        addSpan([word], { role: word.kind === 'text' ? PLAIN_TEXT_ROLE : createInputRole('input-mark') });
      }
    }
  }
  return spans;
}

/** Returns the most prominent block without a role in the upper third of the page, if it is emphasized. */
function findTitle({ page, roles }: Form): Block | undefined {
  const [title] = page.blocks
    .filter(
      (block) => roles.get(block) === 'other' && /\p{L}{3}/u.test(block.text) && 3 * block.top < page.layout.height,
    )
    .sort((a, b) => compareProminence(b.style, a.style));
  return title && compareProminence(title.style, { size: page.em, bold: false }) > 0 ? title : undefined;
}

/** Returns the role of a `block` that belongs to no field. */
function getLineRole(block: Block, form: Form): LineRole {
  const role = form.roles.get(block);
  if (role === 'section') return { class: 'section', reason: getHeadingReason(block, form) };
  if (isNumberOnly(block.text)) return { class: 'other', reason: 'line-number' };
  if (block.isMinor) return createInputRole('input-mark');
  if (role !== 'hint')
    return DECLARATION.test(block.text) ? { class: 'other', reason: 'declaration' } : PLAIN_TEXT_ROLE;
  if (FOOTNOTE.test(block.lines[0].text)) return { class: 'hint', reason: 'footnote' };
  return INSTRUCTION.test(block.text) ? { class: 'hint', reason: 'instruction' } : EXPLANATION_ROLE;
}

/** Returns the most conspicuous property of the heading `block`. */
function getHeadingReason(block: Block, { page }: Form): LineReason {
  const { style, region } = block;
  const right = page.findNearest(block, 'right')?.element;
  if (right && block.right < page.layout.width / 3 && !page.findNearest(block, 'left')) return 'margin-heading';
  if (region.isRectangular && region.colour !== WHITE) return 'shaded-heading';
  if (block.number) return 'numbered-heading';
  if (style.size > page.em + 1) return 'large-heading';
  return style.bold || style.capitals ? 'bold-heading' : 'styled-heading';
}
