import type { Field } from '../../../../lib/core/model/result.ts';
import { type Block, buildPdf, createPage } from '../../../pdf-builder/index.ts';
import { convertPdf } from '../../../pdf-builder/results.ts';

export const convertPage = async (...blocks: Block[]) => convertPdf(await buildPdf(createPage(...blocks)));

export const readFields = async (...blocks: Block[]): Promise<Field[]> => (await convertPage(...blocks)).fields;

export const readLabels = async (...blocks: Block[]) => (await readFields(...blocks)).map((field) => field.label);
