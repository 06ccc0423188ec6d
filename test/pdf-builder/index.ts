export * from './blocks.ts';
export type { TextStyle } from './fonts.ts';
export * from './ledger.ts';
export * from './pdf.ts';
export * from './table.ts';
export { drawArtifact, drawTagged } from './tags.ts';
