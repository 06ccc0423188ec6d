import { expect, it } from 'vitest';
import { detectLanguage } from '../../../lib/core/language/detect-language.ts';

it.each([
  ['de', 'Bitte füllen Sie den Antrag aus und senden Sie ihn mit der Post.'],
  ['de', 'Senden Sie den Antrag mit der Post. Send the form to the office by post. '.repeat(5)],
  ['en', 'Fill in this form and send it to the office.'],
  ['fr', 'Remplissez le formulaire et envoyez-le par la poste.'],
  ['es', 'Rellene el formulario y envíelo por correo.'],
  ['zh', '请填写本表，并寄回办公室。 See page 2.'],
  [undefined, '12.50 13.75 Total'],
])('detects %s', (language, text) => {
  expect(detectLanguage(text)).toBe(language);
});
